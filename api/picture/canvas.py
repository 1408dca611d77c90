"""The phone's brush: its browser's canvas. `pillow.py` has the same functions for the laptop."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import worker

from ginsight.api.picture.marks import Area, Colour, Stroke
from ginsight.vision.backend.waiting import awaited
from ginsight.vision.photo import Pixels
from ginsight.vision.reading import Box, Point


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    pen: Any
    """The canvas's 2D context."""


def _new(width: int, height: int) -> Picture:
    return Picture(width, height, worker.painting.pen(max(1, width), max(1, height)))


def _rectangle(area: Area) -> Area:
    left, top, right, bottom = map(float, area)
    return left, top, right - left, bottom - top


def blank(size: tuple[int, int], colour: Colour) -> Picture:
    picture = _new(*size)
    rounded(picture, (0, 0, *size), 0, colour)
    return picture


def part_of(pixels: Pixels, area: Area, size: tuple[int, int]) -> Picture:
    picture = _new(*size)
    picture.pen.imageSmoothingQuality = "high"
    picture.pen.drawImage(
        worker.painting.canvasOf(np.ascontiguousarray(pixels)), *_rectangle(area), 0, 0, *size
    )
    return picture


def cut(picture: Picture, box: Box) -> Picture:
    left, top, right, bottom = box
    part = _new(right - left, bottom - top)
    paste(part, picture, (-left, -top))
    return part


def paste(picture: Picture, part: Picture, at: tuple[int, int]) -> None:
    picture.pen.drawImage(part.pen.canvas, *at)


def rounded(picture: Picture, area: Area, radius: float, colour: Colour) -> None:
    pen = picture.pen
    pen.fillStyle = colour
    pen.beginPath()
    pen.roundRect(*_rectangle(area), float(radius))
    pen.fill()


def line(picture: Picture, stroke: Stroke) -> None:
    pen = picture.pen
    pen.strokeStyle = pen.fillStyle = stroke.colour
    pen.lineCap = pen.lineJoin = "round"
    pen.lineWidth = float(stroke.width)
    pen.beginPath()
    for x, y in stroke.points:
        pen.lineTo(float(x), float(y))
    pen.stroke()
    if stroke.filled:
        pen.fill()


def _with_font(pen: Any, size: int, bold: bool) -> Any:
    awaited("fonts", worker.painting.loadFonts)
    pen.font = worker.painting.font(size, bold)
    return pen


def letter(picture: Picture, text: str, at: Point, size: int, bold: bool, colour: Colour) -> None:
    """`at` is the left end of the baseline."""
    picture.pen.fillStyle = colour
    _with_font(picture.pen, size, bold).fillText(text, *map(float, at))


def measure(text: str, size: int, bold: bool) -> float:
    return float(_with_font(_new(1, 1).pen, size, bold).measureText(text).width)


def encoded(picture: Picture, kind: str, quality: int) -> bytes:
    """Always a JPEG: the other kinds are for the command line."""
    data: bytes = worker.painting.jpeg(picture.pen, quality).to_bytes()
    return data
