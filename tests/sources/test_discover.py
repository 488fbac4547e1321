import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.errors import InputError
from slif.sources.discover import discover
from tests.sources.making import article, figure, picture, read_all, write

PNG = picture()


def names(*inputs):
    return [source.name for source in discover(inputs)]


def lines(*entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper = {
        "a.nxml": article(figure(link="f.1") + figure(link="img/f2.tif")),
        "F.1.gif": PNG,
        "f.1.jpg": PNG,
        "img/f2.png": PNG,
    }
    others = {"a.pdf": b"", "b.png": PNG, "b.txt": b"Caption.", "list.jsonl": lines({"image": "c.png"}), "c.png": PNG}
    clutter = dict.fromkeys(["._b.png", ".git/x.png", "__MACOSX/b.png", "notes.txt", "manifest.xml", "a.csv.gz"], b"x")
    return write(tmp_path / "in", paper | others | clutter)


def test_folder(folder):
    (folder / "loop").symlink_to(folder)
    assert names("./in") == ["./in/a.nxml", "./in/a.pdf", "./in/b.png", "./in/list.jsonl:1"]


def test_files_listed_by_the_shell(folder):
    assert names("in/F.1.gif", "in/a.nxml", "in/b.png", "in/b.txt", "in/b.png") == ["in/a.nxml", "in/b.png"]
    assert names("in/F.1.gif") == ["in/F.1.gif"]


def test_sources_survive_pickling(folder):
    sources = list(discover(["in", "PMC1", "nowhere"]))
    assert pickle.loads(pickle.dumps(sources)) == sources


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere.png", "no such file"),
        ("x" * 5_000, "no such file"),
        ("empty", "holds no"),
        ("in/b.txt", "give its image"),
    ],
)
def test_bad_input_fails_when_read(folder, tmp_path, name, cause):
    (tmp_path / "empty").mkdir()
    (source,) = discover([name])
    with pytest.raises(InputError, match=cause):
        source.read()


@pytest.mark.parametrize("saved", ["{}\n{}", "\ufeff{}\r\n{}\r\n", "{}\r{}\n\n"])
def test_caption_file_however_it_was_saved(tmp_path, saved):
    write(tmp_path, {"a.1.png": PNG, "a.1.txt": saved.format("(A) 10 µm.", "(B) Actin.").encode()})
    assert read_all(tmp_path)[0].figures[0].caption == "(A) 10 µm.\n(B) Actin."
    assert read_all(tmp_path, caption="Given.")[0].figures[0].caption == "Given."


def test_caption_in_a_legacy_encoding_is_not_guessed(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: the text is not in UTF-8"):
        read_all(write(tmp_path, {"a.png": PNG, "a.txt": "10 µm".encode("cp1252")}))


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n\r\n"])
def test_list_of_figures(tmp_path, end):
    entries = [
        {"id": 7, "image": "a.png", "note": []},
        {"id": "b", "Caption": "B."},
        {"image": "no.png", "caption": "C."},
    ]
    write(tmp_path, {"a.png": PNG, "list.jsonl": b"\xef\xbb\xbf" + lines(*entries).replace(b"\n", end)})
    figures = [document.figures[0] for document in read_all(tmp_path / "list.jsonl")]
    assert [(one.id, one.caption, bool(one.image), len(one.problems)) for one in figures] == [
        ("7", "", True, 0),
        ("b", "B.", False, 0),
        (None, "C.", False, 1),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"caption": "cut', "Invalid JSON"),
        (b'{"caption": ["a"]}', '"caption": .* string'),
        (b'{"text": "a"}', "neither"),
        (b'{"image": "no.png"}', "no.png: cannot be read"),
        (b'{"image": "a\\u0000"}', "cannot be read"),
        (b'{"caption": "10 \xb5m"}', "not in UTF-8"),
    ],
)
def test_bad_line_fails_alone(tmp_path, line, cause):
    write(tmp_path, {"list.jsonl": line + b"\n" + lines({"caption": "Good."})})
    bad, good = discover([str(tmp_path / "list.jsonl")])
    assert (bad.name[-12:], good.read()[0].figures[0].caption) == ("list.jsonl:1", "Good.")
    with pytest.raises(InputError, match=cause):
        bad.read()


@given(st.text())
def test_listed_caption_comes_back_unchanged(tmp_path_factory, caption):
    path = tmp_path_factory.getbasetemp() / "captions.jsonl"
    path.write_text(json.dumps({"caption": caption}, ensure_ascii=False), encoding="utf-8")
    assert read_all(path)[0].figures[0].caption == caption


@pytest.mark.parametrize(
    "text",
    [
        "PMC12\nPMC34\n",
        "\ufeff# mine, not PMC9\r\npmc12\r\n\r\nPMC34 # again\r\nPMC12",
        "PMC12, PMC34",
        'PMID,Title,PMCID\n31234567,"Cells, #1 of 2019",PMC12\n31234568,More,PMC34',
        "https://pmc.ncbi.nlm.nih.gov/articles/PMC12/\nPMCID: PMC34",
    ],
)
def test_file_of_ids(tmp_path, text):
    assert names(str(write(tmp_path, {"ids.txt": text.encode()}) / "ids.txt")) == ["PMC12", "PMC34"]


def test_pmids_in_a_file_of_ids_are_named(tmp_path):
    first, second = discover([str(write(tmp_path, {"ids": b"31234567\nPMC12\n"}) / "ids")])
    assert second.name == "PMC12"
    with pytest.raises(InputError, match="looks like a PMID"):
        first.read()
