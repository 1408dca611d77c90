"""The words that questions share."""

from collections.abc import Iterable, Sequence

from ginsight.api.referee.case import Seat, other
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import Choice, Question, QuestionCode, TableCard
from ginsight.api.referee.versions import Attempt, Version
from ginsight.api.wording import counted, listed
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import labels

MOST_NAMED = 5
"""Cards listed by name in one phrase."""


def hand_name(table: Table, likeliest: Version, seat: Seat) -> str:
    """Such as "the near hand", which holds whoever knocked."""
    if side := table.sides[seat]:
        return f"the {side} hand"
    if table.in_one_photo and not likeliest.hand(other(seat)):
        return "the hand"
    return "the knocker's hand" if seat == likeliest.scored.knocker else "the defender's hand"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def named(cards: Sequence[TableCard]) -> str:
    shown = labels(each.card for each in cards[:MOST_NAMED])
    return f"{shown} and {len(cards) - MOST_NAMED} more" if len(cards) > MOST_NAMED else shown


def either(words: Sequence[str]) -> str:
    return listed(words, "or")


def stakes(scored: Attempt, others: Iterable[Attempt]) -> str:
    """By how much the answer matters."""

    def lead(result: tuple[Seat | None, int]) -> int:
        return -result[1] if result[0] else result[1]

    others = [each for each in others if each.result != scored.result]
    results = [each.result for each in others]
    if scored.result is None:
        return "The right answer may let the hand be scored." if results else ""
    if swings := sorted({abs(lead(result) - lead(scored.result)) for result in results if result}):
        most = counted(swings[-1], "point")
        return f"It changes the result by {'up to ' * (len(swings) > 1)}{most}."
    return f"Another answer {_objection(others[0])}." if others else ""


def _objection(refused: Attempt) -> str:
    held = len(refused.entry.knocker) + len(refused.entry.defender)
    if refused.problem and refused.problem.code == QuestionCode.ILLEGAL_KNOCK:
        return "makes the knock illegal"
    if held != 2 * HAND_SIZE:
        return "leaves a hand short" if held < 2 * HAND_SIZE else "leaves too many cards"
    return "leaves no legal hand"


def question(
    code: QuestionCode,
    cause: str,
    cards: Sequence[TableCard] = (),
    choices: Iterable[Choice] = (),
    *,
    advice: str = "",
    photo: int = 0,
) -> Question:
    """A question that points at these cards, in the photo of the first of them that was seen."""
    photo = next((each.photo for each in cards if each.box), photo)
    boxes = [each.box for each in cards if each.box and each.photo == photo]
    box = None
    if boxes:
        left, top, right, bottom = zip(*boxes, strict=True)
        box = min(left), min(top), max(right), max(bottom)
    ids, cause = tuple(each.id for each in cards), cause.strip()
    return Question(code, f"{cause} {advice}".strip(), photo, box, ids, tuple(choices), cause)
