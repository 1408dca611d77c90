"""What the referee hands back: whose cards are whose, the score, and what it needs to ask."""

from dataclasses import dataclass
from enum import StrEnum

from ginsight.api.referee.case import Answers, PhotoSide, Seat
from ginsight.scoring import Breakdown, Card, Entry, Side
from ginsight.vision.reading import Box, Reading, SeenCard


class Status(StrEnum):
    SCORED = "scored"  # nothing in doubt could change the points
    CHECK = "check"  # a breakdown, with questions
    INCOMPLETE = "incomplete"  # no breakdown; the questions say why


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
    code: str
    message: str
    photo: int = 0
    box: Box | None = None
    cards: tuple[str, ...] = ()
    """Ids of the cards it is about."""
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True, slots=True)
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
