"""Cover part of every rank in a photo, as the next card of a tight fan does, and read it again."""

from collections.abc import Sequence

import cv2
import numpy as np

from ginsight.datasets.real.labelled import Labelled
from ginsight.models.evaluation.photos import photo_of
from ginsight.models.evaluation.tally import Result
from ginsight.vision import Photo, Reader, crops
from ginsight.vision.classifier import Index
from ginsight.vision.photo import Pixels

RANK_ROWS = (-0.62, 0.58)
"""In spans above and below the centre of the rank."""


def _ink_edges(index: Index) -> tuple[float, float]:
    """The rank's left and right edge, in spans from its centre."""
    band = index.crop[11:29, 10:30].min(axis=2)
    columns = (
        np.flatnonzero(band.min(axis=0) < (int(band.min()) + int(band.max())) / 2) + 10 - crops.RANK_AT[0]
    )
    return (
        ((columns[0] - 0.5) / crops.SPAN, (columns[-1] + 0.5) / crops.SPAN) if len(columns) else (-0.3, 0.3)
    )


def with_ranks_covered(pixels: Pixels, indices: Sequence[Index], share: float, from_left: bool) -> Pixels:
    """The cover is the card's own paper with no edge or shadow, which leaves the least to notice."""
    pixels = pixels.copy()
    for index in indices:
        left, right = _ink_edges(index)
        hidden = share * (right - left)
        start, end = (left - 0.08, left + hidden) if from_left else (right - hidden, right + 0.08)
        rank, suit, across = index.points
        patch = np.array(
            [(start, RANK_ROWS[0]), (end, RANK_ROWS[0]), (end, RANK_ROWS[1]), (start, RANK_ROWS[1])]
        )
        outline = rank + patch @ np.array([across - rank, suit - rank])
        paper = np.percentile(index.crop[8:32, 10:30].reshape(-1, 3), 80, axis=0)
        cv2.fillPoly(pixels, [(outline * 16).astype(np.int32)], paper.tolist(), cv2.LINE_AA, 4)
    return pixels


def read_covered(reader: Reader, labels: Sequence[Labelled], share: float, from_left: bool) -> list[Result]:
    results = []
    for label in labels:
        photo = photo_of(label)
        indices = [index for index in reader._indices.read(photo) if index.real > 0.5]
        pixels = with_ranks_covered(photo.pixels(max(photo.width, photo.height)), indices, share, from_left)
        results.append(Result(label, reader.read(Photo.from_pixels(pixels))))
    return results
