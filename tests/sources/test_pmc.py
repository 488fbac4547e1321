import json
import os
import subprocess
import sys

import pytest

from slif.errors import InputError, UnavailableError
from slif.sources.europepmc import find_pmcids
from slif.sources.pmc_check import KNOWN_PMCID, check_pmc
from tests.sources.making import article, figure, picture, read_all
from tests.sources.typesetting import FULL, LEFT, RED, colours_of, journal
from tests.support import slif

XML = article(figure(link="pone.0001.g001.jpg"))
WEBP = picture(format="WEBP")
MEDIA = {"pone.0001.g001.webp": WEBP, "movie 1.mp4": b"film", "formula1.gif": picture(format="GIF")}
IMAGE = "PMC12.1/pone.0001.g001.webp"


def test_article_with_only_its_figures(pmc):
    pmc.publish("PMC12.1", XML, MEDIA, pdf=b"not needed")
    pmc.publish("PMC123.7", article())
    (document,) = read_all("pmc12")
    assert document.figures[0].image.data == WEBP
    reference = document.reference
    assert (reference.pmcid, reference.pmid, reference.doi) == ("PMC12", "1012", "10.5555/pmc12")
    assert (document.version, reference.license, reference.retracted) == (1, "CC BY", False)
    assert not pmc.asked_for((".mp4", ".gif", ".pdf"))


def test_latest_version_that_is_not_a_manuscript(pmc):
    for version, manuscript in ((2, False), (10, "no"), (11, "yes")):
        pmc.publish(f"PMC12.{version}", article(f"<p>Version {version}.</p>"), is_manuscript=manuscript)
    assert [read_all(name)[0].body for name in ("PMC12", "PMC12.11")] == ["Version 10.", "Version 11."]
    with pytest.raises(InputError, match="no version 3"):
        read_all("PMC12.3")


def test_retraction_of_any_version_counts(pmc):
    pmc.publish("PMC12.1", article())
    pmc.publish("PMC12.2", article(), is_manuscript=True, is_retracted=True)
    assert read_all("PMC12")[0].reference.retracted


def test_pdf_supplies_missing_images(pmc):
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 100, RED)
    pdf.caption(LEFT, 180, FULL, "Figure 1.", "Cells.")
    pmc.publish("PMC12.1", XML, pdf=pdf.data())
    text, printed = read_all("PMC12")
    assert printed.reference == text.reference
    assert colours_of(printed.figures[0]) == {RED}


def test_article_that_is_not_open(pmc):
    with pytest.raises(InputError, match="not open access"):
        read_all("PMC12")


@pytest.mark.parametrize("faults", [[503, 500], ["corrupt"], ["cut", "corrupt", "cut"]])
def test_passing_faults_are_outlasted(pmc, faults):
    pmc.publish("PMC12.1", XML, MEDIA)
    pmc.faults[IMAGE] = list(faults)
    assert read_all("PMC12")[0].figures[0].image.data == WEBP
    assert len(pmc.asked_for(IMAGE)) == len(faults) + 1


def test_broken_download_resumes(pmc):
    pmc.publish("PMC12.1", XML, MEDIA)
    pmc.faults[IMAGE] = ["cut"]
    assert read_all("PMC12")[0].figures[0].image.data == WEBP
    assert [request.range for request in pmc.asked_for(IMAGE)] == [None, f"bytes={len(WEBP) // 2}-"]


def test_lasting_fault_fails_the_paper_and_a_second_run_fetches_only_the_rest(pmc):
    pmc.publish("PMC12.1", XML, MEDIA)
    pmc.faults[IMAGE] = ["corrupt"] * 5
    with pytest.raises(UnavailableError, match="checksum"):
        read_all("PMC12")
    assert read_all("PMC12")[0].figures[0].image.data == WEBP
    assert len(pmc.asked_for(".xml")) == 1


def test_kept_files_are_checked_and_expire(pmc, tmp_path):
    pmc.publish("PMC12.1", XML, MEDIA)
    read_all("PMC12")
    old = tmp_path / "downloads" / f"{'0' * 32}.file"
    old.touch()
    for path in (tmp_path / "downloads").iterdir():
        path.write_bytes(b"rotten")
        os.utime(path, (0, 0))
    assert read_all("PMC12")[0].figures[0].image.data == WEBP
    assert not old.exists()


def test_metadata_cannot_point_outside_the_bucket(pmc):
    pmc.publish("PMC12.1", XML, xml_url=f"{pmc.url}/elsewhere.xml?md5={'0' * 32}")
    with pytest.raises(InputError, match="outside the bucket"):
        read_all("PMC12")
    assert not pmc.asked_for("elsewhere.xml")


def test_search_pages_until_the_limit_or_the_end(pmc):
    pmc.hits = [f"PMC{number}" if number % 10 else None for number in range(2_300)]
    expected = list(filter(None, pmc.hits))
    assert list(find_pmcids("autophagy OR LC3", 1_500)) == expected[:1_500]
    assert [request.query["cursorMark"] for request in pmc.requests] == ["*", "1000"]
    assert pmc.requests[0].query["query"] == "(autophagy OR LC3) AND OPEN_ACCESS:y"
    assert list(find_pmcids("autophagy", 5_000)) == expected


@pytest.mark.parametrize(
    ("reply", "error", "message"),
    [
        (b"<errorBean><errCode>404</errCode><errMsg>Bad field</errMsg></errorBean>", InputError, "Bad field"),
        (b'{"errCode": 404, "errMsg": "Bad field"}', InputError, "Bad field"),
        (b"<html>Maintenance</html>", UnavailableError, "did not answer with a list"),
        (None, InputError, "finds no open-access paper"),
    ],
)
def test_search_errors_that_come_with_status_200(pmc, reply, error, message):
    pmc.faults["search"] = [reply]
    with pytest.raises(error, match=message):
        list(find_pmcids("x", 5))


def test_retry_after_is_obeyed(pmc):
    pmc.hits, pmc.faults["search"] = ["PMC1"], [429]
    assert list(find_pmcids("x", 5)) == ["PMC1"]
    assert pmc.requests[1].time - pmc.requests[0].time >= 1


def test_rate_limit_holds_across_processes(pmc):
    pmc.hits = ["PMC1"]
    script = (
        "from slif.sources.europepmc import *; print(flush=True); input(); [[*find_pmcids('x', 1)] for _ in range(8)]"
    )
    children = [
        subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in "ab"
    ]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
        child.stdin.flush()
    for child in children:
        child.communicate()
    times = sorted(request.time for request in pmc.requests)
    assert len(times) == 16
    assert times[-1] - times[0] > 15 / 10


@pytest.mark.parametrize(
    ("broken", "step"),
    [
        ("nothing", None),
        ("search", "search Europe PMC"),
        ("", "list versions"),
        (f"metadata/{KNOWN_PMCID}.1.json", "read metadata"),
        (f"{KNOWN_PMCID}.1/{KNOWN_PMCID}.1.xml", "download XML"),
        (f"{KNOWN_PMCID}.1/pone.0001.g001.webp", "download figures"),
    ],
)
def test_doctor_names_the_step_that_fails(pmc, broken, step):
    pmc.hits = [KNOWN_PMCID]
    pmc.publish(f"{KNOWN_PMCID}.1", XML, MEDIA)
    read_all(KNOWN_PMCID)
    pmc.faults[broken] = [403]
    failed = [check for check in check_pmc() if not check.ok]
    assert [check.step for check in failed] == [step] * bool(step)
    assert all("HTTP 403" in check.detail for check in failed)


def test_ingest_by_query_and_by_a_file_of_ids(pmc, tmp_path):
    pmc.hits = ["PMC1", "PMC2"]
    for number in (1, 2, 3):
        xml = article(figure(caption=f"<p>Lysosome number {number}.</p>", link=None))
        pmc.publish(f"PMC{number}.1", xml, is_retracted=number == 3)
    (tmp_path / "ids.txt").write_text("PMC3\nPMC4\n")
    done = slif("ingest", tmp_path / "ids.txt", "--query", "lysosome", "--max", 1, data_dir=tmp_path, status=1)
    assert "not open access" in done.stderr
    hits = json.loads(slif("search", "lysosome", "--json", data_dir=tmp_path).stdout)["hits"]
    found = {(hit["reference"]["pmcid"], hit["reference"]["license"], hit["reference"]["retracted"]) for hit in hits}
    assert found == {("PMC1", "CC BY", False), ("PMC3", "CC BY", True)}
