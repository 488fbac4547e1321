"""Writes the network as ONNX. Weights are stored in 8 bits and widened at load, so every CPU computes the same."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from training.captions.examples import Example, collate
from training.captions.network import Network

INPUTS = ["spellings", "words", "spaced", "around", "candidates", "evidence"]
SMALLEST_PACKED = 10_000


class _Probabilities(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        probabilities: torch.Tensor = self.network(*inputs).softmax(-1)
        return probabilities


def export(network: Network, sample: Example, path: Path) -> None:
    inputs = tuple(tensor.int() if tensor.dtype == torch.long else tensor for tensor in collate([sample])[0])
    axes = {name: {0: "candidates" if name in INPUTS[-2:] else "tokens"} for name in INPUTS}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Probabilities(network).eval(), inputs, file, input_names=INPUTS, dynamic_axes=axes, dynamo=False
        )
    model = onnx.load_from_string(file.getvalue())
    for weights in [tensor for tensor in model.graph.initializer if np.prod(tensor.dims) >= SMALLEST_PACKED]:
        _pack(model.graph, weights)
    path.write_bytes(model.SerializeToString())


def _pack(graph: onnx.GraphProto, weights: onnx.TensorProto) -> None:
    values, name = numpy_helper.to_array(weights), weights.name
    # An embedding table has one scale for each column; any other matrix one for each row.
    axis = 0 if values.shape[0] >= SMALLEST_PACKED else -1
    scale = np.abs(values).max(axis=axis, keepdims=True) / 127 + 1e-12
    graph.initializer.remove(weights)
    graph.initializer.append(numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.packed"))
    graph.initializer.append(numpy_helper.from_array(scale.astype(np.float32), f"{name}.scale"))
    graph.node.insert(0, helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]))
    graph.node.insert(0, helper.make_node("Cast", [f"{name}.packed"], [f"{name}.wide"], to=onnx.TensorProto.FLOAT))
