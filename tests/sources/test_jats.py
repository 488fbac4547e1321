from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.analyser import NoArtefacts
from slif.errors import InputError
from slif.pipeline import FigureTask, analyze_figure, local_analysers
from slif.sources.upload import read_upload
from tests.sources.making import article, figure, picture, read_all, write
from tests.support import EXAMPLES

DOCTYPE = '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) v1.2//EN" "{}">'
TABLE = "<table-wrap><label>Table {}</label><table><tr><td>a</td></tr></table></table-wrap>"


@pytest.fixture
def read(tmp_path):
    def read(xml, files=None):
        (document,) = read_all(write(tmp_path, {"article.xml": xml, **(files or {})}) / "article.xml")
        return document

    return read


def caption_of(xml):
    return read_upload("article.xml", article(figure(caption=xml)))[0].figures[0]


def analysed(source):
    return analyze_figure(FigureTask("figure", source), local_analysers(NoArtefacts())).figure


def test_example():
    (document,) = read_all(EXAMPLES / "lysosomes")
    assert document.reference.model_dump(exclude_defaults=True) == {
        "title": "Starvation gathers lysosomes around the nucleus (made-up example)",
        "authors": ["Ada Example", "Ben Sample"],
        "journal": "Journal of Made-up Examples",
        "year": 2024,
        "doi": "10.5555/slif.example.1",
        "license": "CC BY",
        "license_url": "https://creativecommons.org/licenses/by/4.0/",
    }
    first = document.figures[0]
    assert [span.of(first.caption) for span in first.bold] == ["A", "B", "C"]
    assert [mention.labels for mention in first.mentions] == [["A"], ["B"], ["A", "C"]]
    assert document.tables[0].table.rows[1].cells == ["LAMP1", "Mouse", "1:200", "Immunofluorescence"]


def test_figures_are_kept_with_what_they_have(read):
    body = figure(label=None) + figure(caption=None) + figure(link="gone.png") + figure(link="bad.png")
    figures = read(article(body), {"f1.png": picture(), "bad.png": b"<html>"}).figures
    assert [(f.label, f.caption, bool(f.image)) for f in figures] == [
        (None, "Cells.", True),
        ("Figure 1", "", True),
        ("Figure 1", "Cells.", False),
        ("Figure 1", "Cells.", False),
    ]
    assert figures[2].problems == ["the image file gone.png is missing"]
    assert "bad.png: not a readable image" in figures[3].problems[0]


def test_group_of_lettered_children_is_one_figure(read):
    children = figure("(a)", "<p>Actin.</p>", "a.png", 'id="a"') + figure("(b)", "<p>Tubulin.</p>", "b.png", 'id="b"')
    group = f"<fig-group><label>Figure 2</label><caption><p>Two stains.</p></caption>{children}</fig-group>"
    files = {"a.png": picture("red", (300, 200)), "b.png": picture("blue", (200, 200))}
    (one,) = read(article(f'<p>See <xref ref-type="fig" rid="b">here</xref>.</p>{group}'), files).figures
    assert (one.label, one.caption) == ("Figure 2", "Two stains. (a) Actin. (b) Tubulin.")
    assert [one.image.pixels[panel.box.slices][-1, -1].tolist() for panel in one.panels] == [[255, 0, 0], [0, 0, 255]]
    assert one.mentions[0].labels == ["b"]
    assert [(panel.label, panel.box) for panel in analysed(one).panels] == [(p.label, p.box) for p in one.panels]


def test_group_of_a_figure_and_its_supplements(read):
    supplement = figure("Figure 1—figure supplement 1.", attributes='specific-use="child-fig"')
    figures = read(article(f"<fig-group>{figure('Figure 1.')}{supplement}</fig-group>")).figures
    assert [one.label for one in figures] == ["Figure 1", "Figure 1—figure supplement 1"]


def test_several_graphics_are_stacked_and_notes_left_out(read):
    notes = (
        "<p><supplementary-material><label>Source data 1.</label><caption><p>Counts.</p></caption>"
        '</supplementary-material><media xlink:href="v.mp4"><caption><p>A film.</p></caption></media></p>'
        "<p><bold>DOI:</bold> <ext-link>http://dx.doi.org/10.5555/x.003</ext-link></p>"
    )
    graphics = '<graphic xlink:href="a.png"/><graphic xlink:href="b.png"/>'
    files = {"a.png": picture("red"), "b.png": picture("blue")}
    (one,) = read(article(f"<fig><caption><p>Cells.</p>{notes}</caption>{graphics}</fig>"), files).figures
    assert one.caption == "Cells."
    assert one.image.pixels[[0, -1], 0].tolist() == [[255, 0, 0], [0, 0, 255]]


@pytest.mark.parametrize("damaged", [False, True])
def test_best_readable_alternative_once(read, damaged):
    links = "".join(f'<graphic xlink:href="{link}"/>' for link in ("", "small.gif", "big.tif", "mid.jpg"))
    tiff, jpeg = picture(size=(400, 300), format="TIFF"), picture(size=(200, 150), format="JPEG")
    files = {"small.gif": picture(format="GIF"), "big.tif": tiff[:5000] if damaged else tiff, "mid.jpg": jpeg}
    (one,) = read(article(f"<fig><alternatives>{links}</alternatives></fig>"), files).figures
    assert (one.image.data, one.problems) == (jpeg if damaged else tiff, [])


@pytest.mark.parametrize(
    ("link", "file"),
    [
        ("f1", "f1.png"),
        ("f1.eps", "f1.webp"),
        ("pone.0001.g001", "pone.0001.g001.png"),
        ("F1.TIF", "f1.Png"),
        ("images/f%201.png", "images/f 1.png"),
        ("elsewhere\\f1.png", "f1.png"),
    ],
)
def test_the_file_is_found(read, link, file):
    document = read(article(figure(link=link)), {file: picture(), "pone.0001.g002.png": picture("blue")})
    assert document.figures[0].image.data == picture()


@pytest.mark.parametrize(
    "panels",
    [
        "<list><list-item><label>A</label><p>Actin\u2009in\u2009cells.</p></list-item>"
        "<list-item><label>B,\u2009C</label><p>Tubulin in cells.</p></list-item></list>",
        "<p><bold>A</bold> Actin in cells. <bold>B</bold>,\u2009<bold>C</bold>\u2009Tubulin in cells.</p>",
        '<list list-type="alpha-upper"><list-item><p>Actin in cells.</p></list-item>'
        + "<list-item><p>Tubulin in cells.</p></list-item>" * 2
        + "</list>",
    ],
)
def test_scopes_for_each_letter(panels):
    result = analysed(caption_of(f"<title>Two stains.</title>{panels}"))
    texts = {scope.label: result.text_of(scope.spans) for scope in result.scopes}
    assert {letter: ("Actin" in text, "Tubulin" in text) for letter, text in texts.items()} == {
        "A": (True, False),
        "B": (False, True),
        "C": (False, True),
    }


TEX = r"<tex-math>\documentclass{minimal}\usepackage{amsmath}\begin{document}$$x=2$$\end{document}</tex-math>"
MATH = "<mml:math> <mml:mi>x</mml:mi> <mml:mo>=</mml:mo> <mml:mn>2</mml:mn> </mml:math>"


@pytest.mark.parametrize("formula", [f"<alternatives>{TEX}{MATH}</alternatives>", TEX + MATH, TEX])
def test_formula_once(formula):
    assert caption_of(f"<p>At <inline-formula>{formula}</inline-formula> only.</p>").caption == "At x=2 only."


def test_superscripts_keep_their_meaning():
    xml = '<p>10<sup>5</sup> Atg5<sup>−/−</sup> LAMP1<sup><xref ref-type="bibr">12</xref></sup> cells</p>'
    assert caption_of(xml).caption == "10⁵ Atg5−/− LAMP1 [12] cells"


def test_title_paragraph_and_nesting(read):
    document = read(article(f"<p>Before{figure(caption='<title>Title.</title><p>Legend.</p>')} and after.</p>"))
    assert (document.figures[0].caption, document.body) == ("Title. Legend.", "Before and after.")


def test_floats_anywhere(read):
    pictured = '<table-wrap><label>3</label><graphic xlink:href="t3"/></table-wrap>'
    after = (
        f"<back><app-group><app>{figure('Figure A1')}{TABLE.format(1)}</app></app-group><sec>{pictured}</sec></back>"
        f"<floats-group>{figure()}{TABLE.format(2)}</floats-group>"
    )
    document = read(article(after=after), {"t3.gif": picture(format="GIF")})
    assert [one.label for one in document.figures] == ["Figure A1", "Figure 1"]
    assert [(t.table.label, bool(t.image)) for t in document.tables] == [
        ("Table 1", False),
        ("Table 3", True),
        ("Table 2", False),
    ]


def test_merged_cells_keep_the_columns_in_line(read):
    head = '<thead><tr><td rowspan="2">Gene</td><td colspan="2">Level</td></tr>'
    head += "<tr><td>Fed</td><td>Starved</td></tr></thead>"
    table = f"<table>{head}<tbody><tr><td>LC3<break/>II</td><td>1</td></tr></tbody></table>"
    (source,) = read(
        article(f"<table-wrap>{table}<table-wrap-foot><p>Means.</p></table-wrap-foot></table-wrap>")
    ).tables
    assert [(row.cells, row.header) for row in source.table.rows] == [
        (["Gene", "Level", ""], True),
        (["", "Fed", "Starved"], True),
        (["LC3 II", "1", ""], False),
    ]
    assert source.table.footer == "Means."


def test_sub_articles_stay_out(read):
    review = article(f"<p>Unconvincing.</p>{figure('Author response image 1')}{TABLE.format(9)}").decode()
    review = review.replace("<article ", "<sub-article ").replace("</article>", "</sub-article>")
    document = read(article(figure(), after=review.replace("A title", "Decision letter")))
    assert (document.reference.title, len(document.figures), document.tables, document.body) == ("A title", 1, [], "")


def test_what_only_the_dtd_defines(read, pmc):
    xml = article(
        figure(caption="<p>10 &mu;m &lt; 1&nbsp;mm</p>"), prolog=DOCTYPE.format(f"{pmc.url}/a.dtd"), attributes=""
    )
    (one,) = read(xml, {"f1.png": picture()}).figures
    assert (one.caption, one.image.data, pmc.requests) == ("10 μm < 1 mm", picture(), [])


def test_nothing_outside_the_folder_is_read(tmp_path, pmc):
    write(tmp_path, {"outside.png": picture(), "outside.txt": b"private"})
    links = ("../outside.png", tmp_path / "outside.png", f"file://{tmp_path}/outside.png", f"{pmc.url}/outside.png")
    xml = article("".join(figure(link=link) for link in links))
    for (document,) in (read_all(write(tmp_path / "paper", {"a.xml": xml})), read_upload(str(tmp_path / "a.xml"), xml)):
        assert [one.image for one in document.figures] == [None] * 4
    for target in (f"file://{tmp_path}/outside.txt", f"{pmc.url}/outside.txt"):
        with pytest.raises(InputError, match="Entity 'x' not defined"):
            read_upload("a.xml", article("<p>&x;</p>", prolog=f'<!DOCTYPE article [<!ENTITY x SYSTEM "{target}">]>'))
    assert not pmc.requests


@pytest.mark.parametrize("kind", ["pmc", "pmcid"])
@pytest.mark.parametrize("value", ["123", "PMC123"])
def test_pmcid_in_any_spelling(read, kind, value):
    assert read(article(meta=f'<article-id pub-id-type="{kind}">{value}</article-id>')).reference.pmcid == "PMC123"


def test_real_abstract(read):
    meta = '<abstract abstract-type="graphical"><p>Look.</p></abstract><abstract><p>We found.</p></abstract>'
    assert read(article(meta=meta)).abstract == "We found."


@pytest.mark.parametrize(
    ("licence", "name"),
    [
        ("<ali:license_ref>https://creativecommons.org/licenses/by-nc-nd/4.0/</ali:license_ref>", "CC BY-NC-ND"),
        ("<license-p>Under a Creative Commons Attribution Non-Commercial License.</license-p>", "CC BY-NC"),
        ("<license-p>All rights reserved.</license-p>", None),
    ],
)
def test_licence(read, licence, name):
    assert read(article(meta=f"<permissions><license>{licence}</license></permissions>")).reference.license == name


def test_version_and_retraction(read):
    meta = '<article-version>1.3</article-version><related-article related-article-type="retraction-forward"/>'
    document = read(article(meta=meta))
    assert (document.version, document.reference.retracted) == (3, True)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (article(""), "front matter only"),
        (b"<!DOCTYPE html><html><body>404<br></body>", "web page"),
        (b"<Error><Code>NoSuchKey</Code></Error>", "error reply.*NoSuchKey"),
        (b"<PubmedArticleSet/>", "PubMed record"),
        (b"<manifest/>", "not a JATS article"),
        (article()[:-20], "cut short"),
        (b"", "empty"),
    ],
)
def test_message_names_the_cause(read, xml, cause):
    with pytest.raises(InputError, match=cause):
        read(xml)


def test_pmid_where_a_pmcid_belongs():
    with pytest.raises(InputError, match="looks like a PMID"):
        read_all("31234567")


@given(st.lists(st.tuples(st.text("aB1 \n\u2009<&µ.", max_size=6), st.sampled_from(["bold", "italic"])), max_size=8))
def test_markup_changes_no_word(pieces):
    one = caption_of("<p>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text, tag in pieces) + "</p>")
    assert one.caption == " ".join("".join(text for text, _ in pieces).split())
    bold = "".join(text for text, tag in pieces if tag == "bold")
    assert "".join(span.of(one.caption) for span in one.bold).replace(" ", "") == "".join(bold.split())
