"""The tasks of SLIF's user study, and what its users missed, in Chromium."""

import re
import shutil
from contextlib import nullcontext

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from slif.jobs.worker import Worker
from tests.support import EXAMPLES

pytestmark = pytest.mark.cluster

PATIENCE_MS = 90_000
PAGES = [
    "/",
    "/search?q=cells+-type:chart",
    "/search?q=RELA&group=figures",
    "/search?group=papers",
    "/search?group=tables",
    "/search?q=RELA+year:2021",
    "/search?q=type:blot",
    "/search?like=lyso-figure-1.a&unlike=lyso-figure-1.b",
    "/figures/lyso-figure-1?panel=lyso-figure-1.a",
    "/papers/lyso",
    "/tables/lyso-table-1",
    "/proteins/LAMP1",
    "/locations",
    "/locations/panels",
    "/topics",
    "/analyze",
    "/jobs",
    "/curate?subject=pattern",
    "/sign-in",
    "/help",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "these tests need Chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, site):
    """Fails a test in which a script throws, the page's own policy blocks something, or a request leaves."""
    faults = []
    with browser.new_context(base_url=site.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith(("http://127.0.0.1", "data:")) or faults.append(request)
        )
        yield page
    assert not faults


def box(page):
    return page.get_by_role("combobox", name="Search figures")


def search(page, words):
    page.goto("/")
    box(page).fill(words)
    box(page).press("Enter")


def narrow(page, name):
    page.get_by_label("Filters").get_by_role("link", name=name, exact=True).click()


def show(page, view):
    page.get_by_label("Views").get_by_role("link", name=view).click()


def expect_heading(page, text):
    expect(page.locator("h1")).to_have_text(text)


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    return [(page.url, found["id"], found["nodes"][0]["html"]) for found in serious]


def test_papers_that_imaged_a_protein_by_fluorescence(page):
    search(page, "ACAT-1")
    narrow(page, "Fluorescence")
    show(page, "Papers")
    expect(page.locator("article h2")).to_have_text(["Lipid droplets"])
    page.get_by_role("link", name="Lipid droplets").click()
    expect(page.locator(".paper-top .names").first).to_contain_text("ACAT-1")


def test_how_many_papers_have_gels_of_a_protein_by_keyboard_alone(page):
    page.goto("/search?group=papers")
    page.keyboard.press("/")
    page.keyboard.type("type:gel protein:act")
    expect(page.get_by_role("option").first).to_contain_text("protein:actin", ignore_case=True)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Conditions").locator("li")).to_have_count(2)
    expect_heading(page, "4 papers")


def test_browsing_the_third_topic(page):
    page.goto("/")
    page.get_by_role("link", name="Topics").click()
    third = page.locator("article").nth(2)
    title = third.locator("h2").inner_text()
    sizes = page.locator(".thumbnails img").evaluate_all("all => all.map(img => `${img.width}x${img.height}`)")
    assert len(sizes) > 3
    assert len(set(sizes)) == 1
    third.get_by_role("link", name="Browse its panels").click()
    expect(page.get_by_role("list", name="Conditions")).to_contain_text(title)
    expect(page.locator("article").first).to_be_visible()


def test_a_high_resolution_micrograph_of_actin_and_its_topics(page):
    search(page, "actin")
    narrow(page, "Fluorescence")
    page.locator("aside section", has_text="Resolution").get_by_role("link").first.click()
    expect(page.locator("article")).to_contain_text(["0.05 µm/pixel"])
    page.locator("article h2 a").click()
    page.locator(".related", has_text="Topics").get_by_role("link").first.click()
    expect(page.locator("article[data-id='acat-figure-2.a']")).to_be_visible()


def test_nuclear_translocation_by_fluorescence(page):
    search(page, '"nuclear translocation"')
    expect_heading(page, "3 panels")
    narrow(page, "Fluorescence")
    show(page, "Papers")
    expect_heading(page, "1 paper")
    expect(page.locator("article")).to_contain_text("Retracted")


def test_conditions_change_without_starting_again_and_back_works(page):
    search(page, "LAMP1 type:fluorescence")
    page.get_by_role("link", name="Exclude LAMP1").click()
    expect(box(page)).to_have_value("-LAMP1 type:fluorescence")
    page.get_by_role("link", name="Remove Type Fluorescence").click()
    expect_heading(page, "15 panels")
    page.go_back()
    expect(box(page)).to_have_value("-LAMP1 type:fluorescence")
    page.locator("article h2 a").first.click()
    page.get_by_role("link", name="Back to the results").click()
    expect_heading(page, "3 panels")


def test_an_empty_result_says_what_to_drop(page):
    search(page, "RELA year:2021")
    page.get_by_role("link", name="Drop Year: 2021").click()
    expect_heading(page, "1 panel")


def test_marks_on_two_pages_find_similar_results(page, monkeypatch):
    monkeypatch.setattr("slif_services.gateway.web.search.PAGE_SIZE", 1)
    page.goto("/search?q=figure:lyso-figure-1+-type:fluorescence")
    for _ in range(2):
        card = page.locator("article")
        card.get_by_label("Interesting" if card.get_attribute("data-id").endswith(".b") else "Not this").check()
        page.get_by_label("Pages").get_by_role("link").click()
    page.get_by_label("keep the conditions").uncheck()
    expect(page.locator("#feedback output")).to_have_text("1 interesting, 1 not")
    page.get_by_role("button", name="Find similar").click()
    expect(page.get_by_label("What you marked").locator("li")).to_contain_text(["Like Figure 1B", "Unlike Figure 1C"])
    expect(page.locator("article").first).to_contain_text("Gel or blot")


def test_pointing_at_a_panel_lights_its_scope_and_the_figure_zooms(page):
    page.goto("/figures/lyso-figure-1")
    page.locator("svg [data-panel='1']").hover()
    assert "".join(page.locator(".caption .lit").all_inner_texts()) == "(B) Blot of actin."
    page.locator("svg [data-panel='2']").click()
    expect(page.locator("details[open]")).to_contain_text("Time (min)")
    expect(page).to_have_url(re.compile(r"panel=lyso-figure-1\.c$"))
    width = page.locator(".sheet").bounding_box()["width"]
    page.locator(".canvas").press("+")
    assert page.locator(".sheet").bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.05)


def test_a_cell_of_the_matrix_leads_to_its_panels(page):
    page.goto("/locations")
    cell = page.locator("tr", has_text="lysosome").get_by_role("link").first
    count = int(cell.inner_text())
    cell.click()
    expect(page.locator("article")).to_contain_text(["LAMP1"] * count)


def test_a_dropped_figure_is_stored_only_when_asked(page, start):
    site = start(filled=False)
    key = site.key("lab")
    page.goto(f"{site.url}/analyze")
    page.locator("main").get_by_role("link", name="Sign in").click()
    page.get_by_label("API key").fill(key)
    page.keyboard.press("Enter")
    page.locator("[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"nonsense"})
    expect(page.locator("#status")).to_contain_text("Not a readable image")
    page.locator("[type=file]").set_input_files(EXAMPLES / "lysosomes" / "figure1.jpg")
    expect(page.locator("#status")).to_contain_text("Nothing was stored")
    expect(page.locator(".analysed .tiles").first).to_contain_text("Fluorescence")
    assert serious_findings(page) == list(site.backend.store.objects) == []
    with Worker(site.backend.store, site.backend.pool).in_background():
        page.get_by_role("button", name="Store it, private to lab").click()
        page.get_by_role("link", name="Stored, with 1 figure").click()
    page.get_by_role("button", name="Publish it").click()
    expect(page.locator("main")).to_contain_text("Everyone can see this paper")
    assert site.http.get("/v1/search?group=papers").json()["total"] == 1


def test_a_curator_corrects_and_confirms_by_keyboard(page, start):
    site = start()
    page.goto(f"{site.url}/curate?subject=pattern")
    for key in ("4", "Enter", "ArrowRight", "2", "ArrowLeft", "3"):
        with page.expect_response("**/v1/corrections") if "Arrow" not in key else nullcontext():
            page.keyboard.press(key)
    first, second, third = site.http.get("/v1/corrections").json()
    assert (first["label"], second["label"], third["label"]) == ("other", second["predicted"], "punctate")
    assert "set by a curator" in site.http.get(f"/figures/{first['figure_id']}").text


@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_fits_and_passes_axe(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    findings = []
    for url in PAGES:
        page.goto(url)
        findings += serious_findings(page)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            findings.append((url, "is wider than the screen"))
    assert not findings, "\n".join(map(str, findings))
