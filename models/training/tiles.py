"""Batches for the detector: small tiles of scenes, at any angle, size and handedness."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, log_uniform, pick
from ginsight.datasets.labels import moved, spans
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training import corpus
from ginsight.models.training.sampling import recoloured, shuffled_batches

TILE = 128
BATCH = 24
TILES_PER_SCENE = 8
SPANS = (8.5, 40.0)
"""The sizes of index to find, in pixels from rank to suit."""
BOX = 1.5
"""The side of an index's box in spans. Square whatever the angle, since only the keypoints are used."""
LEAST_SHOWN = 0.5

Tile = tuple[Pixels, Floats]


def _tiles(scene: Scene, rng: Rng) -> Iterator[Tile]:
    indices = scene.indices[scene.indices["shown"][:, 0] >= LEAST_SHOWN]
    native = float(np.median(spans(indices))) if len(indices) else 20.0
    half = cv2.resize(scene.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    for _ in range(min(TILES_PER_SCENE, 2 + len(indices))):
        zoom = min(log_uniform(rng, *SPANS) / native, log_uniform(rng, 1, 1.7))
        if len(indices) and rng.random() < 0.8:
            centre = (
                indices["points"][rng.integers(len(indices)), 0] + rng.uniform(-0.36, 0.36, 2) * TILE / zoom
            )
        else:
            centre = rng.uniform(0.1, 0.9, 2) * scene.pixels.shape[1::-1]
        angle = rng.uniform(0, 2 * np.pi)
        linear = zoom * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        linear[:, 0] *= -1 if rng.random() < 0.3 else 1  # a mirrored photo must be found too
        matrix = np.vstack([np.column_stack([linear, TILE / 2 - linear @ centre]), [0, 0, 1]])
        source, warp = (
            (half, matrix @ [[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) if zoom < 0.6 else (scene.pixels, matrix)
        )
        tile = cv2.warpAffine(source, warp[:2], (TILE, TILE), borderValue=(pick(rng, (0, 114)),) * 3)
        points = moved(indices, matrix)["points"][:, :2] + 0.5
        inside = (abs(points[:, 0] - TILE / 2) < TILE / 2 - 1).all(axis=1)
        yield recoloured(tile, rng, level=rng.random() < 0.6), points[inside]


def batches(scenes: Sequence[Path], rng: Rng) -> Iterator[dict[str, Floats]]:
    """In the form that the Ultralytics pose loss takes."""
    for tiles in shuffled_batches(
        lambda: _tiles(corpus.load(pick(rng, scenes)), rng), BATCH, 30 * BATCH, rng
    ):
        points = np.concatenate([points for _, points in tiles]).astype(np.float32) / TILE
        side = np.maximum(BOX * np.linalg.norm(points[:, 1] - points[:, 0], axis=1, keepdims=True), 14 / TILE)
        yield {
            "img": np.stack([pixels for pixels, _ in tiles]),
            "batch_idx": np.repeat(np.arange(BATCH, dtype=np.float32), [len(points) for _, points in tiles]),
            "cls": np.zeros((len(points), 1), np.float32),
            "bboxes": np.hstack([points.mean(axis=1), side, side]),
            "keypoints": points,
        }
