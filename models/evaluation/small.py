"""Shrink photos until their indices are a few pixels tall, and read them again."""

from collections.abc import Sequence

import numpy as np

from ginsight.datasets.arrays import resized
from ginsight.datasets.real.labelled import Labelled
from ginsight.datasets.scenes.camera import recompressed
from ginsight.models.evaluation.photos import photo_of
from ginsight.models.evaluation.tally import Result
from ginsight.vision import Photo, Reader

SPANS_TALL = 1.9
"""From the top of a usual index's rank to the foot of its suit."""
QUALITY = 90


def read_small(reader: Reader, labels: Sequence[Labelled], heights: Sequence[int]) -> dict[int, list[Result]]:
    """For each height in pixels, the photos shrunk so that their middling index is that tall, where it was taller."""
    small: dict[int, list[Result]] = {height: [] for height in heights}
    for label in labels:
        photo = photo_of(label)
        spans = [index.span for index in reader._indices.read(photo) if index.real > 0.9]
        for height in heights if spans else ():
            scale = height / (SPANS_TALL * float(np.median(spans)))
            if scale < 1:
                source = photo.at_least(round(2 * scale * max(photo.width, photo.height)))
                pixels = recompressed(resized(source, photo.width * scale, photo.height * scale), QUALITY)
                small[height].append(Result(label, reader.read(Photo.from_pixels(pixels))))
    return small


def too_far(result: Result) -> bool:
    return any(hint.code == "too_far" for hint in result.reading.hints)
