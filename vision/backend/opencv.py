"""Work on pixels, done by OpenCV."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ginsight.vision.backend.interface import Pixels, Size


def resized(pixels: Pixels, size: Size) -> Pixels:
    return cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)


def averaged(pixels: Pixels, size: Size) -> Pixels:
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def warped(
    pixels: Pixels, to_source: NDArray[Any], size: Size, *, cubic: bool = False, border: int = 0
) -> Pixels:
    warp = cv2.warpAffine if len(to_source) == 2 else cv2.warpPerspective
    flags = (cv2.INTER_CUBIC if cubic else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    return warp(pixels, to_source, size, flags=flags, borderValue=(border,) * 3)


def greyed(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def brightened(pixels: Pixels, gains: NDArray[Any]) -> Pixels:
    return cv2.transform(pixels, np.diag(gains))


def decoded(file: bytes) -> Pixels | None:
    """As stored, in RGB or RGBA. None if the file is damaged."""
    pixels = cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        return None
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB, pixels)
