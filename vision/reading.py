"""What was seen in one photo: the plain record between the models and everything else."""

from dataclasses import dataclass
from enum import StrEnum

from ginsight.scoring import Card

Point = tuple[float, float]
Box = tuple[int, int, int, int]
"""Left, top, right, bottom, in pixels of the upright original."""

CARD_LENGTH = 1.45
"""In card widths: between poker size (1.40) and bridge size (1.56)."""


class Doubt(StrEnum):
    """Why a card is not sure."""

    UNCLEAR = "unclear"
    COVERED = "covered"
    COLOUR = "colour"  # the suit's shape and its ink disagree
    LETTER = "letter"  # a V is a French jack and a Dutch queen
    TWIN = "twin"  # another card was read as the same
    SUIT_HIDDEN = "suit_hidden"
    PICTURE = "picture"  # the wrong size for this deck: a box, a score pad, a screen


@dataclass(frozen=True, slots=True)
class Place:
    """Where a card lies on the table as seen from overhead, with the photo's tilt taken out.

    `x` and `y` are its centre in card widths, growing right and down as in the photo.
    `angle` is the direction of its long side in radians from the x axis; a half turn changes nothing.
    """

    x: float
    y: float
    angle: float


@dataclass(frozen=True, slots=True)
class SeenCard:
    """One physical card, however many of its corners show."""

    card: Card
    confidence: float
    doubt: Doubt | None
    alternatives: tuple[Card, ...]
    """What else it could be, likeliest first."""
    pile: int
    corners: tuple[Box, ...]
    """A box round each index that shows, the clearest first."""
    outline: tuple[Point, ...]
    """The four estimated corners of the whole card, hidden ones too, in pixels of the upright original."""
    place: Place
    whole: bool
    """Whether opposite corners show, as far apart as this deck's are: any real card lying alone is whole."""

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True, slots=True)
class Hint:
    """A reason to retake the photo: dark, blurred, glare, cut_off, too_far, too_steep or too_wide."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Reading:
    """Every card found in a photo."""

    width: int
    height: int
    cards: tuple[SeenCard, ...]
    hints: tuple[Hint, ...] = ()
    glimpses: tuple[SeenCard, ...] = ()
    """Too little to call a card, such as a rank whose suit is hidden. Never sure, and never counted unasked."""
    backs: tuple[Box, ...] = ()
    """A box round each face-down card or pile, such as the stock."""
    unread: tuple[Box, ...] = ()
    """A box round each face-up card that could not be named. It is not among `cards`."""
