"""The laptop's brush: Pillow. `canvas.py` has the same functions for a browser."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ginsight.api.picture.marks import Area, Colour, Stroke
from ginsight.vision.photo import Pixels, resized
from ginsight.vision.reading import Box, Point

Picture = Image.Image

_FONTS = Path(__file__).with_name("fonts")
_FINER = 3
"""Pillow's shapes have jagged edges, so each is drawn this many times larger and then reduced."""


def blank(size: tuple[int, int], colour: Colour) -> Picture:
    return Image.new("RGB", size, colour)


def part_of(pixels: Pixels, area: Area, size: tuple[int, int]) -> Picture:
    """The area is widened to whole pixels. OpenCV resizes several times quicker than Pillow."""
    left, top, right, bottom = area
    part = pixels[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]
    return Image.fromarray(resized(part, size))


def cut(picture: Picture, box: Box) -> Picture:
    return picture.crop(box)


def paste(picture: Picture, part: Picture, at: tuple[int, int]) -> None:
    picture.paste(part, at)


def rounded(picture: Picture, area: Area, radius: float, colour: Colour) -> None:
    with _stencil(picture, area, colour) as (pen, origin):
        pen.rounded_rectangle(((np.array(area) - origin * 2) * _FINER).tolist(), radius * _FINER, fill=255)


def line(picture: Picture, stroke: Stroke) -> None:
    points = np.array(stroke.points)
    (left, top), (right, bottom) = points.min(axis=0) - stroke.width, points.max(axis=0) + stroke.width
    with _stencil(picture, (left, top, right, bottom), stroke.colour) as (pen, origin):
        fine = [(x, y) for x, y in ((points - origin) * _FINER).tolist()]
        pen.line(fine, 255, round(stroke.width * _FINER))
        for point in fine:
            pen.circle(point, stroke.width * _FINER / 2, fill=255)
        if stroke.filled:
            pen.polygon(fine, 255)


@contextmanager
def _stencil(
    picture: Picture, area: Area, colour: Colour
) -> Iterator[tuple[ImageDraw.ImageDraw, tuple[int, int]]]:
    """A pen for a finer mask of this area, and the mask's origin. What it draws gets the colour."""
    left, top = math.floor(area[0]), math.floor(area[1])
    size = (math.ceil(area[2]) + 1 - left) * _FINER, (math.ceil(area[3]) + 1 - top) * _FINER
    mask = Image.new("L", size)
    yield ImageDraw.Draw(mask), (left, top)
    picture.paste(colour, (left, top), mask.reduce(_FINER))


def letter(picture: Picture, text: str, at: Point, size: int, bold: bool, colour: Colour) -> None:
    """`at` is the left end of the baseline."""
    ImageDraw.Draw(picture).text(at, text, colour, _font(size, bold), anchor="ls")


def measure(text: str, size: int, bold: bool) -> float:
    return _font(size, bold).getlength(text)


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so the picture is the same on every machine.
    file = _FONTS / f"DejaVuSansCondensed{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def encoded(picture: Picture, kind: str, quality: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, quality=quality)
    return file.getvalue()
