"""The pages as HTML. `test_browser.py` uses them."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.records.base import Span
from slif.records.search import Snippet
from slif_services.gateway.web.passages import caption_stretches, excerpt
from tests.gateway.corpus import MARKUP, figure

PAGE = {"Accept": "text/html"}


def opened(site, url, status=200, **params):
    reply = site.http.get(url, headers=PAGE, params=params or None, follow_redirects=True)
    assert reply.status_code == status, url
    return lxml.html.fromstring(reply.text)


def test_every_link_of_every_kind_of_page_works_and_nothing_comes_from_outside(site):
    starts = ["/", "/search?q=LAMP1", "/search?group=papers", "/search?group=tables", "/search?like=lyso-figure-1.a"]
    starts += ["/figures/lyso-figure-1", "/papers/lyso", "/topics", "/help", "/curate", "/analyze", "/jobs"]
    starts += ["/locations", "/locations/panels?location=punctate", "/proteins/LAMP1"]
    pages = [opened(site, url) for url in starts]
    loaded = {url for page in pages for url in page.xpath("//@src | //link/@href")}
    assert all(url.startswith("/") and not url.startswith("//") for url in loaded)
    for url in loaded | {url for page in pages for url in page.xpath("//a/@href[starts-with(., '/')]")}:
        assert site.http.get(url).status_code == 200, url


@pytest.mark.parametrize(
    "url",
    [
        "/proteins/LAMP1",
        "/locations/panels",
        "/figures/odd-figure-1",
        "/papers/odd",
        "/search?q=paper:odd",
        "/search?group=papers",
        f'/search?q="{MARKUP}"',
        f"/search?q=({MARKUP}",
    ],
)
def test_markup_in_a_paper_or_a_query_stays_text(site, url):
    reply = site.http.get(url, headers=PAGE)
    assert "&lt;" in reply.text
    assert MARKUP not in reply.text
    assert "javascript:" not in reply.text
    assert "default-src 'self'" in reply.headers["content-security-policy"]


def test_a_card_has_its_own_caption_the_reference_and_links(site):
    (card,) = opened(site, "/search", q="protein:LAMP1 type:fluorescence figure:lyso-figure-1").xpath("//article")
    assert card.xpath(".//mark/text()") == ["LAMP1"]
    assert "Ada Example, Made-up Cells 2021" in card.text_content()
    assert "Blot" not in card.text_content()
    assert {"https://doi.org/10.1/lyso", "https://www.uniprot.org/uniprotkb/P11279"} <= set(card.xpath(".//a/@href"))


@pytest.mark.parametrize(
    "url", ["/search?q=RELA", "/search?q=RELA&group=papers", "/figures/rela-figure-1", "/papers/rela"]
)
def test_retractions_are_flagged(site, url):
    assert "Retracted" in opened(site, url).text_content()


def test_a_facet_narrows_all_of_a_query_with_or(site):
    (url,) = opened(site, "/search", q="RELA OR ACAT-1").xpath("//aside//a[text()='Nuclear']/@href")
    assert opened(site, url).xpath("//article/@data-id") == ["rela-figure-1.a"]


def test_a_bad_query_is_kept_and_pointed_at(site):
    page = opened(site, "/search", 400, q="actin type:blot")
    assert page.xpath("//input[@name='q']/@value") == ["actin type:blot"]
    assert page.xpath("//mark/text()") == ["blot"]


def test_an_empty_store_has_pages_too(start):
    site = start(filled=False)
    assert "slif ingest" in opened(site, "/").text_content()
    for url in ("/search", "/search?q=actin", "/topics", "/curate", "/locations", "/proteins/Cdc42/Rac1"):
        opened(site, url)


def test_the_captions_stretches_add_up_and_know_their_panels():
    made_up = figure("a", "LAMP1", "Title.")
    stretches = caption_stretches(made_up)
    assert "".join(stretch.text for stretch in stretches) == made_up.caption
    assert "".join(stretch.text for stretch in stretches if stretch.own == [1]) == "(B) Blot of actin."
    assert stretches[0].shared == [0, 1, 2]


@given(st.lists(st.text("ab", min_size=1, max_size=12), min_size=1, max_size=80), st.data())
def test_an_excerpt_is_short_and_shows_the_match(words, data):
    words.insert(data.draw(st.integers(0, len(words))), "MATCH")
    text = " ".join(words)
    stretches = excerpt(Snippet(text=text, marks=[Span(text.index("M"), text.index("M") + 5)]), 170)
    shown = "".join(stretch.text for stretch in stretches).strip("… ")
    assert shown in text
    assert len(shown) <= 170
    assert [stretch.text for stretch in stretches if stretch.marked] == ["MATCH"]
