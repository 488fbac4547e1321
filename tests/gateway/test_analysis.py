import base64
import io
import json
import zipfile

import pytest
from PIL import Image

from slif.jobs.worker import Worker
from tests.gateway.corpus import image
from tests.support import EXAMPLES, eventually

IMAGE = {"image": ("cells.png", image(0).data)}
IMAGE_AS_FILE = {"file": IMAGE["image"]}
CAPTION = "Cells.\r\n(A) LAMP1 (green). (B) α-tubulin."


def test_a_posted_figure_is_analysed_and_not_stored(site):
    store = site.backend.store
    before = sorted(store.objects), store.changes.head()
    figure = site.http.post("/v1/analyze", files=IMAGE, data={"caption": CAPTION, "overlay": "true"}).json()
    assert (figure["caption"], figure["source"], figure["width"], figure["status"]) == (
        CAPTION,
        "cells.png",
        900,
        "complete",
    )
    assert [scope["label"] for scope in figure["scopes"]] == ["A", "B"]
    assert Image.open(io.BytesIO(base64.b64decode(figure["overlay"].partition(",")[2]))).size == (900, 300)
    assert (sorted(store.objects), store.changes.head()) == before
    assert site.backend.jobs.jobs(None) == []


def test_the_overlay_alone(site):
    reply = site.http.post("/v1/analyze", files=IMAGE, headers={"Accept": "image/png"})
    assert Image.open(io.BytesIO(reply.content)).format == "PNG"


def test_a_lab_states_its_channels_and_scale(site):
    stated = {"channels": "green=LAMP1, Blue:DAPI", "microns_per_pixel": "0.11"}
    (panel,) = site.http.post("/v1/analyze", files=IMAGE, data=stated).json()["panels"]
    (tile,) = panel["tiles"]
    assert (tile["type"], tile["box"], tile["microns_per_pixel"]) == ("fluorescence", [0, 0, 900, 300], 0.11)
    assert {c["colour"]: c["protein"] or c["stain"] for c in tile["channels"]} == {"green": "LAMP1", "blue": "DAPI"}


def test_a_caption_may_come_as_a_file_and_alone(site):
    figure = site.http.post("/v1/analyze", files={"caption": ("c.txt", "\ufeffα-tubulin\r\n".encode())}).json()
    assert (figure["caption"], figure["width"]) == ("α-tubulin", None)


@pytest.mark.parametrize(
    ("request_parts", "words"),
    [
        ({}, "give an image"),
        ({"files": {"image": ("a.png", b"not an image")}}, "not a readable image"),
        ({"files": IMAGE, "data": {"channels": "purple=LAMP1"}}, "the colours are red"),
        ({"files": IMAGE, "data": {"microns_per_pixel": "-1"}}, "microns_per_pixel"),
        ({"data": {"image": "cells.png"}}, "image"),
        ({"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, "boundary"),
    ],
)
def test_bad_input_is_named(site, request_parts, words):
    reply = site.http.post("/v1/analyze", **request_parts)
    assert reply.status_code == 400
    assert words in reply.json()["detail"]


def test_search_by_an_uploaded_image(start):
    site = start(filled=False)
    with Worker(site.backend.store, site.backend.pool).in_background():
        job = site.http.post("/v1/papers", files=IMAGE_AS_FILE).headers["location"]
        eventually(lambda: site.http.get(job).json()["state"] == "done")
    (hit,) = site.http.post("/v1/similar?by=look&group=figures", files=IMAGE).json()["hits"]
    assert hit["paper_id"] == site.http.get(job).json()["outcomes"][0]["paper_id"]


def test_topics_of_an_uploaded_figure(site):
    result = site.http.post("/v1/topics?panels=0", data={"caption": "Blot of actin."}).json()
    assert "blot" in [word["text"].lower() for word in result["topics"][0]["words"]]


def test_a_whole_paper_streams_figure_by_figure(site):
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.write(EXAMPLES / "lysosomes" / "article.xml", "article.xml")
    reply = site.http.post("/v1/analyze-paper", files={"file": ("paper.zip", package.getvalue())})
    assert reply.headers["x-figure-count"] == "2"
    assert [json.loads(line)["label"] for line in reply.text.splitlines()] == ["Figure 1", "Figure 2"]


def test_a_labs_paper_from_submission_to_removal(start):
    site = start(filled=False)
    lab = site.client(site.key("lab"))
    with Worker(site.backend.store, site.backend.pool).in_background():
        accepted = lab.post("/v1/papers", files=IMAGE_AS_FILE, data={"caption": "Quokka cells."})
        broken = lab.post("/v1/papers", files={"file": ("C:\\papers\\a.pdf", b"%PDF-1.7 cut")})
        assert accepted.status_code == 202
        eventually(lambda: [job["state"] for job in lab.get("/v1/jobs").json()] == ["failed", "done"])
    assert lab.get(broken.headers["location"]).json()["name"] == "a.pdf"
    paper = "/v1/papers/" + lab.get(accepted.headers["location"]).json()["outcomes"][0]["paper_id"]

    def seen_by(client):
        return client.get("/v1/search?q=quokka&group=papers").json()["total"], client.get(paper).status_code

    assert (seen_by(lab), seen_by(site.http)) == ((1, 200), (0, 404))
    lab.patch(paper, json={"public": True}).raise_for_status()
    assert seen_by(site.http) == (1, 200)
    assert site.client(site.key("rival")).delete(paper).status_code == 403
    lab.patch(paper, json={"public": False}).raise_for_status()
    assert seen_by(site.http) == (0, 404)
    assert lab.delete(paper).status_code == 204
    assert seen_by(lab) == (0, 404)
