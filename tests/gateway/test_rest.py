import csv
import io
import json

import pytest
from PIL import Image

from slif.errors import UnavailableError
from tests.support import slif

QUERY = "type:gel protein:actin"


def ids(reply):
    return [hit["id"] for hit in reply.raise_for_status().json()["hits"]]


def picture(reply):
    return Image.open(io.BytesIO(reply.raise_for_status().content))


def test_the_command_line_rest_and_soap_find_the_same_panels(site):
    by_rest = site.http.get("/v1/search", params={"q": QUERY})
    printed = slif("search", QUERY, "--json", data_dir=site.backend.store.folder).stdout
    by_soap = site.soap().query(
        {"criteria": [{"field": "type", "keys": ["gel"]}, {"field": "protein", "keys": ["actin"]}]}
    )
    assert len(ids(by_rest)) == 6
    assert json.loads(printed) == by_rest.json()
    assert [hit.id for hit in by_soap.hits] == ids(by_rest)


def test_next_leads_through_every_result_once(site):
    found, url = [], "/v1/search?limit=5"
    while url:
        reply = site.http.get(url)
        found += ids(reply)
        url = reply.json()["next"]
    assert len(found) == len(set(found)) == reply.json()["total"] == 18


def test_suggestions_similar_panels_topics_and_counts(site):
    suggestions = site.http.get("/v1/suggest", params={"q": "protein:LA"}).json()["suggestions"]
    assert "protein:LAMP1" in [suggestion["text"] for suggestion in suggestions]
    assert ids(site.http.get("/v1/similar?like=lyso-figure-1.b&by=look"))[0].endswith(".b")
    assert site.http.get("/v1/topics").json()["topics"][0]["panels"]
    (value,) = site.http.get("/v1/count?field=location&q=protein:LAMP1").json()["values"]
    assert (value["value"], value["count"]) == ("punctate", 2)


def test_exports_hold_all_results(site):
    expected = ids(site.http.get("/v1/search", params={"q": QUERY, "sort": "newest"}))
    as_csv = site.http.get("/v1/export", params={"q": QUERY})
    as_lines = site.http.get("/v1/export", params={"q": QUERY, "format": "jsonl"})
    assert [row["id"] for row in csv.DictReader(io.StringIO(as_csv.content.decode("utf-8-sig")))] == expected
    assert [json.loads(line)["id"] for line in as_lines.text.splitlines()] == expected
    assert "content-length" not in as_csv.headers


def test_a_tables_csv_keeps_numbers_and_runs_no_formula(site):
    reply = site.http.get(site.http.get("/v1/tables/lyso-table-1").json()["csv_url"])
    rows = list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert rows == [["Protein", "Change"], ["'=HYPERLINK(1)", "-0.50", "α, β"]]


def test_records_lead_to_their_images(site):
    figure = site.http.get("/v1/papers/lyso").json()["figures"][0]
    assert figure == site.http.get(f"/v1/figures/{figure['id']}").json()
    assert picture(site.http.get(figure["image_url"])).size == (900, 300)
    panel = site.http.get(f"/v1/panels/{figure['panels'][1]['id']}").json()
    assert (panel["scope"], panel["reference"]["title"]) == ("Lysosomes move. (B) Blot of actin.", "Lysosomes")
    assert picture(site.http.get(panel["image_url"])).getpixel((150, 150)) == (128, 128, 128)
    assert picture(site.http.get(panel["image_url"], params={"tile": 0})).size == (260, 260)
    assert picture(site.http.get(figure["image_url"], params={"size": 90})).size == (90, 30)


def test_a_channel_is_shown_alone(site):
    blue = picture(site.http.get("/v1/panels/lyso-figure-1.a/image?tile=0&channel=blue"))
    assert blue.getpixel((130, 130)) > 150
    assert blue.getpixel((10, 10)) < 20


def test_an_unchanged_image_is_not_sent_again(site):
    url = "/v1/figures/lyso-figure-1/image"
    known = {"If-None-Match": site.http.get(url).headers["etag"]}
    assert site.http.get(url, headers=known).status_code == 304
    assert site.http.get(url, headers=known, params={"size": 100}).status_code == 200


@pytest.mark.parametrize(
    ("url", "status", "words"),
    [
        ("/v1/search?q=colour:red", 400, "The fields are caption"),
        ("/v1/search?limit=0", 400, "limit"),
        ("/v1/search?group=rows", 400, "'panels'"),
        ("/v1/search?cursor=nonsense", 400, "cursor"),
        ("/v1/export?q=(", 400, "must follow"),
        ("/v1/papers/10.1/nothing", 404, "no paper 10.1/nothing"),
        ("/v1/panels/lyso-figure-1.a/image?tile=5", 404, "no tile 5"),
        ("/v1/panels/lyso-figure-1.a/image?tile=0&channel=red", 404, "no red channel"),
        ("/v1/nothing", 404, "Not Found"),
        ("/v1/analyze", 405, "Method Not Allowed"),
    ],
)
def test_errors_are_problem_documents(site, url, status, words):
    reply = site.http.get(url)
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.status_code == reply.json()["status"] == status
    assert words in reply.json()["detail"]


def test_a_malformed_query_says_where(site):
    assert site.http.get("/v1/search", params={"q": 'actin "open'}).json()["position"] == 6


@pytest.mark.parametrize(("error", "status"), [(UnavailableError, 503), (RuntimeError, 500)])
def test_a_failing_service_is_not_named_to_callers(site, monkeypatch, error, status):
    def fail(_):
        raise error("query.internal:50051")

    monkeypatch.setattr(site.backend.query, "search", fail)
    for url in ("/v1/search", "/readyz"):
        reply = site.client().get(url)
        assert (reply.json()["status"], "query.internal" in reply.text) == (status, False)
    assert site.http.get("/healthz").status_code == 200


def test_metrics_count_routes_and_not_ids(site):
    site.http.get("/v1/figures/lyso-figure-1")
    site.http.get("/readyz").raise_for_status()
    metrics = site.http.get("/metrics").text
    assert 'slif_http_requests_total{method="GET",route="/v1/figures/{id}",status="200"}' in metrics
    assert "lyso" not in metrics
