"""The caption analyser."""

from slif.analyser import Artefacts
from slif.captions.scopes import find_scopes
from slif.records.captions import CaptionRequest, CaptionResult, TextEntities


class CaptionAnalyser:
    version = "0"

    def __init__(self, artefacts: Artefacts) -> None:
        pass

    def __call__(self, request: CaptionRequest) -> CaptionResult:
        texts = [TextEntities() for _ in request.texts]
        return CaptionResult(scopes=find_scopes(request.caption, request.bold), texts=texts)
