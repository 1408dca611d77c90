"""The networks, run by onnxruntime."""

import os
import sys
from importlib.resources import files
from pathlib import Path

from ginsight.vision.backend.interface import Model
from ginsight.vision.photo_errors import PhotoError

MOST_THREADS = 4
"""These networks are too small to gain from more."""

_WINDOWS_ADVICE = "Install Microsoft's Visual C++ Redistributable, and start Ginsight again."


def _usual_threads() -> int:
    """Threads wait for one another by spinning, so beside other work one is several times quicker than two."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return min(MOST_THREADS, int(wanted) if wanted.isdecimal() and int(wanted) else os.cpu_count() or 1)


def load(name: str, folder: Path | None, threads: int | None) -> Model:
    # onnxruntime reports its use to its maker unless told not to before it loads; on Windows, also after.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        advice = _WINDOWS_ADVICE if sys.platform == "win32" else "Install Ginsight again."
        message = f"Photos cannot be read, because ONNX Runtime does not load ({error}). {advice}"
        raise PhotoError("no_runtime", message) from error

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or _usual_threads()
    # Threads that spin between runs take the cores from decoding and from the server.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Every photo has a shape of its own, and a plan kept for each would grow without end.
    options.enable_mem_pattern = False
    weights = (folder or files("ginsight.models")).joinpath(f"{name}.onnx").read_bytes()
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return lambda batch: session.run(None, {"pixels": batch})[0]
