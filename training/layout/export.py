"""Write a network as ONNX."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.helper import make_node
from onnx.numpy_helper import from_array, to_array
from torch import Tensor, nn

import slif.inference  # noqa: F401  (turns the runtime's telemetry off)

LEAST_PACKED = 8192


def export(model: nn.Module, example: Tensor, free_axes: list[int], path: Path, integer_products: bool = False) -> None:
    axes = {"input": {axis: f"size{axis}" for axis in free_axes}}
    draft = path.with_suffix(".new")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(model.eval(), (example,), draft, input_names=["input"], dynamic_axes=axes, dynamo=False)
    if integer_products:
        from onnxruntime.quantization import QuantType, quantize_dynamic

        # Seven-bit weights cannot saturate the 16-bit sums of processors without VNNI.
        quantize_dynamic(draft, draft, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    written = onnx.load(draft)
    _pack(written.graph)
    onnx.save(written, draft)
    draft.replace(path)


def _pack(graph: onnx.GraphProto) -> None:
    """Stores large weights as bytes with a scale for each row. The runtime unpacks them once, as it loads the model."""
    for tensor in list(graph.initializer):
        values, name = to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > LEAST_PACKED and len(values) > 1 and values.shape[1] > 1:
            scale = np.abs(values).max(axis=tuple(range(1, values.ndim)), keepdims=True) / 127 + np.float32(1e-12)
            tensor.CopyFrom(from_array((values / scale).round().astype(np.int8), f"{name}.bytes"))
            graph.initializer.append(from_array(scale, f"{name}.scale"))
            graph.node.insert(0, make_node("Mul", [f"{name}.whole", f"{name}.scale"], [name]))
            graph.node.insert(0, make_node("Cast", [tensor.name], [f"{name}.whole"], to=onnx.TensorProto.FLOAT))
