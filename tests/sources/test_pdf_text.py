import pytest
from lxml import etree

from slif.sources.pdf.symbols import mend
from tests.sources.typesetting import COLUMN, FULL, LEFT, RED, RIGHT, Pdf, colours_of, filler, journal

OWN, CITED = "10.5555/own.2026.1", "10.5555/cited.99"
CITE_AS = f"Citation: Example A et al. (2026) Lysosomes gather around the nucleus of starved cells. doi: {OWN}"
CELLS = [["Protein", "Fed cells", "Starved cells"], ["LAMP1", "1.0 ± 0.1", "2.4 ± 0.3"], ["Beta actin", "", "1.1"]]


def test_reference_and_abstract():
    pdf = Pdf()
    pdf.title_page()
    pdf.text(LEFT, 165, "Abstract", "Helvetica-Bold", 9)
    pdf.paragraph(LEFT, 180, FULL, filler(72), "Helvetica", 9)
    pdf.text(LEFT, 740, "© 2026 The authors. Distributed under the Creative Commons Attribution-NonCommercial License.")
    document = pdf.read()
    assert document.reference.model_dump(exclude_defaults=True) == {
        "title": "Lysosomes gather around the nucleus of starved cells",
        "authors": ["Ada Example", "Ben B. Sample", "Cleo van Specimen"],
        "year": 2026,
        "license": "CC BY-NC",
    }
    assert document.abstract == filler(72)


def cite_others(pdf):
    pdf.text(LEFT, 170, f"Related research article: https://doi.org/{CITED}")
    pdf.text(LEFT, 200, "doi:10.5061/dryad.12ab")
    pdf.paragraph(LEFT, 560, COLUMN, f"{filler(24)} It is described at https://doi.org/{CITED} in full. {filler(24)}")
    pdf.paragraph(RIGHT, 560, 200, "1. Smith J, Jones K (2020) Earlier work on the same cells. J Cells 1:2.", size=8)
    pdf.text(RIGHT, 579, f"https://doi.org/{CITED}", "Times-Roman")
    pdf.text(LEFT, 680, "References", "Times-Bold", 10)
    pdf.text(LEFT, 700, f"doi:{CITED}")


@pytest.mark.parametrize(
    "print_own",
    [
        lambda pdf: pdf.text(LEFT, 55, f"J Examples (2026) 12:1, DOI {OWN.upper()}"),
        lambda pdf: pdf.text(RIGHT, 770, f"https://doi.org/{OWN}."),
        lambda pdf: pdf.canvas.setSubject(f"Journal of Examples, 12 (2026) 1-9. doi:{OWN}"),
        lambda pdf: pdf.paragraph(
            RIGHT,
            640,
            170,
            CITE_AS,
            size=7,
        ),
        None,
    ],
)
def test_own_doi_and_never_a_cited_one(print_own):
    pdf = Pdf()
    pdf.title_page()
    if print_own:
        print_own(pdf)
    cite_others(pdf)
    assert pdf.read().reference.doi == (OWN if print_own else None)


def test_supplement_does_not_pass_for_its_paper():
    pdf = journal(head=f"https://doi.org/{OWN}")
    pdf.raster(LEFT, 60, FULL, 100, RED)
    pdf.caption(LEFT, 180, FULL, "Supplementary Figure 1.", "More cells.")
    document = pdf.read()
    assert (document.reference.doi, document.figures[0].label) == (None, "Supplementary Figure 1")


def test_sentence_runs_across_columns_without_broken_words():
    pdf = journal()
    y = pdf.prose(LEFT, 60)
    for line in (
        "The wild-type lysosomes moved. So did all those of the wild-",
        "type, in which the large and acidic lyso-",
    ):
        y = pdf.paragraph(LEFT, y, FULL, line)
    pdf.paragraph(RIGHT, 60, COLUMN, f"somes gathered (Fig. 1A). {filler(48)}")
    pdf.raster(LEFT, 300, FULL, 100, RED)
    pdf.caption(LEFT, 420, FULL, "Fig. 1.", "Cells.")
    document = pdf.read()
    (mention,) = document.figures[0].mentions
    assert (
        mention.text == "So did all those of the wild-type, in which the large and acidic lysosomes gathered (Fig. 1A)."
    )
    assert "Journal of" not in document.body


def set_table(pdf, y, ruled, **style):
    for number, cells in enumerate(CELLS):
        for x, cell in zip((LEFT, 140, 220), cells, strict=True):
            pdf.text(x, y + 14 * number, cell, **style)
    for offset in (-10, 4, 33) if ruled else ():
        pdf.rule(LEFT, y + offset, COLUMN)


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("style", [{}, {"font": "Times-Roman", "size": 10}])
def test_table_beside_prose_and_above_a_figure(ruled, style):
    pdf = journal()
    pdf.caption(LEFT, 60, COLUMN, "Table 1.", "Levels of two proteins.")
    set_table(pdf, 80, ruled, **style)
    pdf.text(LEFT, 124, "Means of three." * ruled, size=7)
    pdf.raster(LEFT, 140, COLUMN, 120, RED)
    pdf.prose(LEFT, pdf.caption(LEFT, 275, COLUMN, "Figure 1.", "Cells.") + 20)
    pdf.prose(RIGHT, 60, words=300)
    document = pdf.read()
    table = document.tables[0].table
    assert (table.label, table.caption, table.footer) == (
        "Table 1",
        "Levels of two proteins.",
        "Means of three." * ruled,
    )
    assert [row.cells for row in table.rows] == CELLS
    assert (colours_of(document.figures[0]), document.figures[0].embedded) == ({RED}, [])
    assert "LAMP1" not in document.body


def test_table_with_its_caption_below():
    pdf = journal()
    set_table(pdf, 80, ruled=True)
    pdf.columns(pdf.caption(LEFT, 128, COLUMN, "Table 1:", "Levels.") + 20)
    assert [row.cells for row in pdf.read().tables[0].table.rows] == CELLS


def test_table_as_a_picture():
    pdf = journal()
    pdf.caption(LEFT, 60, FULL, "Table 1.", "Levels.")
    pdf.raster(LEFT, 70, FULL, 150, RED)
    pdf.columns(260)
    (source,) = pdf.read().tables
    assert (source.table.rows, colours_of(source)) == ([], {RED})


def test_control_characters_do_not_reach_the_records():
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 100, RED)
    pdf.canvas.setFont("Helvetica", 8)
    pdf.canvas.addLiteral(r"BT /F1 8 Tf 50 620 Td (Figure 1. Act\001in and\013tubulin.) Tj 20 60 Td (La\003bel) Tj ET")
    (figure,) = pdf.read().figures
    assert figure.caption == "Actin and tubulin."
    etree.Element("reply").text = " ".join(text.text for text in figure.embedded)


@pytest.mark.parametrize(
    ("text", "font", "meant"),
    [
        ("m", "Symbol", "μ"),
        ("\uf06dm", "Arial", "μm"),
        ("¼", "AdvP4C4E74", "="),
        ("¼m", "Times", "¼m"),
        ("𝜇M", "CMMI", "μM"),
    ],
)
def test_symbols(text, font, meant):
    assert mend(text, font) == meant
