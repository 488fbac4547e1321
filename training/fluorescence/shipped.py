"""Reads the package's 8-bit network back into PyTorch, so that training can go on from it."""

from itertools import pairwise

import onnx
import torch
from torch import Tensor, nn

from slif.fluorescence.layer import PATTERN_LAYER
from slif.fluorescence.network import MODEL
from training.fluorescence.patterns import PatternNet

EMBEDDING_GAIN = 16
"""About what the export multiplied the embedding by, to fill 8 bits."""


@torch.no_grad()
def load_shipped(model: PatternNet, planes: Tensor) -> None:
    """The export folded each batch norm into its convolution; `planes`, typical inputs, set them up again."""
    graph = onnx.load(MODEL).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    made_by = {node.output[0]: node for node in graph.node}

    def restored(name: str) -> Tensor:
        integers, scales = (stored[part] for part in made_by[name].input[:2])
        return integers * scales.view(-1, *[1] * (integers.ndim - 1))

    folded = {_path(node.name): [*map(restored, node.input[1:])] for node in graph.node if node.op_type == "Conv"}
    model.context.weight.copy_(folded["context"][0])
    layers = list(model.body.named_modules(prefix="body"))
    hooks = [
        _unfold(convolution, norm, *folded[name])
        for (name, convolution), (_, norm) in pairwise(layers)
        if isinstance(convolution, nn.Conv2d)
    ]
    neck = {name.removeprefix("neck."): value for name, value in stored.items() if name.startswith("neck.")}
    model.neck.load_state_dict(neck | {name: neck[name] / EMBEDDING_GAIN for name in ("2.weight", "2.bias")}, False)
    model.head.weight.copy_(torch.tensor(PATTERN_LAYER.shipped.weights) * EMBEDDING_GAIN)
    model.head.bias.copy_(torch.tensor(PATTERN_LAYER.shipped.bias))
    model.eval()(planes)
    for hook in hooks:
        hook.remove()


def _path(node: str) -> str:
    """/body/body.1/body.1.0/downsample/downsample.0/Conv is body.1.0.downsample.0."""
    parts = node.split("/")[1:-1]
    return ".".join(part for part, inner in zip(parts, [*parts[1:], ""], strict=True) if not inner.startswith(part))


def _unfold(convolution: nn.Conv2d, norm: nn.Module, weight: Tensor, bias: Tensor) -> torch.utils.hooks.RemovableHandle:
    """Each filter keeps its present length, for which the learning rate was chosen."""
    stretch = (convolution.weight.flatten(1).norm(dim=1) / weight.flatten(1).norm(dim=1).clamp(1e-6)).clamp(1e-3)
    convolution.weight.copy_(weight * stretch.view(-1, 1, 1, 1))

    def measure(_: nn.Module, inputs: tuple[Tensor]) -> None:
        norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_((norm.running_var + norm.eps).sqrt() / stretch)
        norm.bias.copy_(norm.running_mean / stretch + bias)

    return norm.register_forward_pre_hook(measure)
