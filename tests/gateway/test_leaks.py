"""What lab-a has not published shows nowhere to anyone else. A new route fails here until it is listed."""

import json
from urllib.parse import urlsplit

import pytest
from starlette.routing import compile_path
from zeep.exceptions import Fault
from zeep.helpers import serialize_object

from slif.records.access import Caller
from slif_services.gateway.app import REST
from slif_services.gateway.soap import routes as soap
from slif_services.gateway.soap.procedures import PROCEDURES
from slif_services.gateway.web.routes import PAGES
from tests.gateway.corpus import SECRETS, image
from tests.gateway.sites import serving

FIGURE, PANEL, TABLE = "hidden1-figure-1", "hidden1-figure-1.a", "hidden1-table-1"
IMAGE = {"files": {"image": image(6).data}, "data": {"caption": "Lysosomes move."}}

# Each shows a secret to lab-a, and names none itself.
LISTS = [
    *(
        f"GET {path}?group={group}"
        for path in ("/v1/search", "/v1/export", "/search")
        for group in ("figures", "tables")
    ),
    "GET /v1/search?limit=1&sort=newest",
    "GET /v1/suggest?q=protein:Za",
    "GET /v1/suggest?q=journal:Za",
    "GET /v1/count?field=journal",
    "GET /v1/similar?like=lyso-figure-1&q=year:1999",
    "POST /v1/similar?by=topics&q=year:1999",
    "GET /v1/topics?q=year:1999",
    "GET /topics?q=year:1999",
    "GET /",
    "GET /proteins/TP53",
    "GET /v1/jobs",
    "GET /jobs",
    "GET /v1/round?subject=pattern",
    "GET /curate?subject=pattern",
    "GET /v1/corrections",
]
# Each works for lab-a. To others it answers as it does for an id that never existed.
BY_ID = [
    *(
        f"GET {root}/{path}"
        for root in ("", "/v1")
        for path in ("papers/hidden1", f"figures/{FIGURE}", f"panels/{PANEL}")
    ),
    *(f"GET {path}" for path in (f"/tables/{TABLE}", f"/v1/tables/{TABLE}", f"/v1/tables/{TABLE}/csv")),
    f"GET /v1/figures/{FIGURE}/image?size=100",
    f"GET /v1/panels/{PANEL}/image?size=100",
    f"GET /v1/similar?like={PANEL}",
    f"GET /v1/topics?ids={FIGURE}",
    f"GET /search?like={PANEL}",
    "GET /v1/search?q=paper:hidden1",
    "PATCH /v1/papers/hidden1",
]
# These hold no private records even for their owner, or are tried in tests of their own below.
OTHERS = [
    *(
        f"GET {path}"
        for path in ("/help", "/analyze", "/sign-in", "/soap", "/soap/", "/healthz", "/readyz", "/metrics")
    ),
    "GET /locations",
    "GET /locations/panels",
    *(f"GET /v1/locations/{path}" for path in ("assertions", "matrix", "disagreements", "protein?name=TP53")),
    "POST /v1/analyze",
    "POST /v1/topics",
    "POST /analyze",
]
APART = ["GET /v1/jobs/1", "DELETE /v1/papers/1", "POST /v1/corrections", "POST /soap", "POST /soap/"]
UNREAD = ["POST /v1/papers", "POST /v1/analyze-paper", "POST /sign-in", "POST /sign-out"]
SOAP_CALLS = {
    "query": {"limit": 100},
    "suggest": {"q": "protein:Za"},
    "count": {"field": "journal"},
    "similar": {"like": ["lyso-figure-1"], "q": "year:1999"},
    "topics": {"q": "year:1999"},
    "get_paper": "hidden1",
    "get_figure": FIGURE,
    "get_panel": PANEL,
    "get_table": TABLE,
}
SOAP_PUBLIC = {
    "location_assertions": {},
    "protein_locations": "TP53",
    "location_matrix": {},
    "location_disagreements": {},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory, pool):
    with serving(tmp_path_factory.mktemp("leaks"), pool) as site:
        site.keys = {"owner": site.key("lab-a", "curate"), "rival": site.key("lab-b", "admin"), "anonymous": None}
        site.job = site.backend.jobs.submit_upload("zanzibar.png", b"x", "", Caller(owner="lab-a"))
        site.answer = {"figure_id": FIGURE, "tile": 1, "label": "gel"}
        site.client(site.keys["owner"]).post("/v1/corrections", json=site.answer).raise_for_status()
        yield site


def ask(site, who, line):
    method, url = line.split()
    body = {"POST": IMAGE, "PATCH": {"json": {"public": False}}}.get(method, {})
    if line == "POST /analyze":
        body = {"files": {"file": image(6).data}}
    return site.client(site.keys[who]).request(method, url, **body)


def tells(text):
    return any(secret in text.lower() for secret in SECRETS)


def test_every_route_and_procedure_is_listed():
    listed = [line.split() for line in LISTS + BY_ID + OTHERS + APART + UNREAD]
    for route in (route for module in (*REST, *PAGES, soap) for route in module.router.routes):
        pattern = compile_path(route.path)[0]
        assert any(method in route.methods and pattern.match(urlsplit(url).path) for method, url in listed), route
    assert {procedure.__name__ for procedure in PROCEDURES} == {*SOAP_CALLS, *SOAP_PUBLIC, "analyze"}


@pytest.mark.parametrize("line", LISTS + OTHERS)
def test_lists_leave_it_out(site, line):
    assert line in OTHERS or tells(ask(site, "owner", line).text)
    assert not tells(ask(site, "rival", line).raise_for_status().text)
    assert not tells(ask(site, "anonymous", line).text)


@pytest.mark.parametrize("line", BY_ID)
def test_its_ids_are_like_ids_that_never_existed(site, line):
    own = ask(site, "owner", line)
    assert not own.is_error
    for who in ("rival", "anonymous"):
        reply, for_nothing = ask(site, who, line), ask(site, who, line.replace("hidden1", "hidden2"))
        assert reply.content != own.content
        assert (reply.status_code, reply.text) == (
            for_nothing.status_code,
            for_nothing.text.replace("hidden2", "hidden1"),
        )


def test_a_rival_cannot_follow_correct_or_delete_it(site):
    owner, rival = site.client(site.keys["owner"]), site.client(site.keys["rival"])
    assert rival.get(f"/v1/jobs/{site.job.id}").status_code == 404
    assert rival.post("/v1/corrections", json=site.answer).status_code == 404
    assert rival.delete("/v1/papers/hidden1").status_code == 404
    assert owner.get(f"/v1/jobs/{site.job.id}").status_code == owner.get("/v1/papers/hidden1").status_code == 200


def test_soap_leaves_it_out(site):
    for who, key in site.keys.items():
        service = site.soap(key)
        for name, argument in (SOAP_CALLS | SOAP_PUBLIC).items():
            try:
                answer = json.dumps(serialize_object(service[name](argument)))
            except Fault as fault:
                answer = fault.code
            assert tells(answer) == (who == "owner" and name in SOAP_CALLS), (who, name)
