"""REST, SOAP and the command line give the same answers."""

import csv
import io

import pytest
from zeep.exceptions import Fault

from tests.gateway.sites import serving
from tests.locations.shelf import shelve
from tests.support import slif


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shelved")


@pytest.fixture(scope="module")
def site(folder, pool):
    with serving(folder, pool, filled=False) as site:
        shelve(site.backend.store)
        yield site


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_proteins_panels(site, folder):
    report = site.http.get("/v1/locations/protein", params={"name": "lamp-1"})
    panels = [one["panel_id"] for one in report.json()["assertions"]]
    assert panels == ["lysosomes-1.a", "mouse-1.a"]
    assert [one.panel_id for one in site.soap().protein_locations("lamp-1").assertions] == panels
    assert slif("locations", "protein", "lamp-1", "--json", data_dir=folder).stdout.strip() == report.text


def test_the_matrix(site, folder):
    (row,) = table(site.http.get("/v1/locations/matrix", params={"go": "lysosome", "format": "csv"}).text)
    assert (row["go_id"], row["punctate"], row["nuclear"], row["golgi"]) == ("GO:0005764", "1", "1", "0")
    assert table(slif("locations", "matrix", "lysosome", "--csv", data_dir=folder).stdout) == [row]
    (by_soap,) = site.soap().location_matrix({"go": ["lysosome"]}).rows
    assert all(row[cell.location] == str(cell.papers) for cell in by_soap.cells)


def test_disagreements(site, folder):
    (row,) = table(site.http.get("/v1/locations/disagreements?format=csv").text)
    assert (row["protein"], row["disagrees_with"]) == ("LAMP1", "papers; go")
    assert [one.protein for one in site.soap().location_disagreements({"conflict": "go"}).proteins] == ["LAMP1"]
    assert "LAMP1" in slif("locations", "disagreements", data_dir=folder).stdout


def test_an_export_has_every_row_and_no_formula(site):
    rows = table(site.http.get("/v1/locations/assertions?format=csv&limit=1").text)
    assert len(rows) == site.soap().location_assertions({"limit": 1}).total == 7
    assert all(row["scope"].startswith("'=") for row in rows)


@pytest.mark.parametrize("query", ["assertions?go=nowhere&format=csv", "assertions?location=moon", "protein?name=%20"])
def test_a_bad_question_is_refused(site, query):
    assert site.http.get(f"/v1/locations/{query}").status_code in (400, 422)


def test_a_bad_question_is_a_soap_fault(site):
    with pytest.raises(Fault, match="nowhere"):
        site.soap().location_matrix({"go": ["nowhere"]})
