"""Weights and activations as bytes, which halves a network's time on a laptop and cuts a third of it on a phone."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from ginsight.datasets.arrays import Pixels
from ginsight.models.training.fit import RECIPES

BATCHES = 12
"""Of training examples, on which the range of each activation is measured."""


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterator[Pixels]) -> None:
        self._batches = batches

    def get_next(self) -> dict[str, Pixels] | None:
        return next(({"pixels": batch} for batch in self._batches), None)


def _past_a_convolution(steps: Iterable[tuple[onnx.NodeProto, Sequence[str], Sequence[str]]]) -> set[str]:
    """The names of the nodes that a convolution leads to. Each step is a node, what it takes, and what it gives."""
    reached, names = set[str](), set[str]()
    for node, taken, given in steps:
        if reached.intersection(taken):
            names.add(node.name)
        if node.name in names or node.op_type == "Conv":
            reached.update(given)
    return names


def _inner(nodes: Sequence[onnx.NodeProto]) -> list[str]:
    """From the first convolution up to the last ones. What scales the picture, and what answers, stays exact."""
    after = _past_a_convolution((node, node.input, node.output) for node in nodes)
    before = _past_a_convolution((node, node.output, node.input) for node in reversed(nodes))
    return [
        node.name for node in nodes if node.name in before and (node.name in after or node.op_type == "Conv")
    ]


def quantise(name: str, source: Path, target: Path, scenes: Sequence[Path], seed: int) -> None:
    """The model `name` from the folder `source` into the folder `target`."""
    recipe, exact = RECIPES[name], source / f"{name}.onnx"
    batches = (batch["img"] for batch in islice(recipe.batches(scenes, np.random.default_rng(seed)), BATCHES))
    if 0 not in recipe.free_axes:  # it takes one picture at a time, so the tiles go one under another
        batches = (batch.reshape(1, -1, *batch.shape[2:]) for batch in batches)
    target.mkdir(parents=True, exist_ok=True)
    logging.getLogger().setLevel(logging.ERROR)  # it advises a step for graphs that were not simplified
    quantize_static(
        exact,
        target / exact.name,
        _Examples(batches),
        per_channel=True,
        # Seven bits a weight, since eight can overflow the instruction that older x86 processors multiply with.
        reduce_range=True,
        activation_type=QuantType.QUInt8,
        nodes_to_quantize=_inner(onnx.load(exact).graph.node),
    )
