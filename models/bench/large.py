"""The memory that the largest photos take, from the file to a verdict with its picture. Needs Linux."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import cv2

from ginsight.datasets.sample import sample_table
from ginsight.models.bench.photos import scored_picture
from ginsight.models.bench.row import Row
from ginsight.models.bench.server import megabytes
from ginsight.vision import Reader

BUDGET_MB = 1000
PHOTOS: tuple[tuple[str, tuple[int, int], list[int]], ...] = (
    ("48 MP", (8064, 6048), []),
    ("200 MP", (16320, 12240), []),
    ("progressive 200 MP", (16320, 12240), [cv2.IMWRITE_JPEG_PROGRESSIVE, 1]),
)


def measure() -> list[Row]:
    table, rows = cv2.cvtColor(sample_table((4032, 3024)), cv2.COLOR_RGB2BGR), []
    for name, size, options in PHOTOS:
        _, jpeg = cv2.imencode(".jpg", cv2.resize(table, size), options)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            peak = fresh.submit(_peak, jpeg.tobytes()).result()
        rows.append(Row(f"Peak memory for a {name} JPEG", peak, "Its budget", BUDGET_MB, "MB", target=1))
    return rows


def _peak(jpeg: bytes) -> float:
    scored_picture(Reader(), jpeg)
    return megabytes(os.getpid(), "VmHWM")
