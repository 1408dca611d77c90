"""Perspective maps and convex outlines."""

from collections.abc import Iterator, Sequence

import numpy as np

from ginsight.vision.crops import Floats
from ginsight.vision.reading import Box, Point


def mapped(matrix: Floats, points: Floats) -> Floats:
    """Send pairs of any shape (..., 2) through a homography."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    result: Floats = moved[..., :2] / np.where(moved[..., 2:] == 0, 1e-9, moved[..., 2:])
    return result


def box_round(points: Floats, width: int, height: int) -> Box:
    """The box round these pairs, as far as it lies within a picture of this size."""
    xs, ys = points.T.tolist()
    left, right = (round(min(max(x, 0), width)) for x in (min(xs), max(xs)))
    top, bottom = (round(min(max(y, 0), height)) for y in (min(ys), max(ys)))
    return left, top, right, bottom


def _centring(points: Floats) -> Floats:
    """The map that puts points round the origin, about one unit from it."""
    middle = points.mean(axis=0)
    spread = max(float(abs(points - middle).mean()), 1e-9)
    result: Floats = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, spread]]) / spread
    return result


def homography(sources: Floats, targets: Floats) -> Floats:
    """The perspective map that best takes four or more points to their targets."""
    # Centred, the middle of the points cannot lie on the horizon, so the last entry may be fixed at one.
    first, second = _centring(sources), _centring(targets)
    (x, y), (u, v) = mapped(first, sources).T, mapped(second, targets).T
    one, zero = np.ones_like(x), np.zeros_like(x)
    across = np.column_stack([x, y, one, zero, zero, zero, -u * x, -u * y])
    down = np.column_stack([zero, zero, zero, x, y, one, -v * x, -v * y])
    entries = np.linalg.lstsq(np.vstack([across, down]), np.concatenate([u, v]))[0]
    result: Floats = np.linalg.inv(second) @ np.append(entries, 1).reshape(3, 3) @ first
    return result


def _sides(corners: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return zip(corners, [*corners[1:], *corners[:1]], strict=True)


def _beside(start: complex, end: complex, point: complex) -> float:
    """The point's distance from a side, times the side's length. Its sign tells on which hand it lies."""
    return ((end - start).conjugate() * (point - start)).imag


def depth_within(outline: Sequence[Point], point: Point) -> float:
    """How far a point is from the nearest side of a convex outline. It is negative outside."""
    distances = [
        _beside(start, end, complex(*point)) / max(abs(end - start), 1e-9)
        for start, end in _sides([complex(*corner) for corner in outline])
    ]
    return max(min(distances), -max(distances))


def common_area(first: Sequence[complex], second: Sequence[complex]) -> float:
    """Of two convex outlines, whose corners both come in the order of rising angle."""
    for start, end in _sides(second):
        kept = []
        for here, there in _sides(first):
            depth, next_depth = _beside(start, end, here), _beside(start, end, there)
            if depth >= 0:
                kept.append(here)
            if depth * next_depth < 0:
                kept.append(here + (there - here) * depth / (depth - next_depth))
        first = kept
    return sum(_beside(0, here, there) for here, there in _sides(first)) / 2
