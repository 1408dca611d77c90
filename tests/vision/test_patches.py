"""Backs that are found by their cells alone."""

import numpy as np
import pytest

from ginsight.vision.patches import patches_of_back


def patches(rows, columns, back=0.9):
    cells = np.full((40, 40), 0.1)
    cells[10 : 10 + rows, 20 : 20 + columns] = back
    return list(patches_of_back(cells))


def test_a_patch_of_a_cards_size_has_a_cards_outline():
    (patch,) = patches(7, 5)
    corners = sorted((point.real, point.imag) for point in patch.outline.round())
    assert np.allclose(corners, [(160, 80), (160, 136), (200, 80), (200, 136)], atol=2)


@pytest.mark.parametrize(
    "patch", [(3, 3), (10, 10), (2, 16), (1, 20), (7, 5, 0.5)], ids=["chip", "mat", "pen", "line", "faint"]
)
def test_other_patches_are_no_back(patch):
    assert patches(*patch) == []
