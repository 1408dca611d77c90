"""Pixels, picture files and inference: the only part of `vision/` that depends on where it runs."""

from ginsight.vision.backend import onnx, opencv, pillow
from ginsight.vision.backend.interface import Codec, Imaging, Inference

imaging: Imaging = opencv
codec: Codec = pillow
inference: Inference = onnx
