from slif.assemble.tile_texts import give_texts
from slif.records.base import Box
from slif.records.figure import Figure, Panel, Tile
from slif.records.ocr import Text


def tile(x, y, kind="fluorescence"):
    return Tile(box=Box(x, y, x + 100, y + 100), type=kind)


def roles(panels, **texts):
    lines = [Text(text=text, box=Box(*box)) for text, box in texts.items()]
    figure = Figure(id="f", panels=panels, texts=lines)
    give_texts(figure)
    return [{lines[own.index].text: own.role for own in tile.texts} for tile in figure.tiles]


def square():
    return [Panel(box=Box(0, 0, 260, 260), tiles=[tile(x, y) for y in (50, 154) for x in (50, 154)])]


def test_headings_reach_every_tile_of_their_row_or_column():
    found = roles(square(), GFP=(80, 30, 120, 44), DAPI=(180, 30, 230, 44), KO=(30, 190, 44, 220), bar=(60, 60, 90, 70))
    assert found == [
        {"GFP": "column", "bar": "inside"},
        {"DAPI": "column"},
        {"GFP": "column", "KO": "row"},
        {"DAPI": "column", "KO": "row"},
    ]


def test_a_heading_may_span_the_grid():
    found = roles(square(), HeLa=(130, 10, 174, 24), LAMP1=(10, 100, 24, 200))
    assert found == [{"HeLa": "column", "LAMP1": "row"}] * 4


def test_a_heading_stops_at_the_next_heading():
    panels = [Panel(box=Box(0, 0, 160, 280), tiles=[tile(50, 50), tile(50, 172)])]
    assert roles(panels, GFP=(80, 32, 120, 46), RFP=(80, 154, 120, 168)) == [{"GFP": "column"}, {"RFP": "column"}]


def test_lettered_micrographs_share_the_headings_of_their_grid():
    panels = [
        Panel(box=Box(50, 25, 150, 150), tiles=[tile(50, 50)]),
        Panel(box=tile(50, 154).box, tiles=[tile(50, 154)]),
    ]
    assert roles(panels, GFP=(80, 30, 120, 44)) == [{"GFP": "column"}] * 2


def test_a_blot_has_lanes_and_bands_but_not_the_letter():
    panels = [Panel(box=Box(0, 0, 220, 160), label_box=Box(2, 2, 14, 16), tiles=[tile(50, 50, "gel")])]
    found = roles(panels, A=(0, 0, 16, 18), WT=(55, 30, 80, 44), Actin=(156, 120, 200, 134))
    assert found == [{"WT": "lane", "Actin": "band"}]


def test_text_stays_in_its_own_panel():
    panels = [
        Panel(box=Box(0, 0, 150, 100), tiles=[tile(0, 0, "gel")]),
        Panel(box=Box(152, 0, 252, 100), tiles=[tile(152, 0, "gel")]),
    ]
    assert roles(panels, p53=(120, 40, 149, 54), far=(600, 600, 640, 614)) == [{"p53": "band"}, {}]


def test_a_heading_may_span_lettered_micrographs():
    panels = [Panel(box=one.box, tiles=[one]) for one in (tile(50, 50), tile(154, 50))]
    assert roles(panels, HeLa=(110, 30, 190, 44)) == [{"HeLa": "column"}] * 2
