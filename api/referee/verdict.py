"""What the referee hands back: whose cards are whose, the score, and what it needs to ask."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ginsight.api.referee.case import Answers, Case, PhotoSide, Seat
from ginsight.api.wording import counted
from ginsight.scoring import Breakdown, Card, Entry, Side
from ginsight.vision.reading import Box, Reading, SeenCard


class Status(StrEnum):
    SCORED = "scored"  # nothing in doubt could change the points
    CHECK = "check"  # a breakdown, with questions
    INCOMPLETE = "incomplete"  # no breakdown; the questions say why


class QuestionCode(StrEnum):
    """What a question is about. Each member equals its name in lower case, which is what JSON holds."""

    # Which cards these are.
    UNSURE_CARD = auto()
    HIDDEN_SUIT = auto()
    GLIMPSE = auto()
    PICTURE = auto()
    UNREAD_CARD = auto()
    # Whose they are, and how the hand was played.
    LONE_CARD = auto()
    WHOSE_CARDS = auto()
    WHICH_MELDS = auto()
    AS_LAID = auto()
    WHO_KNOCKED = auto()
    # Too many cards or too few.
    WHICH_DISCARD = auto()
    TOO_MANY_CARDS = auto()
    SHORT_HAND = auto()
    ONE_HAND = auto()
    NO_CARDS = auto()
    REPEATED_CARD = auto()
    JOKER = auto()
    # The solver's objections.
    ILLEGAL_KNOCK = auto()
    UPCARD_NEEDED = auto()
    WRONG_COUNT = auto()
    DISCARD_NEEDED = auto()
    MELDS_NEEDED = auto()
    MELD_NOT_IN_HAND = auto()
    NOT_A_MELD = auto()
    LAYOFF_ON_GIN = auto()
    IMPOSSIBLE_LAYOFFS = auto()
    JOKERS_OFF = auto()
    TOO_MANY_JOKERS = auto()
    # The reader's reasons to retake the photo.
    DARK = auto()
    BLURRED = auto()
    GLARE = auto()
    CUT_OFF = auto()
    TOO_FAR = auto()
    TOO_STEEP = auto()
    TOO_WIDE = auto()


@dataclass(frozen=True, slots=True)
class TableCard:
    """One card on the table, as it is taken to be after the players' answers."""

    id: str
    """For the eighth thing seen in the second photo 1.7, and for the first card typed in +0."""
    card: Card
    seat: Seat | None
    photo: int = 0
    seen: SeenCard | None = None
    """What the reader saw in that photo; None for a card that was typed in."""
    sure: bool = True
    alternatives: tuple[Card, ...] = ()

    @property
    def box(self) -> Box | None:
        return self.seen.corners[0] if self.seen and self.seen.corners else None


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question, and the result it leads to. `points` is None if it cannot be scored."""

    label: str
    entry: Entry
    winner: Side | None
    points: int | None
    answers: Answers
    """Every answer so far and this one: judge the case again with these to make the choice."""


@dataclass(frozen=True, slots=True)
class Question:
    code: QuestionCode
    message: str
    photo: int = 0
    box: Box | None = None
    cards: tuple[str, ...] = ()
    """Ids of the cards it is about."""
    choices: tuple[Choice, ...] = ()
    cause: str = ""
    """What is in doubt or in the way, without the advice and the stakes that `message` adds."""


@dataclass(frozen=True, slots=True, repr=False)
class Verdict:
    entry: Entry
    """The cards found so far, which may be too few to score."""
    breakdown: Breakdown | None
    questions: tuple[Question, ...]
    cards: tuple[TableCard, ...]
    knocker_seat: Seat
    sides: tuple[PhotoSide | None, PhotoSide | None]
    """Where each seat's hand lies, when one photo shows both."""
    readings: tuple[Reading, ...]
    """One for each photo, close-ups last."""
    melds_inferred: bool
    """Whether the knocker's melds come from the photo or the rules, and were not declared by the players."""
    case: Case = field(compare=False)
    """What was judged. To answer a question, judge it again with the `answers` of a choice."""

    def __repr__(self) -> str:
        parts = [self.status.value]
        if breakdown := self.breakdown:
            winner = f" to the {breakdown.winner}" if breakdown.winner else ""
            parts.append(f"{breakdown.kind}, {counted(breakdown.points, 'point')}{winner}")
        else:
            parts.append(f"{len(self.entry.knocker)} and {len(self.entry.defender)} cards")
        if self.questions:
            parts.append(f"asks {', '.join(dict.fromkeys(each.code for each in self.questions))}")
        return f"<Verdict {'; '.join(parts)}>"

    @property
    def status(self) -> Status:
        if self.breakdown is None:
            return Status.INCOMPLETE
        return Status.CHECK if self.questions else Status.SCORED

    @property
    def knocker_side(self) -> PhotoSide | None:
        return self.sides[self.knocker_seat]

    @property
    def ignored(self) -> tuple[Card, ...]:
        return tuple(each.card for each in self.hand(None))

    def hand(self, seat: Seat | None) -> tuple[TableCard, ...]:
        """One player's cards, or with None the cards that are nobody's."""
        return tuple(each for each in self.cards if each.seat == seat)
