"""Analysers whose OCR ends its process, as a fault in a native library would."""

import os

from slif.analyser import NoArtefacts
from slif.pipeline import local_analysers


def analysers():
    loaded = local_analysers(NoArtefacts())
    loaded["ocr"] = lambda request: os._exit(1)
    return loaded
