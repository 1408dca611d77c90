"""What a scene needs of a deck, whether it is invented or photographed."""

from dataclasses import dataclass
from typing import Protocol

from ginsight.datasets.arrays import Floats, Pixels
from ginsight.scoring import Card


@dataclass(frozen=True)
class Face:
    pixels: Pixels
    glyph: str
    ink: str
    indices: Floats
    """For each index, the rank's box and the suit's: left, top, right, bottom in card widths from the corner."""


class Deck(Protocol):
    @property
    def length(self) -> float:
        """In card widths."""

    @property
    def index_reach(self) -> tuple[float, float]:
        """How much of a card's corner must show for the whole index to: across and down, in card widths."""

    @property
    def span(self) -> float:
        """From the centre of the rank to that of the suit, in card widths."""

    def face(self, card: Card, width: int) -> Face:
        """The card, upright and `width` pixels wide."""

    def back(self, width: int) -> Pixels: ...
