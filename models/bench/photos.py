"""A 12 MP photo of twenty cards: to a reading, and to a verdict with its picture."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from ginsight.api.picture.files import annotate
from ginsight.api.referee import Case, judge
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.sample import sample_table
from ginsight.models.bench.row import Row
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Reader, open_photo

ROUNDS = 15
THREADS = 2


def _medians(jobs: list[Callable[[], object]]) -> list[float]:
    """Milliseconds. The jobs take turns, so that a busy moment costs them all alike."""
    times = np.zeros((ROUNDS + 2, len(jobs)))
    for row in times:
        for number, job in enumerate(jobs):
            time.sleep(0.05)  # lets the last job's threads stop spinning
            started = time.perf_counter()
            job()
            row[number] = time.perf_counter() - started
    return [1000 * statistics.median(column) for column in times[2:].T]


def _stock_yolo(path: Path) -> Callable[[], object]:
    from ginsight.models.training.networks import keep_ultralytics_offline

    keep_ultralytics_offline()
    import torch
    from ultralytics import YOLO
    from ultralytics.nn.tasks import DetectionModel

    model = YOLO("yolo11n.yaml")
    model.model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)

    def predict() -> object:
        torch.set_num_threads(THREADS)
        return model.predict(path, imgsz=1280, device="cpu", verbose=False)

    return predict


def scored_picture(reader: Reader, jpeg: bytes) -> list[bytes]:
    photo = open_photo(jpeg)
    verdict = judge(Case((reader.read(photo),), STANDARD))
    if verdict.breakdown is None:
        raise RuntimeError("The sample table was not read, so measuring it would mean nothing.")
    return annotate([photo], verdict)


def measure() -> list[Row]:
    reader = Reader(threads=THREADS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.jpg")
        path.write_bytes(jpeg_bytes(sample_table((4032, 3024)), 92))

        reading, yolo, whole, decoding = _medians(
            [
                lambda: reader.read(open_photo(path.read_bytes())),
                _stock_yolo(path),
                lambda: scored_picture(reader, path.read_bytes()),
                lambda: cv2.imread(str(path)),
            ]
        )
    return [
        Row(
            "A 12 MP JPEG of 20 cards to a reading",
            reading,
            "Stock 52-class YOLO11n at 1280 px",
            yolo,
            "ms",
            1 / 3,
        ),
        Row(
            "The same to a verdict with its picture",
            whole,
            "Decoding it at full size with OpenCV",
            decoding,
            "ms",
            3,
        ),
    ]
