"""Batches for the classifier: indices cut as carelessly as the detector would, and things that are none."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, pick
from ginsight.datasets.labels import spans
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training import corpus
from ginsight.models.training.mining import GONE, alarms_of, frames_an_index
from ginsight.models.training.sampling import recoloured, shuffled_batches
from ginsight.vision import crops

BATCH = 128
UNKNOWN = -1
# Labels in a row: glyph, suit, ink, covered, mirrored, right corner; then six offsets and their six weights.
CLASSES = 6
# Shares of the rank that show. From the first on it is named; under the second it counts as covered, and over the
# third as clear. What falls between is not taught.
LEGIBLE, COVERED, CLEAR = 0.45, 0.86, 0.94
SUIT_GONE, SUIT_LEGIBLE = 0.2, 0.4

Example = tuple[Pixels, Floats]
NO_INDEX = np.array([crops.NOT_AN_INDEX, *[UNKNOWN] * 5, *[0] * 12], np.float32)


def _cover(crop: Pixels, rng: Rng) -> tuple[float, float]:
    """Lay an edge of paper or a thumb over one side; returns the shares left of the rank and the suit."""
    side, hidden, slope = pick(rng, (-1, 1, 1)), rng.uniform(0.12, 0.55), rng.normal(0, 0.08)
    # The ink's own width, since a third of a J and of a 10 are far apart.
    band = crop[13:27, 10:30].min(axis=2).min(axis=0)
    columns = np.flatnonzero(band < (int(band.min()) + int(crop[13:27, 10:30].min(axis=2).max())) / 2)
    left, right = (columns[0] + 9.5, columns[-1] + 10.5) if len(columns) > 4 else (14, 25)
    edge = right - hidden * (right - left) if side > 0 else left + hidden * (right - left)
    bottom = 29 if rng.random() < 0.3 else 56
    outline = np.array(
        [
            [edge - 20 * slope, 0],
            [edge + (bottom - 20) * slope, bottom],
            [20 + side * 40, bottom],
            [20 + side * 40, 0],
        ]
    )
    paper = crop[10:46, 10:30].reshape(-1, 3).max(axis=0)
    colour = paper * pick(
        rng, (0.97, 0.93, 0.93, rng.uniform(0.1, 0.9), np.array([0.9, 0.68, 0.58]) * rng.uniform(0.4, 1))
    )
    cv2.fillPoly(crop, [(outline * 16).astype(np.int32)], colour.tolist(), cv2.LINE_AA, 4)
    if rng.random() < 0.5:
        cv2.polylines(
            crop,
            [(outline[:2] * 16).astype(np.int32)],
            False,
            (paper * rng.uniform(0.5, 0.9)).tolist(),
            1,
            cv2.LINE_AA,
            4,
        )
    return 1 - hidden, 1.0 if bottom < 56 else 1 - hidden


def _index(pixels: Pixels, index: np.void, rng: Rng) -> Example:
    truth = index["points"]
    span = np.hypot(*(truth[1] - truth[0]))
    chance = rng.random(5)
    rank, suit = truth[:2] + rng.normal(0, span * (0.015 + 0.12 * chance[0] ** 2), (2, 2))
    joker = crops.GLYPHS[index["glyph"]] == "joker"
    # A star does not tell along which edge of its corner the card runs, so the detector may point anywhere between.
    astray = joker and chance[1] > 0.5
    if astray:
        down = complex(*(suit - rank)) * np.exp(complex(rng.normal(-0.1, 0.15), rng.normal(0, 0.7)))
        suit = rank + np.array([down.real, down.imag])
    points = crops.squared(rank, suit)
    if chance[1] < 0.3:  # as on a second look, with most of the slant taken out
        points[2] = rank + (truth[2] - truth[0]) + rng.normal(0, span * 0.07, 2)
    across = points[2] - rank
    points[2] = rank + across * rng.uniform(0.88, 1.14)
    (crop,) = crops.cut(pixels, points[None])
    offsets = (
        np.linalg.solve(np.stack([points[2] - rank, suit - rank], axis=1), (truth - rank).T).T - crops.UPRIGHT
    )
    offsets[2] -= offsets[0]
    rank_shown, suit_shown = index["shown"]
    if chance[2] < 0.14 and rank_shown > CLEAR:
        rank_shown, suit_shown = index["shown"] * _cover(crop, rng)
    if chance[3] < 0.15:
        # Down to sizes at which a spade cannot be told from a club, so that it learns to doubt there.
        shrink = max(rng.uniform(0.27, 0.8), 6 / span)
        crop = cv2.resize(
            cv2.resize(crop, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), crop.shape[1::-1]
        )
    if chance[4] < 0.07 and not joker:
        return crop[:, ::-1], np.array([*[UNKNOWN] * 4, 1, UNKNOWN, *[0] * 12], np.float32)
    suit_label = (
        index["suit"]
        if suit_shown > SUIT_LEGIBLE
        else crops.SUIT_HIDDEN
        if suit_shown < SUIT_GONE
        else UNKNOWN
    )
    covered = 1 if rank_shown < COVERED else 0 if rank_shown > CLEAR else UNKNOWN
    classes = [index["glyph"], UNKNOWN if joker else suit_label, index["ink"], covered, 0, index["right"]]
    classes[-1] = UNKNOWN if astray else classes[-1]
    # Points that a model found on a real photo are not exact enough to teach.
    return crop, np.array([*classes, *offsets.ravel().clip(-1.2, 1.2), *[index["square"]] * 6], np.float32)


def _distractors(scene: Scene, count: int, rng: Rng) -> Iterator[Floats]:
    """Points that frame no index: one upside down or sideways, its neighbourhood, and anywhere at all."""
    known = scene.indices[scene.indices["shown"][:, 0] > GONE]["points"]
    for _ in range(count if len(known) else 0):
        rank, suit = (complex(*point) for point in known[rng.integers(len(known)), :2])
        down, chance = suit - rank, rng.random()
        if chance < 0.15:
            rank, down = suit, -down
        elif chance < 0.3:
            down *= np.exp(1j * rng.uniform(1.0, 2 * np.pi - 1.0))
        else:
            rank += down * complex(*rng.normal(0, 2.5, 2))
            down *= np.exp(complex(rng.normal(0.1, 0.3), pick(rng, (0, np.pi, rng.uniform(0, 7)))))
        points = np.array([[rank.real, rank.imag], [(rank + down).real, (rank + down).imag]])
        if not frames_an_index(points, scene):
            yield points


def _examples(path: Path, rng: Rng) -> Iterator[Example]:
    scene = corpus.load(path)
    legible = scene.indices[(scene.indices["shown"][:, 0] > LEGIBLE) & (spans(scene.indices) > 7)]
    for index in [*legible] * (1 if len(legible) > 8 else 2):
        crop, labels = _index(scene.pixels, index, rng)
        yield recoloured(np.ascontiguousarray(crop), rng), labels
    wrong = list(_distractors(scene, 1 + len(legible) // 12, rng))
    for points in rng.permutation(alarms_of(path))[: 2 + len(legible) // 5]:
        wrong.append(points + rng.normal(0, 0.05 * np.hypot(*(points[1] - points[0])), (2, 2)))
    for rank, suit in wrong:
        yield recoloured(crops.cut(scene.pixels, crops.squared(rank, suit)[None])[0], rng), NO_INDEX


def batches(scenes: Sequence[Path], rng: Rng) -> Iterator[dict[str, Floats]]:
    for examples in shuffled_batches(lambda: _examples(pick(rng, scenes), rng), BATCH, 24 * BATCH, rng):
        yield {
            "img": np.stack([crop for crop, _ in examples]),
            "labels": np.stack([labels for _, labels in examples]),
        }
