import json

from PIL import Image

from tests.documents import CAPTION, picture
from tests.support import EXAMPLES, slif


def test_a_list_gives_one_object_a_line_and_a_bad_input_stops_nothing(tmp_path):
    (tmp_path / "cells.png").write_bytes(picture(10).data)
    lines = [{"id": "../both", "image": "cells.png", "caption": CAPTION}, {"id": "words", "caption": "  10 µm\n"}]
    (tmp_path / "list.jsonl").write_text("\n".join(map(json.dumps, lines)))
    inputs = (tmp_path / "absent.png", tmp_path / "list.jsonl")
    done = slif("analyze", *inputs, "--json", "--overlay", tmp_path / "drawn", data_dir=tmp_path / "store", status=1)
    both, words = map(json.loads, done.stdout.splitlines())
    assert (both["id"], both["width"], both["status"], both["source"]) == ("../both", 64, "complete", str(inputs[1]))
    assert (words["id"], words["width"], words["caption"]) == ("words", None, "  10 µm\n")
    assert "absent.png: no such file" in done.stderr
    with Image.open(tmp_path / "drawn" / "both.png") as overlay:
        assert overlay.width >= 64
    assert not (tmp_path / "store").exists()


def test_the_summary_names_panels_types_and_proteins():
    summary = slif("analyze", EXAMPLES / "lysosomes").stdout
    for expected in ("Figure 1", "panel A", "fluorescence", "LAMP1"):
        assert expected in summary


def test_a_wrong_setting_is_named_without_its_value():
    message = slif("analyze", EXAMPLES, env={"SLIF_PROCESSES": "hunter2"}, status=1).stderr
    assert message.startswith("Error: SLIF_PROCESSES: ")
    assert "hunter2" not in message


def test_help_loads_no_heavy_library():
    imports = slif("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports
    assert [name for name in ("numpy", "pydantic", "sqlalchemy") if name in imports] == []
