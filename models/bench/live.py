"""The live view's work on each 1080p frame, and its memory over an hour of video. Needs Linux."""

import multiprocessing
import os
import tempfile
import time
import timeit
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from ginsight.api.folder import Store
from ginsight.api.live.cameras import Setup
from ginsight.api.routes.services import Services
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import table_photo, table_view
from ginsight.datasets.videos.evening import Evening
from ginsight.datasets.videos.script import RATE
from ginsight.models.bench.photos import THREADS, YARDSTICK, stock_yolo, twelve_megapixels
from ginsight.models.bench.row import Row
from ginsight.models.bench.server import megabytes
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Reader, open_photo
from ginsight.vision.tracking import thumbnail

MINUTES = 60
HANDS = 6
"""Two filmed hands in turn, evenly spaced. Between them the scene stands still, as the page finds it twice a second."""
IDLE_SECONDS = 0.5
QUALITY = 85
"""The page's."""
FRAME_BUDGET_MS = 1000 / 4
OF_YOLO, YOLO_ROUNDS = 1 / 3, 9
FLAT = 1.05
"""The most that memory may grow, as a ratio, once both hands have been seen."""


def measure(hands: int = HANDS) -> list[Row]:
    """With 276 `hands`, every frame of the hour is a changed one."""
    frames = [jpeg_bytes(frame, QUALITY) for frame in Evening(plain_art(), seed=0, hands=2).frames()]
    halves = frames[: len(frames) // 2], frames[len(frames) // 2 :]
    yolo = _yolo_milliseconds()
    # A fresh process, so that the memory is the watching's alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_watch, halves, hands, yolo).result()


def _yolo_milliseconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        path, photo = Path(folder, "table.jpg"), table_photo(table_view(plain_art(), 0), 0)
        path.write_bytes(twelve_megapixels(photo))
        predict = stock_yolo(path)
        return 1000 * median(timeit.repeat(predict, number=1, repeat=YOLO_ROUNDS + 1)[1:])


def _timed(frames: Sequence[bytes], start: float, end: float) -> Iterator[tuple[bytes, float]]:
    yield from ((frame, start + number / RATE) for number, frame in enumerate(frames))
    now = start + len(frames) / RATE
    while now < end:
        yield frames[-1], now
        now += IDLE_SECONDS


def _watch(filmed: Sequence[Sequence[bytes]], hands: int, yolo: float) -> list[Row]:
    setup, span = Setup("bench", None, STANDARD, "", auto_save=False), MINUTES * 60 / hands
    changed, full, unchanged, memory = (list[float]() for _ in range(4))
    calls = 0
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Services(Store(Path(data)), lambda: Reader(threads=THREADS))) as served,
    ):
        reader = served.reader()
        for hand in range(hands):
            for frame, now in _timed(filmed[hand % len(filmed)], hand * span, (hand + 1) * span):
                began = time.perf_counter()
                photo = open_photo(frame, first_decode=thumbnail.LONG_SIDE)
                sight, call = served.cameras.see(reader, setup, photo, now)
                took = (time.perf_counter() - began) * 1000
                (changed if sight.changed else unchanged).append(took)
                if sight.changed and len(sight.cards) + len(sight.remembered) >= 20:
                    full.append(took)
                calls += call is not None
            memory.append(megabytes(os.getpid(), "VmRSS"))
    if calls != hands:
        raise RuntimeError(f"{calls} hands were called, of {hands}.")
    budget = "4 frames a second", FRAME_BUDGET_MS, "ms", 1
    early = f"After {round(len(filmed) * span / 60, 1):g} minutes"
    return [
        Row("A live 1080p frame that has changed, decoding included", mean(changed), *budget),
        Row("The same with 20 or more cards on the table", mean(full), YARDSTICK, yolo, "ms", OF_YOLO),
        Row("An unchanged live frame", mean(unchanged), "A changed one", mean(changed), "ms"),
        Row(
            f"Memory after {MINUTES} minutes of video", memory[-1], early, memory[len(filmed) - 1], "MB", FLAT
        ),
    ]
