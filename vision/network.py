"""Running a set of ONNX weights."""

import os
from importlib.resources import files
from pathlib import Path

from ginsight.vision.crops import Floats
from ginsight.vision.photo import Pixels

MOST_THREADS = 4
"""These networks are too small to gain from more."""


class Network:
    def __init__(self, name: str, folder: Path | None = None, threads: int | None = None) -> None:
        # onnxruntime reports its use to its maker unless told not to before it loads; on Windows, also after.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(MOST_THREADS, os.cpu_count() or 1)
        # Threads that spin between runs take the cores from decoding and from the server.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Every photo has a shape of its own, and a plan kept for each would grow without end.
        options.enable_mem_pattern = False
        weights = (folder or files("ginsight.models")).joinpath(f"{name}.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def __call__(self, batch: Pixels) -> Floats:
        answers: Floats = self._session.run(None, {"pixels": batch})[0]
        return answers
