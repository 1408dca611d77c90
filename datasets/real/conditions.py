"""Bad conditions to put a good photo in, each the same every time."""

from collections.abc import Callable

import cv2
import numpy as np

from ginsight.datasets.arrays import Pixels, project, resized, shift
from ginsight.datasets.scenes.camera import noisy, recompressed
from ginsight.datasets.scenes.drawing import view

Condition = Callable[[Pixels], Pixels]


def _at_most(pixels: Pixels, long_side: int) -> Pixels:
    scale = min(1, long_side / max(pixels.shape))
    return resized(pixels, pixels.shape[1] * scale, pixels.shape[0] * scale)


def _lit(red: float, green: float, blue: float) -> Condition:
    return lambda pixels: cv2.transform(pixels, np.diag([red, green, blue]))


def dim(pixels: Pixels) -> Pixels:
    return recompressed(noisy(_lit(0.30, 0.24, 0.16)(pixels), 4, np.random.default_rng(0)), 80)


def shaken(pixels: Pixels) -> Pixels:
    return cv2.filter2D(_at_most(pixels, 1600), -1, np.eye(7, dtype=np.float32) / 7)


def tilted(pixels: Pixels, degrees: float = 55) -> Pixels:
    """As if the photo lay on the table, seen from `degrees` off overhead, with its near edge at the size it was."""
    height, width = pixels.shape[:2]
    matrix = view((width, height), 1, np.radians(degrees)) @ shift(-width / 2, -height / 2)
    outline = project(matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    low, extent = outline.min(axis=0), np.ptp(outline, axis=0)
    scale = 2 * width / extent[0]  # drawn at twice the size and then halved, against aliasing
    fitted = np.array([[scale, 0, -low[0] * scale], [0, scale, -low[1] * scale], [0, 0, 1]]) @ matrix
    large = cv2.warpPerspective(
        pixels, fitted, (2 * width, round(extent[1] * scale)), borderValue=(90, 80, 70)
    )
    return resized(large, width, large.shape[0] / 2)


CONDITIONS: dict[str, Condition] = {
    "dim": dim,
    "shaken": shaken,
    "tilted": tilted,
    "over-exposed": _lit(2, 2, 2),
    "grey": lambda pixels: cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB),
    "red-light": _lit(1, 0.35, 0.25),
    "messenger": lambda pixels: recompressed(_at_most(pixels, 1280), 50),
}

TURNS: dict[str, Condition] = {
    "turned-90": lambda pixels: cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE),
    "turned-180": lambda pixels: cv2.rotate(pixels, cv2.ROTATE_180),
    "turned-270": lambda pixels: cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "mirrored": lambda pixels: cv2.flip(pixels, 1),
}
