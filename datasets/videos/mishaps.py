"""What befalls the camera during a hand: it is covered, swung away, nudged or held in a hand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ginsight.datasets.arrays import Rng, pick
from ginsight.datasets.videos.script import RATE, Moment, Pose

COVERED, HALF_COVERED = 4 * RATE, 6
"""Frames."""
NUDGE, NUDGE_TURN = 0.02, np.radians(1.5)
"""At most, in widths of the frame and in radians."""
SWAY, SWAY_TURN = 0.012, np.radians(1.2)


def covered(moments: Sequence[Moment], at: int, rng: Rng) -> list[Moment]:
    """The players wait while the picture is covered, and then uncovered one half before the other."""
    half = pick(rng, ((0, 0.5), (0.5, 1)))
    stages = [(0.0, 1.0)] * COVERED + [half] * HALF_COVERED
    return [*moments[:at], *(replace(moments[at], cover=each) for each in stages), *moments[at:]]


def panned(moments: Sequence[Moment], at: int, rng: Rng) -> list[Moment]:
    """The players wait while the camera is swung right off the table, and aimed at it again."""
    way, steps = pick(rng, (1, -1, 0.6j, -0.6j)), int(rng.integers(2, 3 * RATE))
    out = [Pose(1.1 * way * step / steps) for step in range(1, steps + 1)]
    poses = [*out, *[out[-1]] * RATE, *out[::-1]]
    return [*moments[:at], *(replace(moments[at], pose=each) for each in poses), *moments[at:]]


def nudged(moments: Sequence[Moment], at: int, rng: Rng) -> list[Moment]:
    """From then on, the camera points a little elsewhere."""
    pose = Pose(complex(*rng.uniform(-NUDGE, NUDGE, 2)), rng.uniform(-NUDGE_TURN, NUDGE_TURN))
    return [*moments[:at], *(replace(each, aim=pose) for each in moments[at:])]


def hand_held(moments: Sequence[Moment], rng: Rng) -> list[Moment]:
    """It sways on three axes, each to and fro in two to eight seconds."""
    periods, phases = rng.uniform(2 * RATE, 8 * RATE, 3), rng.uniform(0, 2 * np.pi, 3)
    sways = np.sin(2 * np.pi * np.arange(len(moments))[:, None] / periods + phases)
    return [
        replace(moment, aim=Pose(SWAY * complex(x, y), SWAY_TURN * turn))
        for moment, (x, y, turn) in zip(moments, sways, strict=True)
    ]
