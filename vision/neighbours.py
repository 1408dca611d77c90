"""The lightest or darkest pixel round each pixel."""

import numpy as np

from ginsight.vision.photo import Pixels


def of_neighbours(choose: np.ufunc, grey: Pixels) -> Pixels:
    """For each pixel, the one that is chosen among it and the eight round it."""
    grey = np.pad(grey, 1, "edge")
    rows = choose(choose(grey[:-2], grey[1:-1]), grey[2:])
    chosen: Pixels = choose(choose(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return chosen
