import pytest

from slif.analyser import NoArtefacts
from slif.assemble.context import paper_context
from slif.captions.analyser import CaptionAnalyser
from slif.records.captions import CaptionRequest
from slif.records.sources import Document


@pytest.fixture(scope="session")
def analyse():
    analyser = CaptionAnalyser(NoArtefacts())

    def call(caption, texts=(), body=""):
        context = paper_context(Document(form="jats", source="", body=body))
        return analyser(CaptionRequest(caption=caption, texts=list(texts), context=context))

    return call
