"""The manual's examples, run on the example papers. Those that download or deploy have tests of their own."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from slif.search.refitting import fit_topics
from slif.store.copying import copy_store
from slif.store.settings import StoreSettings
from slif_services.cli.main import main
from tests.gateway.sites import serving
from tests.sources.making import picture
from tests.support import EXAMPLES, ROOT

MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
SERVER = re.compile(r"(?:http://)?(?:127\.0\.0\.1|localhost):8000")

pytestmark = pytest.mark.xdist_group("doc-examples")


def blocks(language):
    found = re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    assert found
    return found


def lines(start):
    found = [line for block in blocks("sh") for line in block.splitlines() if re.match(start, line)]
    assert found
    return list(dict.fromkeys(line.partition("  #")[0].strip() for line in found))


@pytest.fixture(scope="module")
def site(examples_folder, tmp_path_factory, pool):
    folder = tmp_path_factory.mktemp("manual")
    copy_store(StoreSettings.in_folder(examples_folder), StoreSettings.in_folder(folder))
    with serving(folder, pool, filled=False) as site:
        fit_topics(site.backend.store)
        site.backend.query.catch_up()
        yield site


@pytest.fixture(autouse=True)
def _readers_folder(site, tmp_path, monkeypatch):
    monkeypatch.setenv("SLIF_DATA_DIR", str(site.backend.store.folder))
    monkeypatch.chdir(tmp_path)
    for name in ("figure.png", "blot.png", "cells.png"):
        shutil.copy(EXAMPLES / "p53-damage/table1.png", name)
    (tmp_path / "figure.txt").write_text("Actin in HeLa cells.", encoding="utf-8")
    (tmp_path / "paper.pdf").write_bytes(picture(format="PDF"))


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.partition("\n")[0])
def test_python(site, code):
    names = {}
    exec(SERVER.sub(site.url, code), names)
    assert "result" not in names or names["result"].hits


@pytest.mark.parametrize("envelope", blocks("xml"), ids=["soap"])
def test_soap_messages(site, envelope):
    reply = site.http.post("/soap", content=envelope, headers={"Content-Type": "text/xml"})
    assert (reply.status_code, "LAMP1" in reply.text) == (200, True)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
@pytest.mark.parametrize("line", [line for line in lines("curl") if "$KEY" not in line])
def test_curl(site, line):
    command = [*shlex.split(SERVER.sub(site.url, line)), "--fail", "--noproxy", "*"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("line", lines("slif (search|export|similar|topics list|analyze)"))
def test_commands(site, line, tmp_path):
    first, _, last = site.http.get("/v1/search", params={"limit": 3}).json()["hits"]
    topic = site.http.get("/v1/topics").json()["topics"][0]["id"]
    ids = {
        "PANEL_ID": first["id"],
        "FIGURE_ID": first["figure_id"],
        "OTHER_ID": last["id"],
        "topic:3-12": f"topic:{topic}",
    }
    result = CliRunner().invoke(main, [ids.get(word, word) for word in shlex.split(line)[1:]], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert result.stdout or "LAMP1" in (tmp_path / "hela.csv").read_text(encoding="utf-8")
