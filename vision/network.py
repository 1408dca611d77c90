"""Running a set of ONNX weights."""

from pathlib import Path

from ginsight.vision.backend import inference
from ginsight.vision.crops import Floats
from ginsight.vision.photo import Pixels


class Network:
    def __init__(self, name: str, folder: Path | None = None, threads: int | None = None) -> None:
        self._model = inference.load(name, folder, threads)

    def __call__(self, batch: Pixels) -> Floats:
        return self._model(batch)
