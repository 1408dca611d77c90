"""What the models' batches share: mixing examples of many scenes, and changing their colours."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import cv2
import numpy as np

from ginsight.datasets.arrays import Pixels, Rng

T = TypeVar("T")
LUMA = np.array([[0.299, 0.587, 0.114]] * 3)
GREY_SHARE = 0.1


def shuffled_batches(
    more: Callable[[], Iterable[T]], size: int, pool_size: int, rng: Rng
) -> Iterator[list[T]]:
    """Decoding a scene costs more than an example does, so each gives many, which wait in a pool."""
    pool: list[T] = []
    while True:
        while len(pool) < pool_size:
            pool.extend(more())
        yield [pool.pop(place) for place in np.sort(rng.choice(len(pool), size, replace=False))[::-1]]


def recoloured(pixels: Pixels, rng: Rng, level: bool = False) -> Pixels:
    """Change saturation, tint and exposure; `level` first brightens a dim picture as the reader would."""
    grey, saturation, exposure, *tint = rng.random(6)
    gains = (0.85 + 0.3 * np.array(tint)) * (
        0.7 + 0.5 * exposure if exposure < 0.93 else exposure * 14 - 11.9
    )
    if level:
        gains *= min(4, 215 / (1 + int(pixels[::8, ::8].max())))
    if grey < GREY_SHARE:
        return cv2.transform(pixels, LUMA * gains.mean())
    return cv2.transform(pixels, gains[:, None] * (LUMA + (0.5 + 0.8 * saturation) * (np.eye(3) - LUMA)))
