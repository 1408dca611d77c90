"""A second reading, redrawn as from overhead, where every index has the best size and no far one is squashed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ginsight.vision.backend import imaging
from ginsight.vision.classifier import Index, name
from ginsight.vision.crops import Floats
from ginsight.vision.detector import MOST_INDICES, SAME_INDEX, detect
from ginsight.vision.evidence import clarity, realness
from ginsight.vision.geometry import mapped
from ginsight.vision.network import Network
from ginsight.vision.photo import Photo
from ginsight.vision.plane import AS_COMPLEX, Plane, as_pairs
from ginsight.vision.reading import Box
from ginsight.vision.search import REACH

SPAN = 17.0
"""Pixels, in the redrawn picture."""
FARTHEST = 80
"""In spans from the middle of the cards. Towards the horizon the table has no end, and the work must have one."""
DECISIVE = 6
"""The power of its clarity by which each of two looks counts: at 0.99 against 0.7 the first has nine tenths."""
SMALLEST = 10
"""The percentile of the indices' sizes for which the copy of the photo must be sharp enough."""


def _view(plane: Plane, indices: Sequence[Index], boxes: Sequence[Box]) -> tuple[Floats, tuple[int, int]]:
    """The map from the redrawn picture to the photo, and that picture's size."""
    ranks = np.array([index.points[0] for index in indices if realness(index) > 0.5]) @ AS_COMPLEX
    middles = np.array(boxes, float).reshape(-1, 2, 2).mean(axis=1) @ AS_COMPLEX
    known = as_pairs(plane.flatten(np.append(ranks, middles)))
    low = np.maximum(known.min(axis=0) - REACH, -FARTHEST)
    high = np.minimum(known.max(axis=0) + REACH, FARTHEST)
    width, height = ((high - low) * SPAN).clip(SPAN).astype(int).tolist()
    return plane.homography(low, SPAN), (width, height)


def _blended(one: Index, other: Index) -> Index:
    """The clearer look all but decides; two clear looks that differ make a doubt."""
    looks = sorted((one, other), key=clarity, reverse=True)
    weights = [clarity(look) ** DECISIVE for look in looks]
    return replace(
        looks[0],
        glyphs=np.average([look.glyphs for look in looks], axis=0, weights=weights),
        suits=np.average([look.suits for look in looks], axis=0, weights=weights),
    )


def _together(first: Sequence[Index], second: list[Index]) -> list[Index]:
    ranks = np.array([index.points[0] for index in second]).reshape(-1, 2)
    only_first = []
    for index in first:
        same = np.flatnonzero(np.linalg.norm(ranks - index.points[0], axis=1) < SAME_INDEX * index.span)
        for number in same:
            second[number] = _blended(second[number], index)
        only_first += [] if len(same) else [index]
    return (second + only_first)[:MOST_INDICES]


def from_overhead(
    detector: Network,
    classifier: Network,
    photo: Photo,
    plane: Plane,
    first: Sequence[Index],
    also: Sequence[Box] = (),
) -> list[Index]:
    """The indices so found, together with those of the `first` reading. The view takes in the boxes in `also`."""
    matrix, size = _view(plane, first, also)
    smallest = np.percentile([index.span for index in first if realness(index) > 0.5], SMALLEST)
    source = photo.about(round(max(photo.width, photo.height) * SPAN / smallest))
    to_source = np.diag([source.shape[1] / photo.width, source.shape[0] / photo.height, 1])
    redrawn = imaging.warped(source, to_source @ matrix, size, cubic=True)
    second = [
        replace(index, points=mapped(matrix, index.points))
        for index in name(classifier, Photo.from_pixels(redrawn), detect(detector, redrawn))
    ]
    return _together(first, second)
