"""The three networks, and the forms in which they are exported."""

import os
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn

from ginsight.vision import crops, segmenter

STRIDE = 8


def detector_layout() -> dict[str, Any]:
    """A one-class YOLO pose model with a single head. ReLU, which onnxruntime fuses into the convolutions."""
    return {
        "nc": 1,
        "reg_max": 1,
        "kpt_shape": [2, 2],
        "activation": "nn.ReLU()",
        "backbone": [
            [-1, 1, "Conv", [16, 3, 2]],
            [-1, 1, "Conv", [32, 3, 2]],
            [-1, 1, "Bottleneck", [32]],
            [-1, 1, "Conv", [64, 3, 2]],
            [-1, 1, "Bottleneck", [64]],
            [-1, 1, "Conv", [96, 3, 2]],
            [-1, 2, "Bottleneck", [96]],
        ],
        "head": [
            [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
            [[-1, 4], 1, "Concat", [1]],
            [-1, 1, "Conv", [64, 1, 1]],
            [-1, 1, "Bottleneck", [64]],
            [[-1], 1, "Pose", ["nc", "kpt_shape"]],
        ],
    }


def keep_ultralytics_offline() -> None:
    """Unless told otherwise before it is imported, it looks up hosts, reports usage and installs packages."""
    settings = Path(tempfile.gettempdir(), "ginsight-ultralytics")
    settings.mkdir(exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false", YOLO_CONFIG_DIR=str(settings)
    )


def new_detector() -> Any:
    keep_ultralytics_offline()
    from ultralytics.nn.modules import Conv
    from ultralytics.nn.tasks import PoseModel

    model: Any = PoseModel(detector_layout(), nc=1, data_kpt_shape=(2, 2), verbose=False)
    # The stock branch for classes is a quarter of the whole network's work, and we have one class.
    head = model.model[-1]
    head.cv3[0] = nn.Sequential(Conv(64, 16, 3), Conv(16, 16, 3), nn.Conv2d(16, 1, 1))
    head.bias_init()
    model.args = SimpleNamespace(box=2.0, cls=1.0, dfl=0.5, pose=8.0, kobj=0.0)
    model.kpt_oks_sigmas = [0.13, 0.13]
    return model


class ExportedDetector(nn.Module):
    """RGB bytes in; for each cell, the score's logit and the rank's and suit's offsets. Boxes only help training."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.layers = model.model

    def forward(self, pixels: Tensor) -> Tensor:
        x, outputs = pixels.permute(0, 3, 1, 2).float() / 255, list[Tensor]()
        for layer in self.layers[:-1]:
            x = layer(x if layer.f == -1 else [outputs[source] for source in layer.f])
            outputs.append(x)
        head = self.layers[-1]
        return torch.cat([head.cv3[0](x), head.cv4[0](x) * 2 * STRIDE], dim=1)


def _convolution(before: int, after: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(inplace=True)
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _convolution(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = x + self.body(x)
        return result


class Segmenter(nn.Module):
    """RGB bytes in; the planes that `vision.segmenter` lays out. Its coarsest level sees round a whole card."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _convolution(3, 16, 2), _convolution(16, 32, 2), _convolution(32, 48, 2), _Residual(48)
        )
        self.middle = nn.Sequential(_convolution(48, 64, 2), _Residual(64), _Residual(64))
        self.coarse = nn.Sequential(_convolution(64, 80, 2), _Residual(80), nn.Conv2d(80, 64, 1))
        self.middle_again = nn.Sequential(_Residual(64), _Residual(64), nn.Conv2d(64, 48, 1))
        self.head = nn.Sequential(_Residual(48), _Residual(48), nn.Conv2d(48, segmenter.OUTPUTS, 1))

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels.permute(0, 3, 1, 2).float() / 128 - 1)
        middle = self.middle(fine)
        middle = self.middle_again(middle + nn.functional.interpolate(self.coarse(middle), scale_factor=2.0))
        result: Tensor = self.head(fine + nn.functional.interpolate(middle, scale_factor=2.0))
        return result


class Classifier(nn.Module):
    """Crops of RGB bytes in; the row that `vision.crops` lays out for each."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _convolution(3, 32, 2),
            _convolution(32, 32),
            _convolution(32, 64, 2),
            _Residual(64),
            _convolution(64, 96, 2),
            _Residual(96),
            nn.Conv2d(96, 32, 1),
        )
        cells = (crops.WIDTH // 8) * (crops.HEIGHT // 8)
        self.head = nn.Sequential(
            nn.Linear(32 * cells, 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(),
            nn.Linear(256, crops.OUTPUTS),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        x = pixels.permute(0, 3, 1, 2).float()
        # The brightest patch round the index is its paper: dividing by that takes out the lamp's colour.
        paper = nn.functional.avg_pool2d(x[:, :, 8:48, 8:32], 4).amax(dim=(2, 3), keepdim=True)
        x = (x / (torch.maximum(paper, 0.25 * paper.amax(dim=1, keepdim=True)) + 2)).clamp(max=1.4)
        middle = x[:, :, 8:48, 10:30]
        mean = middle.mean(dim=(1, 2, 3), keepdim=True)
        x = (x - mean) / ((middle - mean).abs().mean(dim=(1, 2, 3), keepdim=True) * 1.3 + 0.02)
        result: Tensor = self.head(self.features(x.clamp(-5, 5)).permute(0, 2, 3, 1).flatten(1))
        return result
