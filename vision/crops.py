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


def from_crop(points: Floats) -> Floats:
    """The affine map from crop to picture that puts these three points upright."""
    rank, suit, right = points
    axes = np.stack([right - rank, suit - rank], axis=1) / SPAN
    return np.column_stack([axes, rank - axes @ RANK_AT])


def cut(pixels: Pixels, points: Floats) -> Pixels:
    """Beyond the picture's edge the crop is dark, as if something covered the card there."""
    matrix = from_crop(points)
    # A warp samples without averaging, so a large index is cut larger and then shrunk.
    zoom = int(np.clip(np.hypot(*matrix[:, 1]) + ZOOM_SOONER, 1, MOST_ZOOM))
    matrix[:, 2] -= matrix[:, :2].sum(axis=1) * (zoom - 1) / (2 * zoom)
    matrix[:, :2] /= zoom
    crop = imaging.warped(pixels, matrix, (WIDTH * zoom, HEIGHT * zoom), border=DARK)
    return imaging.averaged(crop, (WIDTH, HEIGHT)) if zoom > 1 else crop
