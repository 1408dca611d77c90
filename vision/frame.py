"""How a card lies to the edge of its photo."""

from collections.abc import Sequence

import numpy as np

from ginsight.vision.reading import Point


def share_in_frame(outline: Sequence[Point], width: int, height: int) -> float:
    """How much of a card with these four corners lies within a picture of this size."""
    if all(0 <= x <= width and 0 <= y <= height for x, y in outline):
        return 1.0
    a, b, c, d = np.array(outline, float)
    u, v = (np.indices((8, 8)).reshape(2, -1, 1) + 0.5) / 8
    spots = (a * (1 - u) + b * u) * (1 - v) + (d * (1 - u) + c * u) * v
    return float(((spots >= 0) & (spots <= (width, height))).all(axis=1).mean())
