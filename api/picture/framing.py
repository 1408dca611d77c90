"""The part of a photo that is shown: close round the cards, since a phone has no room for bare table."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ginsight.api.picture.marks import Area, Mark, Stroke
from ginsight.vision.reading import Reading

Floats = NDArray[np.float64]

WIDTH = 1200
"""Pixels: three and a third to each point of a small phone's screen, so type of 40 reads as 12."""
_TALLEST = 1500
_LOWEST = 300
_MARGIN = 0.12
"""Of the width shown, on every side: room for the tags and the hand's name."""
_CLOSEST = 0.45
"""Of the photo's long side. Closer than this the picture would turn soft."""
_DECIMALS = 2
"""Of a pixel. More would only lengthen what the page is sent."""


@dataclass(frozen=True, slots=True)
class Viewport:
    """Converts between the photo's pixels and those of a picture of this `area` of it, `WIDTH` wide."""

    area: Area

    @property
    def scale(self) -> float:
        return WIDTH / (self.area[2] - self.area[0])

    @property
    def height(self) -> int:
        return round((self.area[3] - self.area[1]) * self.scale)

    def place(self, points: ArrayLike) -> Floats:
        """Points or boxes of the photo, in the picture's pixels."""
        given = np.asarray(points, dtype=float)
        return np.reshape((given.reshape(-1, 2) - self.area[:2]) * self.scale, given.shape)

    def in_picture(self, mark: Mark) -> Mark:
        return _moved(mark, self.scale, -self.area[0] * self.scale, -self.area[1] * self.scale)

    def in_photo(self, mark: Mark) -> Mark:
        return _moved(mark, 1 / self.scale, *self.area[:2])


def _moved(mark: Mark, scale: float, x: float, y: float) -> Mark:
    def at(length: float, offset: float = 0) -> float:
        return round(length * scale + offset, _DECIMALS)

    if isinstance(mark, Stroke):
        points = tuple((at(across, x), at(down, y)) for across, down in mark.points)
        return replace(mark, points=points, width=at(mark.width))
    left, top, right, bottom = mark.area
    return replace(
        mark,
        area=(at(left, x), at(top, y), at(right, x), at(bottom, y)),
        radius=at(mark.radius),
        font_size=at(mark.font_size),
        rim_width=at(mark.rim_width),
    )


def viewport(reading: Reading, whole: bool, headroom: int = 0) -> Viewport:
    """The `whole` photo, or the part where something was seen, with `headroom` pixels of picture above it."""
    size = np.array([reading.width, reading.height], dtype=float)
    low, shown = np.zeros(2), size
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

    scale = min(WIDTH / shown[0], _TALLEST / shown[1])
    spare = (np.array([WIDTH, max(_LOWEST, shown[1] * scale)]) / scale - shown) / 2
    left, top, right, bottom = map(float, (*(low - spare), *(low + shown + spare)))
    return Viewport((left, float(top - headroom / scale), right, bottom))
