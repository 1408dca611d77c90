"""The part of a photo that is shown: close round the cards, since a phone has no room for bare table."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ginsight.api.annotate.paint import INK, Floats, Pixels
from ginsight.vision import Photo
from ginsight.vision.photo import shrunk
from ginsight.vision.reading import Reading

WIDTH = 1200
"""Pixels: three and a third to each point of a small phone's screen, so type of 40 reads as 12."""
_TALLEST = 1500
_LOWEST = 300
_MARGIN = 0.12
"""Of the width shown, on every side: room for the tags and the hand's name."""
_CLOSEST = 0.45
"""Of the photo's long side. Closer than this the picture would turn soft."""


@dataclass(frozen=True, slots=True)
class Frame:
    pixels: Pixels
    origin: Floats
    scale: float

    def place(self, points: ArrayLike) -> Floats:
        """Points or boxes of the original photo, in this picture's pixels."""
        given = np.asarray(points, dtype=float)
        return np.reshape((given.reshape(-1, 2) - self.origin) * self.scale, given.shape)


def frame(photo: Photo, reading: Reading, whole: bool, headroom: int = 0) -> Frame:
    """The photo at the picture's width: `whole`, or cut down to what was seen in it.

    The photo may be a smaller copy of the one that was read. `headroom` is a blank band above it, in pixels.
    """
    size = np.array([reading.width, reading.height], dtype=float)
    low, high = np.zeros(2), size
    if reading.cards and not whole:
        points = np.clip(
            [point for seen in (*reading.cards, *reading.glimpses) for point in seen.outline], 0, size
        )
        span = np.ptp(points, axis=0)
        width = max(
            span[0] / (1 - 2 * _MARGIN), span[1] / (_TALLEST / WIDTH - 2 * _MARGIN), size.max() * _CLOSEST
        )
        shown = np.minimum([width, span[1] + 2 * _MARGIN * width], size)
        low = np.clip(points.min(axis=0) + (span - shown) / 2, 0, size - shown)
        high = low + shown

    source = photo.at_least(WIDTH)
    reduced = max(source.shape[:2]) / size.max()
    (left, top), (right, bottom) = (low * reduced).astype(int), np.ceil(high * reduced).astype(int)
    cut = source[top:bottom, left:right]
    scale = min(WIDTH / cut.shape[1], _TALLEST / cut.shape[0])
    cut = shrunk(cut, scale)

    spare_x, spare_y = WIDTH - cut.shape[1], max(_LOWEST - cut.shape[0], 0)
    x, y = spare_x // 2, spare_y // 2 + headroom
    pixels = cv2.copyMakeBorder(
        cut, y, spare_y + headroom - y, x, spare_x - x, cv2.BORDER_CONSTANT, value=INK
    )
    origin = (np.array([left, top]) - np.array([x, y]) / scale) / reduced
    return Frame(np.asarray(pixels, dtype=np.uint8), origin, scale * reduced)
