import numpy as np
import pytest

from ginsight.datasets.arrays import project
from ginsight.datasets.scenes.drawing import view
from ginsight.vision.plane import fit_plane

SPAN = 0.16


@pytest.mark.parametrize("degrees", [0, 30, 55])
@pytest.mark.parametrize("handedness", [1, -1])
def test_the_plane_undoes_the_view_despite_a_screen_of_small_cards(degrees, handedness):
    rng = np.random.default_rng(degrees)
    ranks = rng.uniform(-3, 3, 40) + 1j * rng.uniform(-2, 2, 40)
    downs = SPAN * np.exp(1j * rng.uniform(0, 7, 40)) * np.repeat([1, 0.25], 20)
    table = np.stack([ranks, ranks + downs, ranks - 1j * handedness * downs], axis=1)
    seen = project(view((1600, 1200), 150, np.radians(degrees)), np.stack([table.real, table.imag], -1)) @ [
        1,
        1j,
    ]
    plane = fit_plane(seen, np.ones(40), handedness, 1600)
    flat = plane.flatten(seen[:, 0])
    assert abs(flat[:, None] - flat) * SPAN == pytest.approx(abs(ranks[:, None] - ranks), abs=0.15)
    assert plane.restore(flat) == pytest.approx(seen[:, 0])
    assert plane.tilt == pytest.approx(degrees, abs=4)
