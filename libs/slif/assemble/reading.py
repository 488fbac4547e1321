"""Joins the OCR analyser to a figure."""

from slif.assemble.draft import Draft
from slif.assemble.mending import Mender
from slif.records.ocr import OcrRequest, OcrResult


def prepare(draft: Draft) -> OcrRequest | None:
    if draft.image is None:
        return None
    return OcrRequest(image=draft.image, embedded=draft.source.embedded)


def apply(draft: Draft, result: OcrResult) -> None:
    mend = Mender(draft.figure.caption, draft.context.words)
    stated = {line.box for line in draft.source.embedded}
    draft.figure.texts = [
        line.model_copy(update={} if line.box in stated else {"text": mend(line.text, line.confidence)})
        for line in result.texts
    ]
