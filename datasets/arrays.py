"""Names for the kinds of array that pictures are made of, and the few operations they all share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Height x width x channels of uint8, in RGB order."""
Mask = NDArray[Any]
"""Height x width of uint8: 255 is full ink."""
Floats = NDArray[Any]
Colour = tuple[int, int, int]
Rng = np.random.Generator
T = TypeVar("T")

_AVERAGED_BELOW = 0.6
"""A share of a picture's area. Shrunk further, it would alias unless its pixels were averaged."""
_FAINTEST_INK = 60
"""Of 255. Anything fainter is the soft edge of a glyph."""


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour_between(rng: Rng, low: Colour, high: Colour) -> Colour:
    red, green, blue = rng.integers(low, np.add(high, 1))
    return int(red), int(green), int(blue)


def resized(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    shrinking = size[0] * size[1] < _AVERAGED_BELOW * picture.shape[0] * picture.shape[1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def trimmed(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > _FAINTEST_INK).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else mask


def smooth_noise(rng: Rng, width: int, height: int, cells: int) -> Floats:
    """Blobs of mean 0 and spread about 1, `cells` of them across."""
    coarse = rng.standard_normal((cells, cells), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def overlap(picture: Pixels, patch: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
    """Views of the picture and of a patch that is laid on it at (left, top), each cut to what they share."""
    patch = patch[max(0, -top) :, max(0, -left) :]
    region = picture[max(0, top) :, max(0, left) :][: patch.shape[0], : patch.shape[1]]
    return region, patch[: region.shape[0], : region.shape[1]]


def stamp(picture: Pixels, mask: Mask, x: float, y: float, ink: Colour) -> None:
    """Print the mask with its centre at (x, y); what falls off the picture is lost."""
    region, mask = overlap(picture, mask, round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2))
    cover = mask[..., None] * np.float32(1 / 255)
    region[:] = region + cover * (np.array(ink, np.float32) - region)


def shift(x: float, y: float) -> Floats:
    """The matrix that moves points by this much."""
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def project(matrix: Floats, points: Floats) -> Floats:
    """Send points of any shape (..., 2) through a 3x3 homography."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    result: Floats = moved[..., :2] / moved[..., 2:]
    return result


def load_picture(path: Path) -> Pixels:
    # Decoding from bytes, since OpenCV cannot open every file name on Windows.
    picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        raise ValueError(f"{path} is not a picture.")
    return picture


def jpeg_bytes(picture: Pixels, quality: int = 92) -> bytes:
    bgr = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
