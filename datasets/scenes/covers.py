"""Paper over one side of a rank. In flat light, the edge of the card that covers a rank does not show."""

import cv2
import numpy as np

from ginsight.datasets.arrays import Rng, pick, project
from ginsight.datasets.labels import GLYPHS
from ginsight.datasets.scenes.drawing import Scene

COVERED_SHARE = 0.4
"""Of the indices that show whole."""
HIDDEN = 0.15, 0.48
"""The least and the most of a rank's width."""
SAMPLES = 20
"""Across and down the square of one span round a rank."""


def cover_some_ranks(scene: Scene, rng: Rng) -> None:
    clear = (scene.indices["shown"].min(axis=1) == 1) & (scene.indices["glyph"] != GLYPHS.index("joker"))
    steps = np.linspace(-0.5, 0.5, SAMPLES)
    for number in np.flatnonzero(clear & (rng.random(len(clear)) < COVERED_SHARE)):
        rank, suit, right = scene.indices["points"][number]
        from_spans = np.vstack([np.column_stack([right - rank, suit - rank, rank]), (0, 0, 1)])
        spots = project(from_spans, np.stack(np.meshgrid(steps, 0.8 * steps), axis=-1)).astype(np.float32)
        square = cv2.remap(scene.pixels, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR)
        darkest = square.min(axis=(0, 2))
        inked = steps[darkest < (int(darkest.min()) + int(darkest.max())) / 2]
        if len(inked) < SAMPLES / 4:
            continue
        hidden, side, slope = rng.uniform(*HIDDEN), pick(rng, (-1, 1, 1)), rng.normal(0, 0.04)
        edge = inked[::side][-1] + side * 0.5 / SAMPLES
        start, end = edge - side * hidden * (np.ptp(inked) + 1 / SAMPLES), edge + side * 0.1
        bottom = rng.uniform(0.5, 0.62)
        patch = np.array([(start + slope, -0.65), (end, -0.65), (end, bottom), (start - slope, bottom)])
        paper = np.percentile(square.reshape(-1, 3), 85, axis=0).tolist()
        cv2.fillPoly(
            scene.pixels, [(project(from_spans, patch) * 16).astype(np.int32)], paper, cv2.LINE_AA, 4
        )
        scene.indices["shown"][number, 0] = 1 - hidden
