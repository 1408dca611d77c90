"""Patches of about a card's size that the segmenter takes for a back.

Bold rays and zigzags pass for a card's edges, so the cells of such a back each vote for another outline.
"""

from collections.abc import Iterator

import numpy as np

from ginsight.vision.crops import Floats
from ginsight.vision.plane import as_pairs
from ginsight.vision.reading import CARD_LENGTH
from ginsight.vision.segmenter import CARD_WIDTH, STRIDE, WholeCard, cell_centres

MEMBER, CONVINCING = 0.4, 0.7
"""The probability of a back from which a cell is part of a patch, and the mean that the patch must have."""
SIZES = 0.4, 1.6
"""As shares of a card's area. The frame may cut a stock, and an untidy one is larger than a card."""
MOST_STRETCH = 2.5
"""A patch's length over its width. A card has 1.4, and half of one may have twice that."""

_CELLS_A_CARD = CARD_WIDTH**2 * CARD_LENGTH / STRIDE**2


def _connected(members: Floats) -> Iterator[list[tuple[int, int]]]:
    free = {(row, column) for row, column in np.argwhere(members).tolist()}
    while free:
        patch = [free.pop()]
        for row, column in patch:
            beside = free & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            free -= beside
            patch += beside
        yield patch


def patches_of_back(on_a_back: Floats) -> Iterator[WholeCard]:
    """Each as the rectangle that spreads as widely as its cells do."""
    centres = cell_centres(*on_a_back.shape)
    for patch in _connected(on_a_back > MEMBER):
        cells = tuple(zip(*patch, strict=True))
        back, size = float(on_a_back[cells].mean()), len(patch) / _CELLS_A_CARD
        if back < CONVINCING or not SIZES[0] <= size <= SIZES[1]:
            continue
        variances, directions = np.linalg.eigh(np.cov(as_pairs(centres[cells]).T))
        # Points that fill a length evenly have a third of the square of its half as their variance.
        across, along = (np.sqrt(3 * variances.clip(0)) * (directions[0] + 1j * directions[1])).tolist()
        if abs(along) <= MOST_STRETCH * abs(across):
            centre = complex(centres[cells].mean())
            yield WholeCard(
                centre, across, along, face=0, back=back, uncovered=1, agreement=1, in_view=min(size, 1)
            )
