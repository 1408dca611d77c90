"""The cut-outs that the classifier is shown, and the layout of its answers. Training uses the same."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ginsight.vision.backend import imaging
from ginsight.vision.photo import Pixels

Floats = NDArray[Any]

WIDTH, HEIGHT = 40, 56
SPAN = 19.0
"""Pixels from the centre of the rank down to that of the suit."""
RANK_AT = np.array([19.5, 19.5])
INK_AREA = slice(8, 48), slice(10, 30)
"""The rows and columns of a crop that hold its index, and little else."""
UPRIGHT = np.array([[0, 0], [0, 1], [1, 0]], np.float32)
"""An index's three points in a perfect crop, in spans from the rank: rank, suit, and one span to the right."""

GLYPHS = (*"A23456789", "10", *"JQKBV", "Kn", *"DRH1E", "joker", *"TД")
NOT_AN_INDEX = len(GLYPHS)
SUIT_HIDDEN = 4

# The classifier's output, a row for each crop.
GLYPH = slice(0, 25)
SUIT = slice(25, 30)
INK = slice(30, 33)  # black, red, another colour
COVERED, MIRRORED, RIGHT_CORNER = 33, 34, 35
POINTS = slice(36, 42)  # how far the three points lie from UPRIGHT
OUTPUTS = 42

NEVER = -30
"""A logit whose probability is as good as zero."""
MOST_ZOOM, ZOOM_SOONER = 6, 0.6
"""How many times too large a crop may be cut, and what is added to the index's size before that is rounded down."""
DARK = 20
"""The grey level beyond the picture's edge."""


def with_every_glyph(answers: Floats) -> Floats:
    """A classifier that was trained before there were Russian letters has no columns for them, and sees none."""
    lacking = OUTPUTS - answers.shape[1]
    return np.insert(answers, [NOT_AN_INDEX - lacking] * lacking, NEVER, axis=1) if lacking else answers


def squared(rank: Floats, suit: Floats) -> Floats:
    """Three points from two, as if the index were seen from overhead."""
    return np.stack([rank, suit, rank + (suit - rank)[..., ::-1] * (1, -1)], axis=-2)


def _from_crops(points: Floats) -> Floats:
    """For each index, the affine map from crop to picture that puts its three points upright."""
    axes = (points[:, [2, 1]] - points[:, :1]).transpose(0, 2, 1) / SPAN
    return np.concatenate([axes, (points[:, 0] - axes @ RANK_AT)[..., None]], axis=2)


def cut(pixels: Pixels, points: Floats) -> Pixels:
    """A crop for each index. Beyond the picture's edge it is dark, as if something covered the card there."""
    matrices = _from_crops(points)
    # A warp samples without averaging, so a large index is cut larger and then shrunk.
    zooms = (np.hypot(*matrices[..., 1].T) + ZOOM_SOONER).clip(1, MOST_ZOOM).astype(int)
    matrices[..., 2] -= matrices[..., :2].sum(axis=2) * ((zooms - 1) / (2 * zooms))[:, None]
    matrices[..., :2] /= zooms[:, None, None]
    result = np.empty((len(points), HEIGHT, WIDTH, 3), np.uint8)
    for crop, matrix, zoom in zip(result, matrices, zooms.tolist(), strict=True):
        large = imaging.warped(pixels, matrix, (WIDTH * zoom, HEIGHT * zoom), border=DARK)
        crop[:] = imaging.averaged(large, (WIDTH, HEIGHT)) if zoom > 1 else large
    return result
