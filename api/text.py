"""Breakdowns, verdicts and readings as text, for the terminal and for `print`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from ginsight.api.meld_marks import meld_marks, meld_name
from ginsight.api.wording import counted
from ginsight.scoring import Breakdown, Card, Rules, Side
from ginsight.scoring.breakdown import Hand
from ginsight.scoring.cards import labels
from ginsight.scoring.explain import headline, notes
from ginsight.scoring.hand_check import HandCheck
from ginsight.scoring.rulings import (
    AFTER_ILLEGAL_KNOCK,
    OverLimit,
    count_sum,
    over_limit,
    unscored_hands,
    why_limit,
)

if TYPE_CHECKING:
    from ginsight.api.referee import Question, Verdict
    from ginsight.vision.reading import Reading, SeenCard


@dataclass(frozen=True)
class Styles:
    """How a heading and a warning stand out. By default they do not."""

    heading: Callable[[str], str] = str
    warning: Callable[[str], str] = str


PLAIN = Styles()

_STEERING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Controls but the line break, marks that reverse what follows, and the bytes of a name that is no UTF-8."""


def printable(text: str) -> str:
    """With the characters that would steer a terminal spelt out."""
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], text)


def breakdown_text(
    breakdown: Breakdown, styles: Styles = PLAIN, where: Sequence[str | None] = (None, None)
) -> str:
    """The result, both hands, the sum and the rule. `where` each hand lies, the knocker's first."""
    lines = [styles.heading(headline(breakdown.outcome))]
    for side, place in zip(Side, where, strict=True):
        lines += ["", _title(side, place, styles), *_hand_rows(breakdown, side)]
    sums = [(line.reason, line.points) for line in breakdown.lines]
    if len(sums) > 1:
        sums.append(("Total", breakdown.points))
    width = max(len(reason) for reason, _ in sums)
    lines += [
        "",
        styles.heading("Points"),
        *(f"  {reason:<{width}}  {points:>3}" for reason, points in sums),
    ]
    return "\n".join([*lines, "", breakdown.outcome.rule, *notes(breakdown)])


def verdict_text(verdict: "Verdict", styles: Styles = PLAIN) -> str:
    """The score or the cards found so far, with the questions last, where the eye lands."""
    where = (verdict.knocker_side, verdict.sides[1 - verdict.knocker_seat])
    if verdict.breakdown:
        lines = [breakdown_text(verdict.breakdown, styles, where)]
    else:
        lines = [styles.warning("Not scored"), ""]
        over = over_limit(verdict.entry)
        hands = unscored_hands(verdict.entry, over)
        for side, place, cards in zip(
            Side, where, (verdict.entry.knocker, verdict.entry.defender), strict=True
        ):
            lines.append(f"{_title(side, place, styles)}: {_counted(len(cards))}")
            hand = hands.get(side)
            lines += (
                _rows_alone(hand, verdict.entry.rules) if hand else [f"  {labels(sorted(cards))}".rstrip()]
            )
        if over:
            lines += ["", *AFTER_ILLEGAL_KNOCK]
    if verdict.ignored:
        lines.append(f"Ignored, as in neither hand: {labels(verdict.ignored)}")
    if verdict.questions:
        title = "Check before you trust this score" if verdict.breakdown else "What is in the way"
        lines += ["", styles.warning(title)]
        lines += [row for question in verdict.questions for row in _question_rows(question)]
    return "\n".join(lines)


def over_limit_text(over: OverLimit, rules: Rules) -> str:
    """The melds and the sum of a knock that is not allowed, and what can happen next."""
    return "\n".join([*_rows_alone(over.hand, rules), "", *AFTER_ILLEGAL_KNOCK])


def hand_check_text(
    check: HandCheck,
    rules: Rules,
    upcard: Card | None,
    questions: Sequence["Question"],
    styles: Styles = PLAIN,
) -> str:
    """The count, the melds, and then the discards or the draws."""
    after = f" after discarding {check.discards[0].card.label}" if check.discards else ""
    may = "gin" if not check.hand.count else "you may knock" if check.may_knock else "you may not knock"
    title = "Big gin: all eleven cards meld" if check.big_gin else f"Count {check.hand.count}{after}: {may}"
    lines = [
        styles.heading(title),
        why_limit(rules, upcard),
        "",
        *_rows_alone(check.big_gin or check.hand, rules),
    ]
    if check.discards:
        lines += ["", styles.heading("Discards, and the count that each leaves")]
        for (count, may_knock), equals in groupby(
            check.discards, key=lambda each: (each.count, each.may_knock)
        ):
            lines.append(f"  {count:>3}  {labels(each.card for each in equals)}{'  (may knock)' * may_knock}")
    elif check.hand.count:
        lines += ["", styles.heading("Cards that would help, and the count after the best discard")]
        for count, draws in groupby(check.draws, key=lambda each: each.count):
            lines.append(f"  {count:>3}  {labels(each.card for each in draws)}")
        lines += [] if check.draws else ["  None"]
    if questions:
        lines += ["", styles.warning("Check before you trust this count")]
        lines += [f"  - {question.message}" for question in questions]
    return "\n".join(lines)


def reading_text(name: str, reading: "Reading", styles: Styles = PLAIN) -> str:
    """The cards of one photo, a pile a line."""
    lines = [f"{styles.heading(name)}: {_counted(len(reading.cards))}"]
    in_piles = sorted(reading.cards, key=lambda seen: (seen.pile, seen.card))
    piles = [
        [seen.card.label + ("" if seen.sure else "?") for seen in pile]
        for _, pile in groupby(in_piles, key=lambda seen: seen.pile)
    ]
    lines += ["  " + " ".join(pile) for pile in piles if len(pile) > 1]
    if alone := [pile[0] for pile in piles if len(pile) == 1]:
        lines.append("  Lying alone: " + " ".join(alone))
    lines += [_doubt(seen) for seen in in_piles if not seen.sure]
    if reading.unread:
        lines.append(styles.warning(f"  {counted(len(reading.unread), 'face-up card')} could not be read."))
    return "\n".join([*lines, *(f"  {hint.message}" for hint in reading.hints)])


def _title(side: Side, place: str | None, styles: Styles) -> str:
    return styles.heading(side.capitalize()) + (f" ({place})" if place else "")


def _counted(cards: int) -> str:
    return counted(cards, "card") if cards else "no cards"


def _hand_rows(breakdown: Breakdown, side: Side) -> Iterator[str]:
    hand = breakdown.hand(side)
    for mark, meld in zip(meld_marks(breakdown, side), hand.melds, strict=True):
        yield _row(f"{mark.name} {mark.mark}", " ".join(map(_played, meld.cards, meld.faces)))
    targets = meld_marks(breakdown, Side.KNOCKER)
    for onto, layoffs in groupby(hand.layoffs, key=lambda layoff: layoff.onto):
        cards = " ".join(_played(layoff.card, layoff.face) for layoff in layoffs)
        yield _row("Laid off", f"{cards} on {targets[onto].name.lower()} {targets[onto].mark}")
    yield _row("Deadwood", labels(hand.deadwood) or "none")
    yield _row("Count", count_sum(hand, breakdown.entry.rules))


def _rows_alone(hand: Hand, rules: Rules) -> list[str]:
    rows = [_row(meld_name(meld), " ".join(map(_played, meld.cards, meld.faces))) for meld in hand.melds]
    return [*rows, _row("Deadwood", labels(hand.deadwood) or "none"), _row("Count", count_sum(hand, rules))]


def _row(name: str, text: str) -> str:
    return f"  {name:<10}{text}"


def _played(card: Card, face: Card) -> str:
    return f"Joker={face.label}" if card.is_joker else card.label


def _question_rows(question: "Question") -> Iterator[str]:
    yield f"  - {question.message}"
    for choice in question.choices:
        if choice.points is None:
            result = "cannot be scored"
        else:
            result = f"the {choice.winner} scores {choice.points}" if choice.winner else "a tie"
        yield f"      {choice.label}: {result}"


def _doubt(seen: "SeenCard") -> str:
    others = " or ".join(card.label for card in seen.alternatives)
    return f"  {seen.card.label} is unsure" + (f": it could be {others}." if others else ".")
