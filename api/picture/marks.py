"""What is painted over a photo. A painter needs to know these two shapes, and nothing of the game."""

from dataclasses import dataclass

from ginsight.scoring import Side
from ginsight.vision.reading import Point

Colour = str
"""As CSS writes it: #rrggbb."""
Area = tuple[float, float, float, float]
"""Left, top, right, bottom."""

INK: Colour = "#141a22"
PAPER: Colour = "#ffffff"
MUTED: Colour = "#b0bac6"
RED: Colour = "#c8102e"
AMBER: Colour = "#ffc400"


@dataclass(frozen=True, slots=True)
class Stroke:
    """A line with round ends and joints: a stem, a bar between tags, a ring, or part of an arrow."""

    points: tuple[Point, ...]
    width: float
    colour: Colour
    filled: bool = False


@dataclass(frozen=True, slots=True)
class Tag:
    """A rounded rectangle with bold lettering in its middle, and a rim outside it that shows on any table."""

    text: str
    area: Area
    radius: float
    font_size: float
    rim_width: float
    fill: Colour
    ink: Colour
    rim: Colour
    hand: Side | None = None
    """The hand that it names, if any. The page knows whose that is, and writes the player's name instead."""


Mark = Stroke | Tag


@dataclass(frozen=True, slots=True)
class MarkedPhoto:
    """All lengths are in pixels of the upright original."""

    view: Area
    """The part to show. Where it reaches beyond the photo, the background is `INK`."""
    marks: tuple[Mark, ...]
    """In the order of painting."""
    indices: tuple[Area, ...]
    """Each card's index. Nothing is painted here, since the picture must never hide the evidence."""


def contrasting(colour: Colour) -> Colour:
    """The colour for a rim. Every fill but `INK` is light."""
    return PAPER if colour == INK else INK
