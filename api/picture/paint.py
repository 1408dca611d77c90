"""Marks and lettering, painted with Pillow in a typeface that ships with the package."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ginsight.api.picture.framing import WIDTH, Viewport
from ginsight.api.picture.marks import INK, Area, Colour, Mark, MarkedPhoto, Stroke
from ginsight.vision import Photo
from ginsight.vision.reading import Point

_FONTS = Path(__file__).with_name("fonts")
_CAP_HEIGHT = 0.73
"""In font sizes."""
_SUIT_SIZE = 1.15
"""In font sizes. At the typeface's own size a club is hard to tell from a spade on a phone."""
_FINER = 3
"""Pillow's shapes have jagged edges, so each is drawn this many times larger and then reduced."""


def marked(photo: Photo, marks: MarkedPhoto, size: tuple[int, int]) -> Image.Image:
    """`size` is that of the photo that was read, of which `photo` may be a smaller copy."""
    view = Viewport(marks.view)
    picture = _shown(photo, view, size)
    boxes = [tuple(np.rint(view.place(box)).astype(int).tolist()) for box in marks.indices]
    patches = [(box, picture.crop(box)) for box in boxes]
    for mark in marks.marks:
        draw(picture, view.in_picture(mark))
    for box, patch in patches:
        picture.paste(patch, box)
    return picture


def _shown(photo: Photo, view: Viewport, size: tuple[int, int]) -> Image.Image:
    source = photo.at_least(WIDTH)
    inside = np.clip(view.area, 0, size * 2)
    left, top, right, bottom = np.rint(view.place(inside)).astype(int).tolist()
    box = inside * (source.shape[1::-1] * 2) / (size * 2)
    part = Image.fromarray(source).resize(
        (max(1, right - left), max(1, bottom - top)), Image.Resampling.BILINEAR, tuple(box), reducing_gap=1.5
    )
    picture = Image.new("RGB", (WIDTH, view.height), INK)
    picture.paste(part, (left, top))
    return picture


def draw(picture: Image.Image, mark: Mark) -> None:
    if isinstance(mark, Stroke):
        _stroke(picture, mark)
        return
    left, top, right, bottom = mark.area
    rim = mark.rim_width
    rounded(picture, (left - rim, top - rim, right + rim, bottom + rim), mark.radius + rim, mark.rim)
    rounded(picture, mark.area, mark.radius, mark.fill)
    size = round(mark.font_size)
    start = (left + right - text_width(mark.text, size)) / 2
    write(picture, mark.text, (start, (top + bottom) / 2), size, mark.ink)


def rounded(picture: Image.Image, area: Area, radius: float, colour: Colour) -> None:
    with _stencil(picture, area, colour) as (pen, origin):
        pen.rounded_rectangle(((np.array(area) - origin * 2) * _FINER).tolist(), radius * _FINER, fill=255)


def _stroke(picture: Image.Image, stroke: Stroke) -> None:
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
    picture: Image.Image, area: Area, colour: Colour
) -> Iterator[tuple[ImageDraw.ImageDraw, tuple[int, int]]]:
    """A pen for a finer mask of this area, and the mask's origin. What it draws gets the colour."""
    left, top = math.floor(area[0]), math.floor(area[1])
    size = (math.ceil(area[2]) + 1 - left) * _FINER, (math.ceil(area[3]) + 1 - top) * _FINER
    mask = Image.new("L", size)
    yield ImageDraw.Draw(mask), (left, top)
    picture.paste(colour, (left, top), mask.reduce(_FINER))


def write(picture: Image.Image, text: str, at: Point, size: int, colour: Colour, bold: bool = True) -> None:
    """Write from `at`, which is the left end of the text, halfway up its capitals."""
    x, y = at
    for piece, font in _pieces(text, size, bold):
        baseline = round(y + font.size * _CAP_HEIGHT / 2)
        ImageDraw.Draw(picture).text((x, baseline), piece, colour, font, anchor="ls")
        x += font.getlength(piece)


def text_width(text: str, size: int, bold: bool = True) -> float:
    return sum(font.getlength(piece) for piece, font in _pieces(text, size, bold))


def _pieces(text: str, size: int, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    for at, piece in enumerate(re.split("([♣♦♥♠])", text)):
        yield piece, _font(round(size * _SUIT_SIZE) if at % 2 else size, bold)


def wrapped(text: str, width: float, size: int, bold: bool = True) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so the picture is the same on every machine.
    file = _FONTS / f"DejaVuSansCondensed{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
