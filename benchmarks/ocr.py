"""Processor time and word accuracy of the OCR, beside RapidOCR and Tesseract in the same run.

python -m benchmarks.ocr DATA [--figures N] [--charts N]
"""

import argparse
import json
import os
import re
import unicodedata
from collections import Counter
from pathlib import Path

from slif.analyser import NoArtefacts
from slif.images import FigureImage
from slif.ocr.analyser import TextReader
from slif.ocr.tesseract import Tesseract
from slif.records.ocr import OcrRequest


def engines():
    """Each is a function from an image to its lines, on one thread."""
    from rapidocr import RapidOCR  # After slif, which turns ONNX Runtime's telemetry off.

    ours, tesseract = TextReader(NoArtefacts()), Tesseract()
    rapid = RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})
    return {
        "SLIF": lambda image: [line.text for line in ours(OcrRequest(image=image)).texts],
        "RapidOCR": lambda image: rapid(image.pixels[..., ::-1].copy()).txts or [],
        "Tesseract": lambda image: [line.text for line in tesseract(image.pixels, lambda _: False)],
    }


def cpu_seconds():
    """With those of child processes, since Tesseract is one."""
    return sum(os.times()[:4])


def words(lines):
    text = unicodedata.normalize("NFKC", re.sub(r"\\[a-zA-Z]+", " ", " ".join(lines))).lower()
    return Counter(re.findall(r"[a-z]+|\d+(?:[.,]\d+)*", text))


def compare(readers, data, rows):
    """The engines take turns on each image, so that a busy machine slows them alike."""
    seconds, right, both = Counter(), Counter(), Counter()
    for number, row in enumerate([rows[0], *rows]):
        image = FigureImage.from_bytes((data / row["image"]).read_bytes())
        _ = image.pixels
        true = words(text["text"] for text in row.get("texts", []))
        for name, read in readers.items():
            start = cpu_seconds()
            found = words(read(image))
            if number:  # The first call loads the models.
                seconds[name] += cpu_seconds() - start
                right[name] += (found & true).total()
                both[name] += found.total() + true.total()
    for name in readers:
        accuracy = f", word F1 {2 * right[name] / both[name]:.3f}" if "texts" in rows[0] else ""
        share = seconds[name] / seconds["RapidOCR"]
        print(f"  {name:10} {seconds[name] / len(rows):.3f} s an image, {share:.3f} of RapidOCR's{accuracy}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--figures", type=int, default=30)
    parser.add_argument("--charts", type=int, default=30)
    arguments = parser.parse_args()
    readers = engines()
    for name in ("figures", "charts"):
        if count := getattr(arguments, name):
            rows = [json.loads(line) for line in (arguments.data / name / "dev.jsonl").read_bytes().splitlines()]
            rows = rows[:: max(1, len(rows) // count)][:count]
            print(f"{len(rows)} {name}")
            compare(readers, arguments.data, rows)


if __name__ == "__main__":
    main()
