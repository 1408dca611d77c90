"""Shapes and lettering, with no system font: the typeface is OpenCV's own and suit signs are drawn."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from ginsight.vision.reading import Point

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float64]
Colour = tuple[int, int, int]

INK: Colour = (20, 26, 34)
PAPER: Colour = (255, 255, 255)
MUTED: Colour = (176, 186, 198)
RED: Colour = (200, 16, 46)
AMBER: Colour = (255, 196, 0)

REGULAR, BOLD = 400, 600

_CAP_HEIGHT = 0.75
_SIGN_WIDTH = 0.8
"""Both in font sizes."""
_SUBPIXEL_BITS = 4
_SIGNS = re.compile("([♣♦♥♠])")


def colour_of(css: str) -> Colour:
    red, green, blue = bytes.fromhex(css.removeprefix("#"))
    return red, green, blue


def polygon(canvas: Pixels, points: Floats, colour: Colour) -> None:
    cv2.fillPoly(canvas, [_fixed(points)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(canvas: Pixels, points: Floats, colour: Colour, width: float, closed: bool = False) -> None:
    cv2.polylines(canvas, [_fixed(points)], closed, colour, round(width), cv2.LINE_AA, _SUBPIXEL_BITS)


def rounded(centre: Point, size: Point, radius: float) -> Floats:
    """A rectangle with round corners: a circle or a pill once the radius is half its height."""
    radius = min(radius, size[0] / 2, size[1] / 2)
    inner = np.array(size) / 2 - radius
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]).repeat(_ARC_STEPS, axis=0)
    outline: Floats = centre + corners * inner + _ARCS * radius
    return outline


_ARC_STEPS = 8
_TURNS = (np.arange(4)[:, None] + np.linspace(0, 1, _ARC_STEPS)).ravel() * np.pi / 2
_ARCS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


def text_width(text: str, size: int, weight: int = BOLD) -> float:
    return sum(_piece_width(piece, size, weight) for piece in _pieces(text))


def write(canvas: Pixels, text: str, at: Point, size: int, colour: Colour, weight: int = BOLD) -> None:
    """Write from `at`, which is the left end of the text, halfway up its capitals."""
    x, y = at
    for piece in _pieces(text):
        width = _piece_width(piece, size, weight)
        if _SIGNS.fullmatch(piece):
            for part in _sign(piece):
                polygon(canvas, part * size * _CAP_HEIGHT / 2 + (x + width / 2, y), colour)
        else:
            cv2.putText(
                canvas, piece, (round(x), round(y + size * _CAP_HEIGHT / 2)), colour, _face(), size, weight
            )
        x += width


def wrapped(text: str, width: float, size: int, weight: int = BOLD) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _pieces(text: str) -> Sequence[str]:
    # The typeface's zero is slashed, which at phone size turns 10 into 18.
    return [piece for piece in _SIGNS.split(text.replace("0", "O")) if piece]


@cache
def _face() -> cv2.FontFace:
    return cv2.FontFace("sans")


@lru_cache(maxsize=1024)
def _piece_width(piece: str, size: int, weight: int) -> float:
    if _SIGNS.fullmatch(piece):
        return size * _SIGN_WIDTH
    return float(cv2.getTextSize((0, 0), piece, (0, size), _face(), size, weight)[2])


@cache
def _sign(sign: str) -> list[Floats]:
    """The polygons of a suit sign, within 1 of its centre."""
    turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    drop = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    heart = np.column_stack([0.9 * np.sin(turn) ** 3, -(drop + 2.5) / 14.8])
    stem = np.array([(0.04, -0.1), (0.1, 0.6), (0.36, 1), (-0.36, 1), (-0.1, 0.6), (-0.04, -0.1)])
    return {
        "♦": [np.array([(0, -1.02), (0.76, 0), (0, 1.02), (-0.76, 0)])],
        "♥": [heart],
        "♠": [heart * (0.92, -0.84) - (0, 0.24), stem],
        "♣": [
            stem,
            *(circle * 0.34 + leaf for leaf in ((0, -0.68), (-0.6, 0.2), (0.6, 0.2))),
            circle * 0.2,
        ],
    }[sign]


def _fixed(points: Floats) -> NDArray[np.int32]:
    return np.rint(points * (1 << _SUBPIXEL_BITS)).astype(np.int32)
