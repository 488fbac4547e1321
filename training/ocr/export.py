"""From PyTorch to the 8-bit ONNX files that the product ships."""

import logging
import tempfile
import warnings
from pathlib import Path

import onnx
import torch

import slif.inference  # noqa: F401  Turns ONNX Runtime's telemetry off.


class _Calibration:
    def __init__(self, batches):
        self._batches = iter(batches)

    def get_next(self):
        return next(({"pixels": batch} for batch in self._batches), None)


def to_onnx(model, example, free_axes, path, **metadata):
    options = {"input_names": ["pixels"], "dynamic_axes": {"pixels": free_axes}, "opset_version": 20, "dynamo": False}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval().to(memory_format=torch.contiguous_format), torch.from_numpy(example), path, **options
        )
    graph = onnx.load(path)
    onnx.helper.set_model_props(graph, metadata)
    onnx.save(graph, path)


def to_8_bits(model, batches, free_axes, path, chosen=lambda node: True, **metadata):
    """`batches` are typical inputs. Only the nodes that are `chosen` are quantised."""
    from onnxruntime.quantization import QuantType, quantize_static

    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder, "exact.onnx")
        to_onnx(model, batches[0], free_axes, exact, **metadata)
        quantize_static(
            exact,
            path,
            _Calibration(batches),
            op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "Concat", "MaxPool", "Pad"],
            nodes_to_exclude=[node.name for node in onnx.load(exact).graph.node if not chosen(node)],
            per_channel=True,
            reduce_range=True,  # Seven-bit weights cannot saturate on processors without VNNI.
            activation_type=QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
        )
