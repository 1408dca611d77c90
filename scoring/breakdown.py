"""What goes into the scoring of one hand, and what comes out."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ginsight.scoring.cards import Card
from ginsight.scoring.rules import STANDARD, Rules

HAND_SIZE = 10


class Kind(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "big_gin"
    UNDERCUT = "undercut"
    TIE = "tie"


class Side(StrEnum):
    KNOCKER = "knocker"
    DEFENDER = "defender"


@dataclass(frozen=True, slots=True)
class Entry:
    """Two revealed hands. Layoffs already moved are among the knocker's cards and melds."""

    knocker: tuple[Card, ...]
    defender: tuple[Card, ...]
    knocker_melds: tuple[tuple[Card, ...], ...] | None = None
    """As declared or laid; None leaves them to the solver. A joker stands for its place in a run."""
    rules: Rules = STANDARD
    upcard: Card | None = None
    missed: tuple[Card, ...] = ()
    """Cards that the defender failed to meld or lay off, and is held to: they stay deadwood."""


class Basis(StrEnum):
    """The rule that gives a line its points, so that it can be explained without reading its words."""

    # Lines of a hand.
    KNOCK_MARGIN = auto()
    KNOCK_BONUS = auto()
    GIN_BONUS = auto()
    BIG_GIN_BONUS = auto()
    DEFENDER_COUNT = auto()
    UNDERCUT_BONUS = auto()
    UNDERCUT_MARGIN = auto()
    EQUAL_COUNTS = auto()
    SPADE_UPCARD = auto()
    # Lines of a final sum.
    HAND_POINTS = auto()
    GAME_BONUS = auto()
    BOXES = auto()
    SHUTOUT = auto()
    THIRD_GAME = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """Points, with their reason."""

    reason: str
    points: int
    basis: Basis | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Outcome:
    """Who scores how much, and why."""

    kind: Kind
    winner: Side | None
    lines: tuple[Line, ...]
    rule: str
    """The rule applied, by name and in a sentence."""

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def knocker_gain(self) -> int:
        """The points, negative when the defender scores them."""
        return -self.points if self.winner is Side.DEFENDER else self.points


@dataclass(frozen=True, slots=True)
class Meld:
    """A set, or a run from low to high."""

    cards: tuple[Card, ...]
    faces: tuple[Card, ...]
    """The same cards, with each joker replaced by the card it stands for."""

    @property
    def is_run(self) -> bool:
        return self.faces[0].rank != self.faces[1].rank


@dataclass(frozen=True, slots=True)
class Layoff:
    """A defender's card added to a meld of the knocker's."""

    card: Card
    onto: int
    """An index into the knocker's melds."""
    face: Card
    """The card itself, or what a joker stands for."""


@dataclass(frozen=True, slots=True)
class Hand:
    """One player's cards, arranged."""

    melds: tuple[Meld, ...]
    deadwood: tuple[Card, ...]
    count: int
    layoffs: tuple[Layoff, ...] = ()
    """The defender's, in an order in which they can be played. Those already moved are not among them."""


@dataclass(frozen=True, slots=True)
class Breakdown:
    """A scored hand."""

    entry: Entry
    knocker: Hand
    defender: Hand
    outcome: Outcome
    moved_layoffs: int = 0
    alternatives: tuple["Breakdown", ...] = ()
    """Other ways the knocker may have laid the cards, one for each different score."""
    best_possible: "Breakdown | None" = None
    """Hindsight: an arrangement that would have been better for the knocker. Never the score."""
    best_defence: "Breakdown | None" = None
    """When cards are marked as missed: the same knock against the defender's best play."""

    @property
    def kind(self) -> Kind:
        return self.outcome.kind

    @property
    def winner(self) -> Side | None:
        return self.outcome.winner

    @property
    def points(self) -> int:
        return self.outcome.points

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.outcome.lines

    def hand(self, side: Side) -> Hand:
        return self.knocker if side is Side.KNOCKER else self.defender
