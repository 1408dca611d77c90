"""The detector's own false alarms, kept beside each scene for the classifier to learn to refuse."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ginsight.datasets.arrays import Floats, Rng, log_uniform, resized
from ginsight.datasets.labels import GLYPHS
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training import corpus
from ginsight.models.training.progress import reported
from ginsight.vision.detector import detect
from ginsight.vision.network import Network

ZOOMS = (0.3, 1.8)
"""Wide, since pips pass for indices from afar and the details of a court picture from close by."""
WINDOW = 416
GONE = 0.25
"""A rank of which less than this share shows is no index."""


def frames_an_index(points: Floats, scene: Scene) -> bool:
    """Whether a rank and suit lie near enough to a labelled index's to be taken for it."""
    indices = scene.indices[scene.indices["shown"][:, 0] > GONE]
    known, joker = indices["points"], indices["glyph"] == GLYPHS.index("joker")
    errors = (
        np.linalg.norm(known[:, :2] - points, axis=2)
        / np.linalg.norm(known[:, 1] - known[:, 0], axis=1)[:, None]
    )
    # A joker's star is the same any way up.
    return bool(((errors[:, 0] < 0.55) & ((errors[:, 1] < 0.8) | joker)).any())


def alarms_of(path: Path) -> Floats:
    """Rank and suit of each false alarm found in this scene so far."""
    found = [
        np.fromfile(file, np.float32)
        for number in range(4)
        if (file := path.with_suffix(f".alarms{number}")).exists()
    ]
    return np.concatenate([np.zeros(0, np.float32), *found]).reshape(-1, 2, 2)


def _false_alarms(detector: Network, scene: Scene, rng: Rng) -> Floats:
    height, width = scene.pixels.shape[:2]
    zoom = log_uniform(rng, *ZOOMS)
    pixels = resized(scene.pixels, width * zoom, height * zoom)
    left, top = (int(rng.integers(max(1, side - WINDOW))) for side in pixels.shape[1::-1])
    found = (
        detect(detector, pixels[top : top + WINDOW, left : left + WINDOW]).points + np.array([left, top])
    ) / zoom
    return np.array([points for points in found if not frames_an_index(points, scene)], np.float32)


def mine(scenes: Sequence[Path], weights: Path, round_number: int, seed: int) -> None:
    detector = Network("detector", weights, threads=1)
    for path in reported(scenes, "false alarms"):
        if not (target := path.with_suffix(f".alarms{round_number}")).exists():
            rng = np.random.default_rng([seed, round_number, int(path.stem)])
            target.write_bytes(_false_alarms(detector, corpus.load(path), rng).tobytes())
