import re

import pytest
from starlette.exceptions import HTTPException
from zeep.exceptions import Fault

from slif.errors import SlifError
from slif_services.gateway.app import create_app
from slif_services.gateway.settings import GatewaySettings
from slif_services.gateway.throttle import RateLimiter
from tests.support import slif

MB = 2**20
FIGURE = {"data": {"caption": "Cells."}}
PAGE = {"Accept": "text/html"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Host": "[oops"}, 400),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(site, headers, status):
    assert site.http.get("/v1/search", headers=headers).status_code == status
    assert site.http.post("/v1/analyze", headers=headers, **FIGURE).status_code == status


def test_a_proxys_visitors_are_not_the_operator(site):
    assert site.http.get("/v1/jobs").status_code == 200
    assert site.http.get("/v1/jobs", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 401


def test_another_address_needs_a_key(site, keyed):
    everywhere = GatewaySettings(host="0.0.0.0")
    with pytest.raises(SlifError, match="slif keys create"):
        create_app(site.backend, everywhere)
    create_app(keyed.backend, everywhere)


def test_a_public_url_with_an_admin_key_and_no_anonymous_readers(start):
    site = start(filled=False, public_url="https://slif.example", admin_key="k" * 24, anonymous_read=False)
    assert 'location="https://slif.example/soap"' in site.http.get("/soap?wsdl", headers={"Host": "slif.example"}).text
    assert [site.http.get(url).status_code for url in ("/v1/search", "/", "/sign-in", "/readyz")] == [
        401,
        401,
        200,
        200,
    ]
    assert site.client("k" * 24).get("/v1/corrections").status_code == 200
    assert "Secure" in site.http.post("/sign-in", data={"key": "k" * 24}).headers["set-cookie"]


@pytest.mark.parametrize(
    ("role", "statuses"),
    [(None, [200, 401, 401]), ("read", [200, 403, 403]), ("submit", [200, 200, 403]), ("curate", [200, 200, 200])],
)
def test_roles_are_alike_for_rest_soap_and_pages(keyed, role, statuses):
    key = role and keyed.key("lab-c", role)
    client, soap = keyed.client(key), keyed.soap(key)
    replies = client.get("/v1/search"), client.post("/v1/analyze", **FIGURE), client.get("/v1/round")
    assert [reply.status_code for reply in replies] == statuses
    assert [client.get(url, headers=PAGE).status_code for url in ("/search", "/analyze", "/curate")] == statuses
    if statuses[1] == 200:
        assert soap.analyze({"caption": "Cells."}).caption == "Cells."
    else:
        with pytest.raises(Fault, match="submit role"):
            soap.analyze({"caption": "Cells."})


def test_no_route_changes_or_analyses_anything_without_a_key(keyed):
    paths = keyed.http.get("/openapi.json").json()["paths"]
    writes = [(method, path) for path, methods in paths.items() for method in methods if method != "get"]
    assert len(writes) >= 8
    for method, path in [*writes, ("post", "/analyze")]:
        assert keyed.http.request(method, path.format(id="lyso")).status_code == 401, path


def test_keys_by_the_command_line(start):
    site = start(filled=False)
    folder = site.backend.store.folder
    secret = slif("keys", "create", "lab-a", "--role", "curate", data_dir=folder).stdout.strip()
    assert site.client(secret).get("/v1/corrections").status_code == 200
    assert not any(secret[-32:].encode() in path.read_bytes() for path in folder.glob("slif.db*"))
    key_id, owner, role, *_ = slif("keys", "list", data_dir=folder).stdout.split()
    assert (owner, role) == ("lab-a", "curate")
    slif("keys", "revoke", key_id, data_dir=folder)
    assert site.client(secret).get("/v1/search").status_code == 401
    assert site.http.get("/v1/jobs").status_code == 401, "revoking the last key must not open the door"


def test_signing_in_and_out(keyed):
    browser, key = keyed.client(), keyed.key("lab-a")
    assert browser.post("/sign-in", data={"key": "wrong"}).status_code == 403
    reply = browser.post("/sign-in", data={"key": f" {key}\n", "next": "/papers/hidden1"})
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert "Only lab-a can see" in browser.get(reply.headers["location"]).text
    browser.post("/sign-out")
    assert browser.get("/papers/hidden1").status_code == 404


@pytest.mark.parametrize(
    "target", ["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"]
)
def test_signing_in_leads_to_no_other_site(keyed, target):
    reply = keyed.client().post("/sign-in", data={"key": keyed.key("lab-c"), "next": target})
    assert reply.headers["location"] == "/"


def test_one_rate_limit_covers_rest_soap_and_pages(start):
    site = start(filled=False, requests_per_minute=3)
    key = site.key("lab")
    client, soap = site.client(key), site.soap(key)
    client.get("/v1/search").raise_for_status()
    client.get("/help").raise_for_status()
    soap.query({})
    for reply in (client.get("/v1/search"), client.get("/help", headers=PAGE), client.post("/soap")):
        assert reply.status_code == 429
        assert 0 < int(reply.headers["retry-after"]) <= 20
    with pytest.raises(Fault, match="3 requests a minute"):
        soap.query({})
    assert client.get("/readyz").status_code == site.http.get("/v1/search").status_code == 200


def test_wrong_keys_count_against_their_address(start):
    site = start(filled=False, requests_per_minute=2)
    assert [site.client(f"wrong{n}").get("/v1/search").status_code for n in range(3)] == [401, 401, 429]


def test_retry_after_is_true():
    now = [0.0]
    limiter = RateLimiter(6, lambda: now[0])
    for _ in range(6):
        limiter.charge("a")
    with pytest.raises(HTTPException) as refused:
        limiter.charge("a")
    now[0] += int(refused.value.headers["Retry-After"])
    assert now == [10]
    limiter.charge("a")


def test_overload_and_large_bodies_are_refused(start):
    site = start(filled=False, max_analyses=1, max_upload_mb=2)
    lab = site.client(site.key("lab"))
    with site.app.state.gateway.analyses.hold():
        reply = lab.post("/v1/analyze", **FIGURE)
    assert (reply.status_code, reply.headers["retry-after"]) == (429, "5")
    assert lab.post("/v1/analyze").status_code == 400
    assert lab.post("/v1/analyze", **FIGURE).status_code == 200, "a failed request must give its place back"
    assert lab.post("/v1/papers", files={"file": bytes(3 * MB)}).status_code == 413
    assert site.http.post("/soap", content=bytes(MB + 1)).status_code == 401
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    for url, media_type in [("/soap", "text/xml"), ("/v1/papers", "multipart/form-data; boundary=b")]:
        of_unstated_length = iter([head, *[bytes(MB)] * 3])
        assert lab.post(url, content=of_unstated_length, headers={"Content-Type": media_type}).status_code == 413


def test_images_are_withheld_by_licence(start):
    site = start(withheld_licenses="cc-by-nc*, unknown")
    lab = site.client(site.key("lab-a"))
    for client, shown in [(site.http, {"lyso", "odd"}), (lab, {"lyso", "odd", "hidden1"})]:
        hits = client.get("/v1/search?limit=100").json()["hits"]
        assert {hit["paper_id"] for hit in hits if hit["image_url"]} == shown
        assert {hit["paper_id"] for hit in hits if client.get(f"/v1/panels/{hit['id']}/image").is_success} == shown
    assert "CC BY-NC" in site.http.get("/v1/figures/acat-figure-1/image?size=100").json()["detail"]
    assert "withheld" in site.http.get("/figures/acat-figure-1").text
    for url in (
        "/",
        "/search",
        "/topics",
        "/papers/acat",
        "/v1/topics",
        "/v1/export",
        "/v1/similar?like=lyso-figure-1",
    ):
        assert not re.search(r"/(acat|rela)-[\w.-]+/image", site.http.get(url).raise_for_status().text), url
