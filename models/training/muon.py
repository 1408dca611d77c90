"""Muon for convolutions: torch's own takes matrices only, so it is given each kernel as one."""

from collections.abc import Iterable
from typing import Any

import torch


class Muon(torch.optim.Muon):
    """Its step is scaled to match AdamW's, so that one learning rate serves both."""

    def __init__(self, weights: Iterable[torch.Tensor], weight_decay: float) -> None:
        self._weights = list(weights)
        self._matrices = [_as_matrix(weight.detach()) for weight in self._weights]
        super().__init__(
            self._matrices, weight_decay=weight_decay, ns_steps=4, adjust_lr_fn="match_rms_adamw"
        )

    def step(self, closure: Any = None) -> None:
        for weight, matrix in zip(self._weights, self._matrices, strict=True):
            matrix.grad, weight.grad = None if weight.grad is None else _as_matrix(weight.grad), None
        super().step(closure)  # type: ignore[no-untyped-call]


def _as_matrix(weight: torch.Tensor) -> torch.Tensor:
    """A view, not a copy, of a linear layer's weights or of a channels-last kernel."""
    return weight if weight.ndim == 2 else weight.permute(0, 2, 3, 1).view(len(weight), -1)
