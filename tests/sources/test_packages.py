import stat
import tarfile
import zipfile

import pytest

from slif.errors import InputError
from slif.sources.upload import read_upload
from tests.sources.making import article, figure, picture, read_all, tarred, write, zipped
from tests.sources.typesetting import FULL, LEFT, RED, colours_of, journal

XML = article(figure(link="f1"), meta='<article-id pub-id-type="pmc">1</article-id>')
LARGE = picture(size=(200, 100), format="TIFF")
CLUTTER = {
    "__MACOSX/._a.xml": b"\0\5\26",
    "._a.xml": b"\0",
    ".DS_Store": b"\0",
    "__MACOSX/f1.png": picture(size=(900, 900)),
}
PACKAGES = {
    "PMC1.tar.gz": tarred({"./PMC1/a.nxml": XML, "./PMC1/f1.gif": picture(format="GIF"), "./PMC1/f1.tif": LARGE}),
    "preprint.meca": zipped({"manifest.xml": b"<manifest/>", "content/1.xml": XML, "content/f1.tif": LARGE}),
    "elife.zip": zipped({"a.xml": XML, "a.pdf": b"not needed", "f1.tif": LARGE, "data.pdf": b""} | CLUTTER),
    "misnamed.pdf": zipped({"a.xml": XML, "figures/f1.tif": LARGE}),
}


def printed():
    pdf = journal()
    pdf.raster(LEFT, 60, FULL, 100, RED)
    pdf.caption(LEFT, 180, FULL, "Figure 1.", "Cells.")
    return pdf.data()


@pytest.mark.parametrize("name", PACKAGES)
def test_package_from_disk_and_uploaded(tmp_path, name):
    for (document,) in (read_all(write(tmp_path, {name: PACKAGES[name]})), read_upload(name, PACKAGES[name])):
        assert (document.figures[0].image.data, document.warnings) == (LARGE, [])


def test_articles_do_not_borrow_each_others_images():
    files = {"one/a.xml": XML, "one/f1.png": picture(), "two/a.xml": XML, "three/a.xml": b"<article>"}
    one, two = read_upload("papers.zip", zipped(files))
    assert (bool(one.figures[0].image), bool(two.figures[0].image)) == (True, False)
    assert "three/a.xml: the XML is damaged" in one.warnings[0]


def test_pdf_supplies_missing_images():
    text, pdf = read_upload("a.zip", zipped({"a.xml": XML, "a.pdf": printed()}))
    assert (pdf.reference, colours_of(pdf.figures[0])) == (text.reference, {RED})


def test_zipped_folder_of_anything():
    files = {"paper/a.xml": XML, "paper/f1.png": picture(), "paper/data.pdf": b"", "other.pdf": printed()}
    files |= {"loose/b.png": picture("blue"), "loose/b.txt": b"Blue."}
    documents = read_upload("all.zip", zipped(files))
    assert [(one.form, one.figures[0].caption) for one in documents] == [
        ("jats", "Cells."),
        ("pdf", "Cells."),
        ("image", "Blue."),
    ]


@pytest.mark.parametrize("name", ["PMC1.tar.gz", "elife.zip"])
def test_truncated(name):
    with pytest.raises(InputError, match="truncated"):
        read_upload(name, PACKAGES[name][:-30])


def test_nothing_to_read():
    with pytest.raises(InputError, match="holds no JATS article, PDF or image"):
        read_upload("a.zip", zipped({"notes.docx": b"x"}))


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../escaped.png", "a/../../escaped.png", "..\\escaped.png", "{}/escaped.png"])
def test_paths_that_lead_outside(tmp_path, monkeypatch, pack, name):
    inner = write(tmp_path / "inner", {"a.zip": pack({"a.xml": XML, name.format(tmp_path): picture()})})
    monkeypatch.chdir(inner)
    with pytest.raises(InputError, match="points outside"):
        read_all("a.zip")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "inner"]


def test_links():
    in_zip, symbolic, hard = zipfile.ZipInfo("f1.png"), tarfile.TarInfo("f1.png"), tarfile.TarInfo("f1.png")
    in_zip.external_attr, symbolic.type, hard.type = stat.S_IFLNK << 16, tarfile.SYMTYPE, tarfile.LNKTYPE
    for data in (zipped({in_zip: b"a.xml"}), tarred({symbolic: b""}), tarred({hard: b""})):
        with pytest.raises(InputError, match="is a link"):
            read_upload("a.zip", data)
