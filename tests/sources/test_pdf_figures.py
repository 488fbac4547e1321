import io
from contextlib import suppress

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slif.errors import InputError, LimitError
from slif.sources.limits import MAX_PDF_PAGES
from slif.sources.upload import read_upload
from tests.sources.typesetting import (
    BLUE,
    COLUMN,
    FULL,
    GREEN,
    LEFT,
    RED,
    RIGHT,
    Pdf,
    colours_of,
    filler,
    journal,
    shape_of,
)

LEGEND = "LAMP1 in starved cells. " + filler(48, seed=100)
OTHER = "Actin in fed cells. " + filler(36, seed=101)
MANUSCRIPT = {"font": "Times-Roman", "size": 12, "spacing": 2}


def summary(document):
    return [(figure.label, figure.caption, colours_of(figure)) for figure in document.figures]


def test_many_rasters_are_one_figure():
    pdf = journal()
    for row in range(20):
        for column in range(4):
            pdf.raster(100 + 100 * column, 60 + 10 * row, 100 - 8 * (column == 1), 10, RED if column < 2 else GREEN)
    pdf.columns(pdf.caption(LEFT, 280, FULL, "Figure 1.", LEGEND) + 20)
    document = pdf.read()
    assert summary(document) == [("Figure 1", LEGEND, {RED, GREEN})]
    assert shape_of(document.figures[0]) == pytest.approx(2, abs=0.05)
    assert "LAMP1" not in document.body


def test_vector_figure_is_whole_and_states_its_text():
    pdf = journal()
    pdf.columns(60, words=60)
    for number, colour in enumerate((RED, GREEN, BLUE)):
        pdf.shape(120 + 130 * number, 180 + 30 * number, 80, 120 - 30 * number, colour)
    pdf.text(250, 318, "Time (min)")
    pdf.canvas.saveState()
    pdf.canvas.rotate(90)
    pdf.canvas.drawString(530, -105, "Uptake (%)")
    pdf.canvas.restoreState()
    pdf.caption(LEFT, 345, FULL, "Fig. 1", LEGEND)
    (figure,) = pdf.read().figures
    assert colours_of(figure) == {RED, GREEN, BLUE}
    assert {(text.text, text.angle) for text in figure.embedded} == {("Time (min)", 0), ("Uptake (%)", 90)}
    for text in figure.embedded:
        patch = figure.image.pixels[text.box.slices]
        assert 0.05 < (patch.max(axis=2) < 128).mean() < 0.4


@pytest.mark.parametrize(("caption_x", "figure_x"), [(LEFT, 200), (430, LEFT)])
def test_captions_beside_their_figures(caption_x, figure_x):
    pdf = journal()
    for y, colour, label, text in ((60, RED, "Fig. 1", LEGEND), (290, GREEN, "Fig. 2", OTHER)):
        pdf.raster(figure_x, y, 350, 90, colour)
        pdf.raster(figure_x, y + 105, 350, 95, colour)
        pdf.caption(caption_x, y + 8, 120, label, text)
    pdf.columns(530)
    document = pdf.read()
    assert summary(document) == [("Fig. 1", LEGEND, {RED}), ("Fig. 2", OTHER, {GREEN})]
    assert [shape_of(figure) for figure in document.figures] == pytest.approx([1.75, 1.75], abs=0.05)


def test_two_figures_side_by_side():
    pdf = journal()
    pdf.raster(LEFT, 60, COLUMN, 200, RED)
    pdf.raster(RIGHT - 10, 60, COLUMN, 120, GREEN)
    pdf.prose(LEFT, pdf.caption(LEFT, 275, COLUMN, "Figure 1:", LEGEND) + 15)
    pdf.prose(RIGHT, pdf.caption(RIGHT, 195, COLUMN, "Figure 2:", OTHER) + 15)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED}), ("Figure 2", OTHER, {GREEN})]


def test_captions_above_their_figures():
    pdf = journal()
    pdf.raster(LEFT, pdf.caption(LEFT, 60, FULL, "Figure 1.", LEGEND), 400, 150, RED)
    pdf.raster(LEFT, pdf.caption(LEFT, 280, FULL, "Figure 2.", OTHER), 400, 150, GREEN)
    pdf.columns(500)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED}), ("Figure 2", OTHER, {GREEN})]


@pytest.mark.parametrize(
    ("note", "opening"),
    [
        ("", "Figure 1."),
        ("(legend on next page)", "Figure 1."),
        ("Fig. 1 (See legend on next page.)", "Fig. 1"),
        ("Fig. 1 | See next page for caption.", "Fig. 1 |"),
    ],
)
def test_caption_on_the_next_page(note, opening):
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 640, RED)
    pdf.text(LEFT, 715, note)
    pdf.next_page()
    pdf.columns(pdf.caption(LEFT, 60, FULL, opening, LEGEND) + 20)
    pdf.raster(LEFT, 350, FULL, 200, GREEN)
    pdf.caption(LEFT, 565, FULL, "Figure 2.", OTHER)
    document = pdf.read()
    assert [row[1:] for row in summary(document)] == [(LEGEND, {RED}), (OTHER, {GREEN})]
    assert not document.figures[0].embedded


def test_legend_at_the_foot_of_the_facing_page():
    pdf = journal()
    pdf.columns(60, words=300)
    pdf.rule(LEFT, 690, FULL)
    pdf.caption(LEFT, 705, FULL, "Figure 1.", LEGEND)
    pdf.next_page()
    pdf.raster(LEFT, 60, FULL, 640, RED)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED})]


@pytest.mark.parametrize(
    ("note", "resumption"),
    [("", ""), ("(legend continued on next page)", ""), ("Figure 1 continued on next page", "Figure 1 continued")],
)
def test_caption_runs_on_to_the_next_page(note, resumption):
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 600, RED)
    pdf.text(LEFT, pdf.caption(LEFT, 680, FULL, "Figure 1.", LEGEND) + 2, note, "Helvetica-Oblique")
    pdf.next_page()
    pdf.text(LEFT, 56, resumption, "Helvetica-Oblique")
    pdf.columns(pdf.caption(LEFT, 70, FULL, "", OTHER) + 20)
    assert summary(pdf.read()) == [("Figure 1", f"{LEGEND} {OTHER}", {RED})]


def test_caption_in_two_columns():
    pdf = journal()
    pdf.raster(LEFT, 60, COLUMN, 200, RED)
    pdf.raster(RIGHT, 60, COLUMN, 200, GREEN)
    pdf.caption(LEFT, 280, COLUMN, "Fig. 1 |", LEGEND)
    pdf.caption(RIGHT, 280, COLUMN, "", OTHER)
    pdf.columns(360)
    assert summary(pdf.read()) == [("Fig. 1", f"{LEGEND} {OTHER}", {RED, GREEN})]


def test_caption_with_a_title_and_a_paragraph_for_each_panel():
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 200, RED)
    y = pdf.paragraph(LEFT, 280, FULL, "Figure 1. Lysosomes Move Inwards", "Helvetica-Bold", 9)
    y = pdf.caption(LEFT, y + 2, FULL, "(A)", LEGEND)
    y = pdf.caption(LEFT, y + 4, FULL, "(B)", OTHER)
    y = pdf.caption(
        LEFT, y, FULL, "", "The online version of this article includes the following figure supplement(s):"
    )
    pdf.columns(pdf.caption(LEFT, y + 3, FULL, "Figure supplement 1.", "More of the same cells.") + 20)
    (figure,) = pdf.read().figures
    assert figure.caption == f"Lysosomes Move Inwards (A) {LEGEND} (B) {OTHER}"
    assert [span.of(figure.caption) for span in figure.bold] == ["Lysosomes Move Inwards", "(A)", "(B)"]


@pytest.mark.parametrize("tint", [None, (235, 235, 240)])
def test_figure_and_caption_in_one_frame(tint):
    pdf = journal()
    pdf.shape(LEFT, 55, FULL, 290, tint)
    pdf.raster(150, 70, 300, 200, RED)
    pdf.caption(LEFT + 10, 295, FULL - 20, "FIGURE 1 |", LEGEND)
    pdf.columns(370)
    document = pdf.read()
    assert summary(document) == [("Figure 1", LEGEND, {RED})]
    assert shape_of(document.figures[0]) == pytest.approx(1.5, abs=0.05)


def test_figure_over_two_pages_is_stacked():
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 300, RED)
    pdf.columns(pdf.caption(LEFT, 380, FULL, "Figure 1.", "Cont.") + 20)
    pdf.next_page()
    pdf.raster(LEFT, 60, FULL, 200, GREEN)
    pdf.columns(pdf.caption(LEFT, 280, FULL, "Figure 1.", LEGEND) + 20)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED, GREEN})]


@pytest.mark.parametrize(("stated", "drawn"), [(0, 90), (90, 90), (90, 0), (180, 270), (270, 270)])
def test_rotated_page_gives_an_upright_figure(stated, drawn):
    pdf = journal(size=(800, 800))
    pdf.canvas.saveState()
    pdf.canvas.translate(400, 400)
    pdf.canvas.rotate(drawn)
    pdf.canvas.translate(-400, -400)
    pdf.raster(100, 100, 300, 300, RED)
    pdf.raster(400, 100, 300, 300, GREEN)
    pdf.caption(100, 420, 600, "Figure 1.", LEGEND)
    pdf.canvas.restoreState()
    rotated, file = pypdfium2.PdfDocument(pdf.data()), io.BytesIO()
    rotated[1].set_rotation(stated)
    rotated.save(file)
    (figure,) = read_upload("paper.pdf", file.getvalue())[0].figures
    assert figure.caption == LEGEND
    assert shape_of(figure) == pytest.approx(2, abs=0.05)
    assert figure.image.pixels[100, 100] == pytest.approx(RED, abs=8)


def preprint(legends):
    pdf = Pdf(head="bioRxiv preprint doi: https://doi.org/10.1101/2026.01.02.123456; this version posted May 2, 2026.")
    pdf.line_number = 1
    pdf.title_page(**MANUSCRIPT)
    pdf.next_page()
    y = pdf.paragraph(LEFT, 80, FULL, "Figure legends", "Times-Bold", 12, 2)
    for number, legend in enumerate(legends, 1):
        y = pdf.paragraph(LEFT, y, FULL, f"Figure {number}. Title of number {number}.", "Times-Bold", 12, 2)
        for paragraph in legend:
            for line in pdf.wrapped(paragraph):
                if y > 730:
                    pdf.next_page()
                    y = 80
                y = pdf.paragraph(LEFT, y, FULL, line, **MANUSCRIPT)
        y += 24
    pdf.line_number = None
    return pdf


@pytest.mark.parametrize("labelled", [True, False])
def test_preprint_with_numbered_legends_apart_from_its_figures(labelled):
    legends = [[f"(A) {filler(100, number)}", f"(B) {filler(110, 9 + number)}"] for number in range(3)]
    pdf = preprint(legends)
    plates = [(1, RED), (2, GREEN), (3, BLUE)]
    for number, colour in reversed(plates) if labelled else plates:
        pdf.next_page()
        pdf.raster(LEFT, 120, 400, 150, colour)
        pdf.raster(LEFT, 300, 400, 220, colour)
        pdf.text(450, 760 if number == 2 else 80, f"Figure {number}" * labelled, size=14)
    document = pdf.read()
    assert summary(document) == [
        (f"Figure {number}", f"Title of number {number}. " + " ".join(legends[number - 1]), {colour})
        for number, colour in plates
    ]
    assert [shape_of(figure) for figure in document.figures] == pytest.approx([1, 1, 1], abs=0.05)
    assert not any(character.isdigit() for character in document.body)
    assert document.reference.doi == "10.1101/2026.01.02.123456"


def test_unlabelled_figures_are_not_paired_by_guess():
    pdf = preprint([[LEGEND], [OTHER]])
    for colour in (RED, GREEN, BLUE):
        pdf.next_page()
        pdf.raster(LEFT, 120, 400, 300, colour)
    figures = pdf.read().figures
    assert [(bool(figure.caption), bool(figure.image)) for figure in figures] == 2 * [(True, False)] + 3 * [
        (False, True)
    ]
    assert all(figure.problems for figure in figures)


def test_sentences_that_open_with_a_label_are_mentions():
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 150, RED)
    y = pdf.caption(LEFT, 225, FULL, "Figure 1.", LEGEND) + 20
    pdf.paragraph(LEFT, y, COLUMN, f"Figure 1B shows the effect. {filler(60)}")
    pdf.paragraph(RIGHT, y, COLUMN, f"Figure 1. {filler(60)}")
    document = pdf.read()
    assert summary(document) == [("Figure 1", LEGEND, {RED})]
    assert document.figures[0].mentions[0].model_dump() == {"text": "Figure 1B shows the effect.", "labels": ["B"]}


def test_text_that_is_clipped_away_is_not_read():
    pdf = journal()
    pdf.canvas.saveState()
    window = pdf.canvas.beginPath()
    window.rect(LEFT, 540, FULL, 200)
    pdf.canvas.clipPath(window, stroke=0)
    pdf.raster(LEFT, 60, FULL, 200, RED)
    pdf.caption(LEFT, 283, FULL, "Figure 7.", OTHER)
    pdf.canvas.restoreState()
    pdf.caption(LEFT, 280, FULL, "Figure 1.", LEGEND)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED})]


def test_watermark_joins_nothing():
    pdf = journal()
    pdf.raster(LEFT, 300, COLUMN, 120, RED)
    pdf.caption(LEFT, 435, COLUMN, "Figure 1.", LEGEND)
    pdf.canvas.rotate(40)
    pdf.canvas.setFont("Helvetica", 70)
    pdf.canvas.drawString(250, 150, "Accepted manuscript")
    pdf.canvas.rotate(-40)
    (figure,) = pdf.read().figures
    assert shape_of(figure) == pytest.approx(2, abs=0.05)


def test_scanned_page_is_reported_and_the_others_go_on():
    pdf = journal(head="")
    pdf.raster(0, 0, 600, 800, (200, 200, 190))
    pdf.next_page()
    pdf.raster(LEFT, 60, FULL, 200, RED)
    pdf.caption(LEFT, 280, FULL, "Figure 1.", LEGEND)
    document = pdf.read()
    assert summary(document) == [("Figure 1", LEGEND, {RED})]
    assert "page 2 is one scanned image" in document.warnings[0]


def test_scan_alone_is_refused_with_the_reason():
    pdf = Pdf(head="")
    pdf.raster(0, 0, 600, 800, (200, 200, 190))
    with pytest.raises(InputError, match="scanned image without text"):
        pdf.read()


def test_no_figure_is_reported_and_the_text_kept():
    document = journal().read()
    assert "no figure was found" in document.warnings[0]
    assert len(document.body.split()) > 400


def test_encrypted_file():
    with pytest.raises(InputError, match="encrypted"):
        journal(encrypt="secret").read()


def test_damaged_file():
    with pytest.raises(InputError, match="damaged or cut short"):
        read_upload("paper.pdf", journal().data()[:300])


def test_too_many_pages():
    pdf = Pdf(head="")
    for _ in range(MAX_PDF_PAGES):
        pdf.next_page()
    with pytest.raises(LimitError, match="1,000 pages"):
        pdf.read()


def test_huge_page_is_rendered_within_bounds():
    pdf = Pdf(head="", size=(14_000, 14_000))
    pdf.shape(500, 500, 13_000, 11_000, RED)
    pdf.text(500, 11_900, "Figure 1. A poster.", size=150)
    (figure,) = pdf.read().figures
    assert figure.caption == "A poster."
    assert 1e6 < figure.image.pixels.size / 3 < 17e6


def test_label_printed_inside_a_figure_does_not_split_it():
    pdf = journal()
    pdf.text(LEFT, 70, "Figure 1", "Helvetica-Bold", 14)
    pdf.raster(LEFT, 80, FULL, 100, RED)
    pdf.raster(LEFT, 200, FULL, 100, GREEN)
    pdf.caption(LEFT, 320, FULL, "Figure 1.", LEGEND)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED, GREEN})]


def test_figure_saved_as_a_pdf():
    pdf = Pdf(head="", size=(400, 200))
    pdf.raster(0, 0, 400, 200, RED)
    assert summary(pdf.read()) == [(None, "", {RED})]


def test_caption_that_wraps_round_its_figure():
    pdf = journal()
    pdf.raster(220, 55, 330, 70, RED)
    pdf.raster(220, 135, 330, 50, GREEN)
    beside = filler(72)
    y = pdf.caption(LEFT, 62, 140, "Fig. 1.", beside)
    while y < 195:
        beside, y = (
            f"{beside} and more cells were washed with it",
            pdf.caption(LEFT, y, 140, "", "and more cells were washed with it"),
        )
    pdf.columns(pdf.caption(LEFT, y, FULL, "", OTHER) + 20)
    document = pdf.read()
    assert summary(document) == [("Fig. 1", f"{beside} {OTHER}", {RED, GREEN})]
    assert shape_of(document.figures[0]) == pytest.approx(2.5, abs=0.1)


def test_prose_that_wraps_round_a_figure():
    pdf = journal()
    y = pdf.prose(LEFT, 60, FULL, words=60)
    pdf.raster(320, y, 230, 115, RED)
    pdf.caption(320, y + 130, 230, "Figure 1.", OTHER)
    pdf.prose(LEFT, pdf.prose(LEFT, y, COLUMN, words=190), FULL)
    assert summary(pdf.read()) == [("Figure 1", OTHER, {RED})]


PIECES = [
    "Figure 1.",
    "Fig. 2 Cont.",
    "Table 1",
    f"Table 2. {OTHER}",
    f"Figure 3: {OTHER}",
    "Abstract",
    "7",
    LEGEND,
    None,
]
PLACES = st.tuples(st.integers(-20, 600), st.integers(0, 820), st.integers(1, 400), st.integers(1, 200))


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.tuples(st.sampled_from(PIECES), PLACES, st.booleans()), max_size=9), min_size=1, max_size=2)
)
def test_any_jumble_is_read_or_refused(pages):
    pdf = Pdf()
    for page in pages:
        for text, (x, y, width, height), filled in page:
            if text:
                pdf.paragraph(x, y, width + 60, text, size=8 + 2 * filled)
            else:
                pdf.shape(x, y, width, height, RED if filled else None)
        pdf.next_page()
    with suppress(InputError):
        for figure in pdf.read().figures:
            assert all(figure.image.pixels[text.box.slices].size for text in figure.embedded)
            assert all(span.of(figure.caption).strip() for span in figure.bold)


@pytest.mark.parametrize("second_on_next_page", [False, True])
def test_legend_of_the_page_before_stands_just_above_the_next_figure(second_on_next_page):
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 640, RED)
    pdf.next_page()
    y = pdf.caption(LEFT, 60, FULL, "Figure 1.", LEGEND)
    pdf.raster(LEFT, y + 10, FULL, 200, GREEN)
    pdf.raster(LEFT, y + 230, FULL, 200, BLUE)
    if second_on_next_page:
        pdf.next_page()
    pdf.caption(LEFT, 60 if second_on_next_page else y + 450, FULL, "Figure 2.", OTHER)
    assert summary(pdf.read()) == [("Figure 1", LEGEND, {RED}), ("Figure 2", OTHER, {GREEN, BLUE})]
