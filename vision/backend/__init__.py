"""Pixels, picture files and inference: the only part of `vision/` that depends on where it runs."""

import sys

from ginsight.vision.backend.interface import Codec, Imaging, Inference

IN_BROWSER = sys.platform == "emscripten"

imaging: Imaging
codec: Codec
inference: Inference

if IN_BROWSER:
    from ginsight.vision.backend import browser

    imaging = codec = inference = browser
else:
    from ginsight.vision.backend import onnx, opencv, pillow

    imaging, codec, inference = opencv, pillow, onnx
