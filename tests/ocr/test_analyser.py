import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from slif.analyser import NoArtefacts
from slif.errors import UnavailableError
from slif.images import FigureImage
from slif.ocr.analyser import TextReader
from slif.records.ocr import OcrRequest
from tests.lettering import Page


@pytest.fixture(scope="module")
def reader():
    return TextReader(NoArtefacts())


def read(reader, page, embedded=()):
    return reader(OcrRequest(image=page.image, embedded=embedded)).texts


@pytest.mark.parametrize("angle", [0, 30, 45, 60, 90, -45, -90])
def test_a_line_in_any_direction(reader, angle):
    page = Page(300, 300)
    true = page.write("Relative expression", 150, 150, angle)
    (line,) = read(reader, page)
    assert line.text == true.text
    assert abs(line.angle - angle) <= 3 and line.box.iou(true.box) > 0.7


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white"), ("black", "lime")])
def test_lone_characters_and_negative_numbers(reader, paper, ink):
    page, labels = Page(240, 400, paper), ["A", "b", "0", "1", "7", "-2.5", "GAPDH"]
    for row, label in enumerate(labels):
        page.write(label, 120, 40 + 50 * row, size=18, ink=ink)
    assert [line.text for line in read(reader, page)] == labels


def test_greek_letters_signs_and_exponents(reader):
    """The picture is these lines in Liberation Sans, with a raised exponent, a micro sign and a true minus."""
    lines = ["β-actin", "TNF-α", "NF-κB", "IFN-γ", "ΔF/F", "10 μm", "-0.5", "10^5", "10^-3", "Rate (s^-1)", "Ca2+"]
    image = FigureImage.from_bytes(Path(__file__).with_name("symbols.png").read_bytes())
    assert [line.text for line in reader(OcrRequest(image=image)).texts] == lines


@pytest.mark.parametrize(("side", "size"), [(2600, 120), (2000, 13)])
def test_large_and_small_letters_in_a_large_image(reader, side, size):
    page = Page(side, side)
    true = page.write("Tubulin", 900, 700, size=size)
    (line,) = read(reader, page)
    assert line.text == "Tubulin" and line.box.iou(true.box) > 0.6


@pytest.mark.parametrize("size", [(1, 1), (20_000, 3), (9, 20_000), (400, 300)])
def test_a_blank_image_has_no_text(reader, size):
    assert read(reader, Page(*size)) == []


def test_a_very_tall_image_is_read_from_end_to_end(reader):
    page = Page(130, 40_000)
    for y in (30, 33_000, 39_970):
        page.write("Actin", 65, y, size=24)
    assert [line.text for line in read(reader, page)] == ["Actin"] * 3


def test_noise_has_no_text(reader):
    page = Page(300, 300)
    page.picture.paste(Image.fromarray(np.random.default_rng(0).integers(0, 255, (300, 300), np.uint8)))
    assert read(reader, page) == []


def test_a_files_own_text_is_kept_and_the_rest_is_read(reader):
    page = Page(300, 200)
    stated = page.write("Vector label", 150, 50).model_copy(update={"text": "10\u00a0µm \x07−1"})
    page.write("Burnt in", 150, 150)
    assert [line.text for line in read(reader, page, [stated])] == ["10 μm -1", "Burnt in"]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the tesseract program")
def test_tesseract_by_a_setting(reader, monkeypatch):
    monkeypatch.setenv("SLIF_OCR_ENGINE", "tesseract")
    other, page = TextReader(NoArtefacts()), Page(400, 200)
    true = page.write("Relative expression", 200, 100, size=24)
    (line,) = read(other, page)
    assert line.text == true.text and line.box.iou(true.box) > 0.7
    assert other.version != reader.version


def test_a_missing_tesseract_is_named(monkeypatch):
    monkeypatch.setenv("SLIF_OCR_ENGINE", "tesseract")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnavailableError, match="no `tesseract` program"):
        read(TextReader(NoArtefacts()), Page(100, 100))
