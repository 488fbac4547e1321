"""Writes the trained network as an 8-bit ONNX model, and its last layer as NumPy weights."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

import slif.inference  # noqa: F401  (turns ONNX Runtime's telemetry off)
from slif.fluorescence.classes import CLASS_PATTERNS
from slif.fluorescence.layer import PATTERN_LAYER
from slif.fluorescence.network import MODEL
from slif.last_layer import LastLayer
from training.fluorescence.patterns import PatternNet


class _Calibration:
    def __init__(self, planes: NDArray[np.float32]) -> None:
        self._batches = iter(np.array_split(planes, len(planes) // 8))

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(({"planes": batch} for batch in self._batches), None)


def export(model: PatternNet, planes: NDArray[np.float32]) -> None:
    """`planes` are typical inputs, which set the ranges of the activations. This rescales `model`."""
    from onnxruntime.quantization import QuantType, quant_pre_process, quantize_static

    model.eval().to(memory_format=torch.contiguous_format)
    with torch.no_grad():
        gain = 110 / model(torch.from_numpy(planes)).max()
        model.neck[2].weight *= gain
        model.neck[2].bias *= gain
        layer = LastLayer((model.head.weight / gain).numpy(), model.head.bias.detach().numpy(), CLASS_PATTERNS)
    PATTERN_LAYER.path.write_bytes(layer.to_bytes())
    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder, "exact.onnx")
        axes = {"planes": {0: "batch", 2: "height", 3: "width"}}
        example = (torch.from_numpy(planes[:2]),)
        torch.onnx.export(model, example, exact, input_names=["planes"], dynamic_axes=axes, dynamo=False)
        quant_pre_process(exact, exact, skip_symbolic_shape=True)
        # Seven-bit weights cannot saturate on CPUs without VNNI.
        quantize_static(
            exact,
            MODEL,
            _Calibration(planes),
            op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool"],
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
        )
