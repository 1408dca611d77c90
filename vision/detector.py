"""Finding the corner indices in one picture, at the size it is given."""

from dataclasses import dataclass

import numpy as np

from ginsight.vision.backend import imaging
from ginsight.vision.crops import Floats
from ginsight.vision.network import Network
from ginsight.vision.photo import Pixels

STRIDE = 8
LEAST_SCORE = 0.06
"""Low, since the classifier is the better judge and cannot name what it is not shown."""
SAME_INDEX = 0.42
"""In spans between centres. Neighbours in the tightest fan are 0.6 apart, and their boxes overlap too much for IoU."""
MOST_INDICES = 400
"""Four decks spread out. The limit bounds the work on a picture tiled with cards."""
TILE, TILE_OVERLAP = 1152, 96
"""Pixels. Larger pictures are read in parts, which bounds memory; the overlap holds the largest index."""


@dataclass(frozen=True)
class Candidates:
    points: Floats
    """For each, the centre of the rank and of the suit."""
    scores: Floats

    @property
    def spans(self) -> Floats:
        result: Floats = np.linalg.norm(self.points[:, 1] - self.points[:, 0], axis=1)
        return result


def merged(*found: Candidates) -> Candidates:
    """One candidate for each index, best first: the best score, and the mean of the points that agree with it."""
    every = Candidates(
        np.concatenate([each.points for each in found]), np.concatenate([each.scores for each in found])
    )
    order = np.argsort(-every.scores)[: 12 * MOST_INDICES]
    ends, scores = (every.points[order] @ np.array([1, 1j])), every.scores[order]
    centres, downs = ends.mean(axis=1), ends[:, 1] - ends[:, 0]
    free, kept, best_scores = np.ones(len(order), bool), list[Floats](), list[float]()
    while free.any() and len(kept) < MOST_INDICES:
        best = free.argmax()
        span = abs(downs[best])
        near = free & (abs(centres - centres[best]) <= SAME_INDEX * span)
        agreeing = near & (abs(downs - downs[best]) <= 0.4 * span)
        weights = scores[agreeing] ** 2
        kept.append(weights @ ends[agreeing] / weights.sum())
        best_scores.append(scores[best])
        free &= ~near
    means = np.array(kept, complex).reshape(-1, 2)
    return Candidates(np.stack([means.real, means.imag], axis=-1), np.array(best_scores))


def levelled(pixels: Pixels) -> Pixels:
    """Brighten each colour until the lightest things, which the cards are among, are nearly white."""
    sample = pixels[::8, ::8].reshape(-1, 3)
    places = [int(len(sample) * share) for share in (0.985, 0.9997)]
    light, lightest = np.partition(sample, places, axis=0)[places].astype(np.float32)
    # A few far cards on a dark table are only among the very lightest, and must not be burnt out.
    white = np.maximum(light, 0.7 * lightest)
    return imaging.brightened(pixels, np.clip(215 / np.maximum(white, 0.5 * white.max() + 1), 1, 8))


def _starts(length: int) -> range:
    return range(0, max(1, length - TILE_OVERLAP), TILE - TILE_OVERLAP)


def detect(network: Network, pixels: Pixels) -> Candidates:
    pixels, found = levelled(pixels), []
    for top in _starts(pixels.shape[0]):
        for left in _starts(pixels.shape[1]):
            tile = pixels[top : top + TILE, left : left + TILE]
            tile = np.pad(tile, ((0, -tile.shape[0] % 16), (0, -tile.shape[1] % 16), (0, 0)))
            answers = network(tile[None])[0]
            rows, columns = np.nonzero(answers[0] > np.log(LEAST_SCORE / (1 - LEAST_SCORE)))
            cells = np.stack([columns * STRIDE + left, rows * STRIDE + top], axis=1) - 0.5
            points = answers[1:, rows, columns].T.reshape(-1, 2, 2) + cells[:, None]
            sized = np.linalg.norm(points[:, 1] - points[:, 0], axis=1) > 3
            found.append(Candidates(points[sized], 1 / (1 + np.exp(-answers[0, rows, columns][sized]))))
    return merged(*found)
