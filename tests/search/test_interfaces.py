"""The export, the commands and the Python client."""

import csv
import io
import json
import re

import httpx
import pytest
from click.testing import CliRunner

from slif.client import Client
from slif.errors import ForbiddenError, InputError, NotFoundError, UnavailableError
from slif.records.access import Caller
from slif.records.search import SearchRequest
from slif.search import export
from slif.search.engine import Engine
from slif.search.fields import FIELDS
from slif_services.cli.main import main
from tests.gateway import corpus
from tests.gateway.sites import serving
from tests.search.making import figure, ids
from tests.support import ROOT, put_paper


def test_an_export_has_every_page(library, monkeypatch):
    monkeypatch.setattr(export, "MAX_LIMIT", 2)
    lines = export.json_lines(export.pages(library.search, SearchRequest(caller=Caller())))
    assert [json.loads(line)["id"] for line in lines] == ids(library)


def test_a_bad_query_fails_before_an_export_begins(library):
    with pytest.raises(InputError):
        export.pages(library.search, SearchRequest(caller=Caller(), q="("))


def test_a_spreadsheet_gets_text_and_no_formula(local_store):
    put_paper(local_store, "one", [figure("one-1", '=HYPERLINK("x"), α\nmore')], title="@SUM(A1)")
    hits = export.pages(Engine(local_store).search, SearchRequest(caller=Caller()))
    data = "".join(export.csv_lines(hits)).encode()
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["id"], row["title"], row["caption"]) == ("one-1.0", "'@SUM(A1)", '\'=HYPERLINK("x"), α\nmore')


@pytest.fixture(scope="module")
def site(tmp_path_factory, pool):
    with serving(tmp_path_factory.mktemp("served"), pool) as site:
        yield site


@pytest.fixture
def run(site, monkeypatch):
    monkeypatch.setenv("SLIF_DATA_DIR", str(site.backend.store.folder))

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture
def client(site):
    with Client(site.url, http=site.client()) as client:
        yield client


def test_the_command_prints_what_rest_returns(run, site):
    printed = json.loads(run("search", "type:gel", "protein:actin", "--limit", "2", "--json").stdout)
    assert printed["total"] > 2
    assert printed == site.http.get("/v1/search", params={"q": "type:gel protein:actin", "limit": 2}).json()


def test_commands_for_people(run, client):
    first = client.search("protein:LAMP1").hits[0]
    assert "Confocal image of LAMP1" in run("search", "protein:LAMP1").stdout
    assert "without year:1900 there are" in run("search", "protein:LAMP1 year:1900").stderr
    assert run("search", "a (b", status=1).stderr.startswith("a (b\n  ^\n")
    assert client.similar(first.id).hits[0].id in run("similar", first.id).stdout
    assert client.topics(ids=[first.id]).topics[0].title in run("topics", "list", "--of", first.id).stdout
    exported = csv.DictReader(io.StringIO(run("export", "type:gel").stdout_bytes.decode("utf-8-sig")))
    assert [row["id"] for row in exported] == [hit.id for hit in client.hits("type:gel")]


def test_a_running_server_takes_up_new_topics_and_a_new_index(run, client):
    before = client.topics().model
    run("topics", "fit", "--topics", "3")
    assert client.topics().model != before
    total = client.search().total
    run("reindex")
    assert client.search().total == total > 0


def test_searching_by_an_image(run, client, tmp_path):
    path = tmp_path / "figure.png"
    path.write_bytes(corpus.image(1).data)
    hits = json.loads(run("similar", "--image", str(path), "--caption", "Confocal LAMP1.", "--json").stdout)["hits"]
    assert any("LAMP1" in hit["scope"]["text"] for hit in hits[:3])
    assert client.topics(image=path).topics
    assert client.analyze(path, "A blot.").width == 900


def test_the_client_reads_records(client):
    hit = client.search("protein:LAMP1 location:punctate").hits[0]
    assert client.figure(hit.figure_id).label == hit.label
    assert client.paper(hit.paper_id).reference == hit.reference
    assert client.table(client.search(group="tables").hits[0].id).rows
    assert client.image(hit).startswith(b"\x89PNG")
    assert client.suggest("protein:lam")[0].text == "protein:LAMP1"


def test_the_client_raises_the_servers_errors(client, site):
    with pytest.raises(InputError, match="never closed"):
        client.search("(a")
    with pytest.raises(NotFoundError):
        client.figure("nothing")
    with pytest.raises(ForbiddenError):
        Client(site.url, "wrong", site.client()).search()


def test_the_client_waits_when_told_to():
    replies = [httpx.Response(200, json={"total": 7}), httpx.Response(429, headers={"Retry-After": "0"})]
    with Client(http=httpx.Client(transport=httpx.MockTransport(lambda _: replies.pop()))) as client:
        assert client.search().total == 7
        replies.append(httpx.Response(502, text="<html>"))
        with pytest.raises(UnavailableError, match="502"):
            client.search()


def test_the_examples_in_the_docs_run(site, monkeypatch):
    monkeypatch.setenv("SLIF_DATA_DIR", str(site.backend.store.folder))
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    for block in blocks:
        exec(block.replace("http://127.0.0.1:8000", site.url), names)
    assert names["blots"] and names["more"].hits


def test_the_docs_name_every_field():
    page = (ROOT / "docs/queries.md").read_text(encoding="utf-8")
    assert [name for name in FIELDS if f"`{name}:`" not in page] == []
