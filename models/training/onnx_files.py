"""Writing a network as ONNX, and reading one back so that training can go on without its checkpoint."""

import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from ginsight.vision import crops

KERNEL_SIZE = 0.1
"""A restored kernel's root mean square. Before a batch norm, its size sets only how fast it learns."""


def export(network: nn.Module, input_shape: tuple[int, ...], free_axes: dict[int, str], path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(input_shape, dtype=torch.uint8),),
            path,
            input_names=["pixels"],
            output_names=["answers"],
            dynamic_axes={"pixels": free_axes},
            opset_version=17,
            dynamo=False,
        )


def _in_order(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """As torch runs them: each branch to its end. A quantised file lists the nodes of two branches by turns."""
    makers, ordered = {node.output[0]: node for node in graph.node}, list[onnx.NodeProto]()

    def visit(name: str) -> None:
        if node := makers.pop(name, None):
            for taken in node.input:
                visit(taken)
            ordered.append(node)

    visit(graph.output[0].name)
    return ordered


def _layers(path: Path) -> list[list[Tensor]]:
    """Each layer's weights, in the order in which the layers run."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    nodes = [node for node in _in_order(graph) if node.op_type not in ("QuantizeLinear", "DequantizeLinear")]
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            steps, sizes = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = steps * sizes.reshape(-1, *[1] * (steps.ndim - 1))
    layers = [
        [
            stored[name].T if node.op_type == "MatMul" else stored[name]
            for name in node.input
            if name in stored
        ]
        for node in nodes
    ]
    return [layer for layer in layers if layer]


def _with_every_glyph(rows: Tensor) -> Tensor:
    """A classifier from before the Russian letters gets blank rows for them, which come last among the glyphs."""
    lacking = crops.OUTPUTS - len(rows)
    at = crops.NOT_AN_INDEX - lacking
    return torch.cat([rows[:at], rows.new_zeros(lacking, *rows.shape[1:]), rows[at:]])


def restore(network: nn.Module, path: Path, pixels: Tensor) -> None:
    """Make `network` answer as the file does. Export folded its batch norms away, and `pixels` measure them anew."""
    layers, folded = iter(_layers(path)), list[Tensor]()

    def load(module: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(module, nn.BatchNorm2d):
            shrinkage, bias = folded
            variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
            values = [(variance + module.eps).sqrt() * shrinkage, mean * shrinkage + bias, mean, variance]
        else:
            values = next(layers)
        if isinstance(module, nn.Linear) and module.out_features == crops.OUTPUTS:
            values = [_with_every_glyph(value) for value in values]
        if isinstance(module, nn.Conv2d) and module.bias is None:
            kernel, bias = values
            shrinkage = kernel.flatten(1).square().mean(dim=1).sqrt().clamp(min=1e-12) / KERNEL_SIZE
            folded[:], values = (shrinkage, bias), [kernel / shrinkage[:, None, None, None]]
        for own, value in zip(
            module.state_dict().values(), values, strict=False
        ):  # all but a count of batches
            own.copy_(value)

    weighted = (nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d)
    hooks = [each.register_forward_pre_hook(load) for each in network.modules() if isinstance(each, weighted)]
    with torch.no_grad():
        network.eval()(pixels)
    for hook in hooks:
        hook.remove()
