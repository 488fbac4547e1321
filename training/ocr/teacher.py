"""PP-OCRv6 as the rapidocr wheel ships it: the teacher of the detector, and the start of the recogniser."""

from importlib.util import find_spec
from pathlib import Path

import slif.inference  # noqa: F401  Turns ONNX Runtime's telemetry off before rapidocr imports it.

RECOGNISER = Path(find_spec("rapidocr").origin).parent / "models/PP-OCRv6_rec_small.onnx"


def detector():
    """A function from RGB pixels to the corners and scores of text lines, the doubtful ones included."""
    from rapidocr import RapidOCR

    engine = RapidOCR(
        params={
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            "Det.thresh": 0.2,
            "Det.box_thresh": 0.25,
        }
    )

    def detect(pixels):
        found = engine(pixels[..., ::-1].copy(), use_cls=False, use_rec=False)
        return [] if found.boxes is None else list(zip(found.boxes.tolist(), map(float, found.scores), strict=True))

    return detect
