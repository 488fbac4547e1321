import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest

from slif.analyser import NoArtefacts
from slif.captions.analyser import CaptionAnalyser
from slif.pipeline import FigureTask, analyze_figure, local_analysers
from slif.records.captions import CaptionRequest
from slif.records.sources import SourceFigure

CAPTION = "Blots of LAMP1 & the Thing in HeLa cells."


class Tagger(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.forms.append(parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, body = self.server.reply
        if status is None:
            self.server.finished.wait(5)
            return
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Tagger) as server:
        server.forms, server.finished = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("SLIF_REMOTE_TAGGER_URL", f"http://127.0.0.1:{server.server_port}/GetEntities")
        yield server
        server.finished.set()
        server.shutdown()


def test_remote_names_fill_the_gaps(server):
    server.reply = 200, b"thing\t9606\tENSP00000000001\nlamp1\t-22\tGO:0005764\nblots\t-21\tGO:0008150\n"
    result = CaptionAnalyser(NoArtefacts())(CaptionRequest(caption=CAPTION))
    assert [(e.text, e.type) for e in result.entities] == [("LAMP1", "protein"), ("Thing", "protein"), ("HeLa", "cell")]
    assert server.forms == [
        {"document": [CAPTION], "entity_types": ["9606 -2 -22"], "auto_detect": ["1"], "format": ["tsv"]}
    ]


def test_it_is_off_by_default(server, monkeypatch):
    monkeypatch.delenv("SLIF_REMOTE_TAGGER_URL")
    result = CaptionAnalyser(NoArtefacts())(CaptionRequest(caption=CAPTION))
    assert ([entity.text for entity in result.entities], server.forms) == (["LAMP1", "HeLa"], [])


@pytest.mark.parametrize("reply", [(500, b""), (200, b"<html>down for repairs</html>"), (None, b"")])
def test_a_failure_costs_only_the_remote_names(server, monkeypatch, reply):
    server.reply = reply
    monkeypatch.setenv("SLIF_REMOTE_TAGGER_SECONDS", "3" if reply[0] else "0.2")
    analysers = local_analysers(NoArtefacts())
    for _ in range(2):
        analysis = analyze_figure(FigureTask("figure", SourceFigure(caption=CAPTION)), analysers)
        assert [entity.text for entity in analysis.figure.entities] == ["LAMP1", "HeLa"]
        assert [problem.partition(":")[0] for problem in analysis.figure.problems] == [
            "the remote tagger did not answer"
        ]
    assert len(server.forms) <= 1, "a failed service is left alone for a while"
    assert analysis.steps[0].version != CaptionAnalyser(NoArtefacts()).version, "so that reanalysis asks again"
