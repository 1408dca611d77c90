"""The table's plane, from how the indices' size and slant change across the photo.

All of a deck's indices are the same size, so the view from overhead is the one that makes them so.
Points are complex numbers here: x + iy.
"""

from dataclasses import dataclass

import numpy as np

from ginsight.vision import geometry
from ginsight.vision.crops import Floats

# How well the classifier measures an index, in spans: its length, and the direction across it.
LENGTH_ERROR, SLANT_ERROR = 0.05, 0.1
PRIOR_SPREAD = np.array([np.inf, 0.5, 0.5, 0.35, 0.35])
"""How far each parameter is expected from an overhead view. Keeps the fit sane on two or three indices."""
AS_COMPLEX = np.array([1, 1j])
HORIZON = 0.1
"""Nothing is taken to be more than ten times as far away as the middle of the cards."""
OTHER_SIZE, SIZE_WEIGHT = 0.5, 1.5
"""The log ratio beyond which two indices are not of one size, and the power of its size by which each counts."""
ROUNDS, ROUGH_ROUNDS = 7, 2
"""Of the fit. The rough ones trust the indices of usual size, and the rest trust those that fit."""
OUTLIER = 8
"""The squared error, in usual errors, at which an index has a quarter of its weight left."""
MOST_STEP, MOST_STRETCH = 0.3, 0.6
"""Limits on a parameter's change in one round, and on the stretch, where this means about 75 degrees of tilt."""


def as_pairs(points: Floats) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


@dataclass(frozen=True)
class Plane:
    """Maps the photo to the table, whose unit is one span."""

    centre: complex
    radius: float
    parameters: Floats
    """Log scale, stretch (two), and the horizon (two). No turn, so near and left stay near and left."""

    def flatten(self, points: Floats) -> Floats:
        return _flatten((points - self.centre) / self.radius, self.parameters[:, None])

    def restore(self, points: Floats) -> Floats:
        scale, stretch, horizon = _unpack(self.parameters)
        plain = (points - stretch * points.conj()) / (scale * (1 - abs(stretch) ** 2))
        result: Floats = (
            plain / np.maximum(1 - (horizon.conj() * plain).real, HORIZON) * self.radius + self.centre
        )
        return result

    def homography(self, corner: Floats, zoom: float) -> Floats:
        """To the photo, from a picture of the table that begins at `corner` and has `zoom` pixels to a span."""
        square = np.array([0, 1, 1 + 1j, 1j])
        return geometry.homography((as_pairs(square) - corner) * zoom, as_pairs(self.restore(square)))

    @property
    def tilt(self) -> float:
        """Degrees from overhead at the middle of the cards."""
        stretch = min(float(abs(_unpack(self.parameters)[1])), 0.99)
        return float(np.degrees(np.arccos((1 - stretch) / (1 + stretch))))


def _unpack(parameters: Floats) -> tuple[Floats, Floats, Floats]:
    return np.exp(parameters[0]), parameters[1] + 1j * parameters[2], parameters[3] + 1j * parameters[4]


def _flatten(points: Floats, parameters: Floats) -> Floats:
    scale, stretch, horizon = _unpack(parameters)
    plain = points / np.maximum(1 + (horizon.conj() * points).real, HORIZON)
    result: Floats = scale * (plain + stretch * plain.conj())
    return result


def _usual_size(spans: Floats, weights: Floats) -> Floats:
    """Which indices are about the size of most. Larger ones count for more: a screen can show twenty small cards."""
    alike = abs(np.log(spans[:, None] / spans)) < OTHER_SIZE
    result: Floats = alike[(alike @ (weights * spans**SIZE_WEIGHT)).argmax()]
    return result


def fit_plane(points: Floats, weights: Floats, handedness: int, long_side: int) -> Plane:
    """`points` are each index's three; `handedness` is -1 in a mirrored photo."""
    spans = abs(points[:, 1] - points[:, 0])
    usual = _usual_size(spans, weights)
    centre, radius = complex(np.average(points[usual, 0], weights=weights[usual])), long_side / 2
    normalised = (points - centre) / radius
    parameters = np.array([np.log(radius / np.median(spans[usual])), 0, 0, 0, 0])
    step = 1e-5
    for round_number in range(ROUNDS):
        trials = np.column_stack([parameters, parameters[:, None] + step * np.eye(len(parameters))])
        rank, suit, right = _flatten(normalised[..., None], trials).transpose(1, 0, 2)
        slant = np.log((right - rank) / (suit - rank) * 1j * handedness) / SLANT_ERROR
        errors = np.stack([np.log(abs(suit - rank)) / LENGTH_ERROR, slant.real, slant.imag], axis=1)
        trust = weights * (
            usual
            if round_number < ROUGH_ROUNDS
            else 1 / (1 + (errors[..., 0] ** 2).sum(axis=1) / OUTLIER) ** 2
        )
        slopes = (errors[..., 1:] - errors[..., :1]) / step
        normal = np.einsum("i,iep,ieq->pq", trust, slopes, slopes) + np.diag(PRIOR_SPREAD**-2 + 1e-9)
        pull = np.einsum("i,iep,ie->p", trust, slopes, errors[..., 0]) + parameters * PRIOR_SPREAD**-2
        parameters = parameters - np.linalg.solve(normal, pull).clip(-MOST_STEP, MOST_STEP)
        parameters[1:3] = parameters[1:3].clip(-MOST_STRETCH, MOST_STRETCH)
    return Plane(centre, radius, parameters)
