"""The one place that imports ONNX Runtime, so that its telemetry is always off."""

import os
from pathlib import Path
from typing import Any, Literal

from numpy.typing import NDArray
from pydantic import PositiveInt

from slif.settings import Environment

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import cv2
import onnxruntime


class InferenceSettings(Environment):
    threads: PositiveInt = 1
    """Threads that one model call uses. Figures run side by side, so one is the most efficient."""
    device: Literal["cpu", "cuda"] = "cpu"
    """Where models run. `cuda` needs the `onnxruntime-gpu` package."""


class Model:
    """An ONNX model, called with its inputs in order. It keeps the memory of its largest call, so bound the inputs."""

    def __init__(self, path: Path) -> None:
        settings = InferenceSettings()
        cv2.setNumThreads(settings.threads)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = settings.threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(path, options, [f"{settings.device.upper()}ExecutionProvider"])
        self._names = [item.name for item in self._session.get_inputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._names, inputs, strict=True)))
        return outputs
