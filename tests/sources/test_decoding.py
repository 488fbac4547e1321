import io
from contextlib import suppress

import imagecodecs
import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from slif.decoding import decode, inspect
from slif.errors import InputError
from slif.sources.upload import read_upload
from slif.tasks import figure_tasks
from tests.sources.making import picture, saved

PLAIN = np.full((48, 64, 3), 255, np.uint8)
PLAIN[:16, :32], PLAIN[16:32, :16], PLAIN[32:, 32:] = (255, 0, 0), (0, 0, 0), (0, 0, 255)
IMAGE = Image.fromarray(PLAIN)
RAMP = np.tile(np.arange(256, dtype=np.uint16), (8, 1))


def tiff(values, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, values, **options)
    return file.getvalue()


def transparent():
    white = (PLAIN == 255).all(axis=2, keepdims=True)
    return Image.fromarray(np.where(white, 0, np.dstack([PLAIN, np.full(PLAIN.shape[:2], 255)])).astype(np.uint8))


def lying_on_its_side(format, **options):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(IMAGE.rotate(90, expand=True), format, exif=exif, **options)


FORMS = {
    "CMYK JPEG": saved(IMAGE.convert("CMYK"), "JPEG", quality=100),
    "CMYK TIFF": saved(IMAGE.convert("CMYK"), "TIFF", compression="tiff_lzw"),
    "16-bit TIFF": tiff(PLAIN.astype(np.uint16) * 257, compression="lzw"),
    "16-bit PNG": imagecodecs.png_encode(PLAIN.astype(np.uint16) * 257),
    "12-bit planar TIFF": tiff(
        np.moveaxis(PLAIN, 2, 0).astype(np.uint16) * 16, photometric="rgb", planarconfig="separate"
    ),
    "12-bit PNG": imagecodecs.png_encode(PLAIN.astype(np.uint16) * 16),
    "palette": saved(IMAGE.quantize(4), "PNG"),
    "transparent": saved(transparent(), "PNG"),
    "transparent TIFF": saved(transparent(), "TIFF"),
    "transparent GIF": saved(transparent(), "GIF"),
    "rotated JPEG": lying_on_its_side("JPEG", quality=100, subsampling=0),
    "rotated TIFF": lying_on_its_side("TIFF"),
    "WebP": saved(IMAGE, "WEBP", lossless=True),
    "GIF": saved(IMAGE, "GIF"),
    "BMP": saved(IMAGE, "BMP"),
}


@pytest.mark.parametrize("form", FORMS)
def test_as_a_viewer_shows_it_whatever_the_extension(form):
    (figure,) = read_upload("figure.png", FORMS[form])[0].figures
    np.testing.assert_allclose(figure.image.pixels, PLAIN, atol=3)
    assert not figure.problems


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_one_bit(format):
    black_and_white = IMAGE.convert("L").point(lambda level: 255 * (level > 128))
    assert (decode(saved(black_and_white.convert("1"), format)) == np.asarray(black_and_white)[..., None]).all()


@pytest.mark.parametrize(
    "data",
    [
        tiff(RAMP * 16 + 100),
        tiff(RAMP * 16, byteorder=">"),
        tiff(RAMP * 257),
        tiff(RAMP.astype(np.float32) / 1000),
        saved(Image.fromarray(RAMP * 16), "PNG"),
    ],
)
def test_range_is_stretched(data):
    np.testing.assert_allclose(decode(data)[..., 1], RAMP, atol=1)


def spots(*shape):
    """Each plane is bright in a row of its own."""
    planes = np.zeros((int(np.prod(shape)), 32, 32), np.uint16)
    for number, plane in enumerate(planes):
        plane[number] = 4000
    return planes.reshape(*shape, 32, 32)


@pytest.mark.parametrize("flavour", [{"imagej": True}, {"ome": True}])
def test_channels_are_merged_and_planes_projected(flavour):
    data = tiff(spots(3, 2), metadata={"axes": "ZCYX"}, **flavour)
    assert decode(data)[:7, 0].tolist() == [[255, 0, 0], [0, 255, 0]] * 3 + [[0, 0, 0]]
    assert inspect(data).left_out == []


def test_channels_keep_their_stated_colours():
    tables = [np.outer(colour, np.arange(256)).astype(np.uint8) for colour in ((0, 0, 1), (1, 0, 1))]
    data = tiff(spots(2), imagej=True, metadata={"axes": "CYX", "LUTs": tables})
    assert decode(data)[:2, 0].tolist() == [[0, 0, 255], [255, 0, 255]]


def test_pages_of_unknown_meaning_are_shown_side_by_side():
    data = tiff(spots(2), metadata=None, photometric="minisblack")
    assert decode(data)[:2, [0, -1], 0].tolist() == [[255, 0], [0, 255]]
    pages = saved(
        Image.new("RGB", (20, 20), "red"), "TIFF", save_all=True, append_images=[Image.new("RGB", (9, 30), "blue")]
    )
    assert decode(pages)[0, [0, -1]].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_result_says_what_was_not_used():
    film = tiff(spots(20), imagej=True, metadata={"axes": "TYX"})
    assert read_upload("film.tif", film)[0].figures[0].problems == ["frames 13 to 20 of the TIFF were not used"]
    animation = saved(IMAGE, "GIF", save_all=True, append_images=[IMAGE.rotate(180)])
    assert inspect(animation).left_out == ["only the first frame was used"]


def test_ome_metadata_cannot_bring_in_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = tiff(spots(1)[0], ome=True)
    (tmp_path / "other.ome.tif").write_bytes(other)
    with tifffile.TiffFile(io.BytesIO(other)) as file:
        description = file.ome_metadata.replace('UUID="urn:uuid:', 'UUID="urn:uuid:0')
    link = '<TiffData IFD="0" PlaneCount="1"><UUID FileName="other.ome.tif">urn:uuid:1</UUID></TiffData>'
    description = description.replace('<TiffData IFD="0" PlaneCount="1"/>', link)
    assert link in description
    assert not decode(tiff(np.zeros((32, 32), np.uint16), description=description, metadata=None)).any()


@pytest.mark.parametrize("size", [(800, 600), (1, 1), (20_000, 3)])
def test_blank_image_gives_an_empty_result(pool, size):
    (task,) = figure_tasks(read_upload("blank.png", picture("white", size))[0])
    figure = pool.analyze(task).figure
    assert (figure.status, (figure.width, figure.height), figure.texts, figure.tiles) == ("complete", size, [], [])


@given(st.sampled_from(sorted(FORMS)), st.data())
def test_a_cut_file_decodes_or_says_so(form, data):
    cut = FORMS[form][: data.draw(st.integers(0, len(FORMS[form])))]
    with suppress(InputError):
        assert decode(cut).shape[2] == 3
