"""Joins the OCR analyser to a figure."""

from slif.assemble.draft import Draft
from slif.records.ocr import OcrRequest, OcrResult


def prepare(draft: Draft) -> OcrRequest | None:
    if draft.image is None:
        return None
    return OcrRequest(image=draft.image, embedded=draft.source.embedded)


def apply(draft: Draft, result: OcrResult) -> None:
    draft.figure.texts = [text.model_copy() for text in result.texts]
