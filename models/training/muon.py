"""The Muon optimiser. The one in torch takes no convolutions, and insists on bfloat16, which may be emulated."""

from collections.abc import Iterable
from typing import Any

import torch

MOMENTUM = 0.95
POLYNOMIAL = 3.4445, -4.7750, 2.0315
"""The odd quintic of Keller Jordan's Muon: a few applications bring every singular value near 1."""
ADAMW_STEP = 0.2
"""The root mean square of AdamW's usual step. Ours is scaled to match, so that one learning rate serves both."""


def _whitened(matrix: torch.Tensor) -> torch.Tensor:
    if len(matrix) > matrix.shape[1]:
        return _whitened(matrix.T).T
    linear, cubic, quintic = POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[torch.Tensor], weight_decay: float, half: bool) -> None:
        self._precision = torch.bfloat16 if half else torch.float32
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            if weight.grad is not None:
                average = self.state[weight].setdefault("average", torch.zeros_like(weight))
                average.lerp_(weight.grad, 1 - MOMENTUM)
                step = _whitened(weight.grad.lerp(average, MOMENTUM).flatten(1).to(self._precision)).float()
                step *= ADAMW_STEP * max(step.shape) ** 0.5
                weight.data -= group["lr"] * (
                    step.reshape(weight.shape) + group["weight_decay"] * weight.data
                )
