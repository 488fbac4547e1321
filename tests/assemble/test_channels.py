"""The joins of the location stage, on made-up answers of the analyser."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.assemble import channels
from slif.assemble.draft import Draft
from slif.assemble.markers import read_marker
from slif.images import FigureImage
from slif.records.base import Box, Span
from slif.records.captions import ColourPointer, Entity, PaperContext, Scope
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import (
    Channel,
    ColouredText,
    LocationResult,
    Micrograph,
    NamedChannel,
    SingleChannel,
    TileLocation,
)
from slif.records.layout import TileText
from slif.records.ocr import Text
from slif.records.sources import SourceFigure

KNOWN = {"LAMP1": "protein", "Rab7": "protein", "TP53": "protein", "HeLa": "cell", "U2OS": "cell"}


def entities(text):
    found = re.finditer("|".join(KNOWN), text)
    return [Entity(start=m.start(), end=m.end(), text=m[0], type=KNOWN[m[0]], ids=[f"id:{m[0]}"]) for m in found]


class Scene:
    """Each panel is a row of tiles."""

    def __init__(self, caption="", micrograph=None):
        pointers = [
            ColourPointer(colour=m[2], name=m[1], span=m.span(1))
            for m in re.finditer(r"(\S+) \((red|green|blue)\)", caption)
        ]
        parts = {m[1]: Span(*m.span()) for m in re.finditer(r"\(([A-Z])\) [^.]*\.", caption)}
        shared = [Span(max((span.end for span in parts.values()), default=0), len(caption))]
        scopes = [Scope(label=label, spans=[span, *shared], own=[span]) for label, span in parts.items()]
        self.figure = Figure(
            id="f", caption=caption, entities=entities(caption), colour_pointers=pointers, scopes=scopes
        )
        source = SourceFigure(micrograph=micrograph)
        self.draft = Draft(source, PaperContext(), FigureImage.from_bytes(b""), self.figure)
        self.result = LocationResult()

    def tile(self, *colours, panel="A", bar=None, singles=(), side=200, **texts):
        """A text is its words, or its words and their colour."""
        if not self.figure.panels or self.figure.panels[-1].label != panel:
            self.figure.panels.append(Panel(label=panel))
        x, y = 220 * len(self.figure.panels[-1].tiles), 300 * len(self.figure.panels)
        tile = Tile(box=Box(x, y, x + side, y + side), type="fluorescence")
        self.figure.panels[-1].tiles.append(tile)
        for role, text in texts.items():
            words, colour = (text, None) if isinstance(text, str) else text
            index, top = len(self.figure.texts), y + 70 if role == "inside" else y - 30
            self.figure.texts.append(Text(box=Box(x, top, x + 60, top + 16), text=words, entities=entities(words)))
            tile.texts.append(TileText(index=index, role=role))
            if colour:
                self.result.coloured_texts.append(ColouredText(index=index, span=(0, len(words)), colour=colour))
        found = TileLocation(
            channels=[Channel(colour=colour, pattern="punctate") for colour in colours],
            bars=[Box(x + 5, y + 90, x + 5 + bar, y + 93)] if bar else [],
            singles=[SingleChannel(tile=number, colour=colour) for number, colour in singles],
        )
        self.result.tiles.append(found)
        return self

    def tiles(self):
        channels.apply(self.draft, self.result)
        return self.figure.tiles

    def names(self):
        return [[channel.protein or channel.stain for channel in tile.channels] for tile in self.tiles()]

    def scales(self):
        return [tile.microns_per_pixel for tile in self.tiles()]


def test_colour_pointers_name_the_channels_of_their_own_panel():
    scene = Scene("(A) LAMP1 (green) and DAPI (blue) in HeLa. (B) Rab7 (green) in U2OS.")
    first, second = scene.tile("green", "blue").tile("green", "red", panel="B").tiles()
    assert [(one.protein_ids, one.stain, one.cell) for one in first.channels + second.channels] == [
        (["id:LAMP1"], None, "HeLa"),
        ([], "DAPI", "HeLa"),
        (["id:Rab7"], None, "U2OS"),
        ([], None, "U2OS"),
    ]


def test_two_proteins_for_one_colour_name_neither_unless_a_heading_decides():
    scene = Scene("(A) LAMP1 (green) or Rab7 (green).").tile("green", "red").tile("green", "red", column="Rab7")
    assert scene.names() == [[None, None], ["Rab7", None]]


def test_a_merge_takes_the_names_of_its_single_channels():
    scene = Scene().tile("grey", column="LAMP1").tile("grey", column="Hoechst 33342")
    scene.tile("green", "blue", column="Merge", singles=[(0, "green"), (1, "blue")])
    assert scene.names() == [["LAMP1"], ["Hoechst"], ["LAMP1", "Hoechst"]]
    assert scene.figure.tiles[2].merge_of == [0, 1]


def test_a_coloured_label_holds_for_its_panel():
    scene = Scene().tile("green", "red", inside=("Xyz1", "red")).tile("green", "red")
    assert scene.names() == [[None, "Xyz1"]] * 2


def test_a_row_of_conditions_does_not_name_a_column_of_channels():
    scene = Scene().tile("green", column="Rab7", row="TP53").tile("blue", column="DAPI", row="TP53")
    assert scene.names() == [["Rab7"], ["DAPI"]]


@pytest.mark.parametrize("heading", ["siRab7", "Rab7 KO", "Rab7-/-", "+ Rab7", "ΔRab7", "HeLa", "30 min", "Starved"])
def test_a_condition_is_no_channel(heading):
    assert Scene().tile("green", column=heading).names() == [[None]]


@pytest.mark.parametrize(
    ("caption", "name"),
    [("(A) Cells with GFP-Rab7.", "Rab7"), ("(A) Cells with GFP.", "GFP"), ("(A) GFP-Rab7 or LAMP1-EGFP.", None)],
)
def test_a_tag_stands_for_its_one_carrier(caption, name):
    assert Scene(caption).tile("grey", column="GFP").names() == [[name]]


def test_a_name_beside_a_control_is_a_treatment():
    scene = (
        Scene("(A) Cells given TP53 were stained for LAMP1.").tile("red", column="Control").tile("red", column="TP53")
    )
    assert scene.names() == [["LAMP1"]] * 2


def test_a_colour_pointer_outranks_a_heading_that_may_be_a_treatment():
    assert Scene("(A) LAMP1 (red).").tile("red", column="TP53").names() == [["LAMP1"]]


def test_tags_have_their_colours():
    assert Scene("(A) GFP-Rab7 and LAMP1-mCherry.").tile("green", "red").names() == [["Rab7", "LAMP1"]]


def test_what_a_lab_states_is_taken_as_given():
    stated = Micrograph(
        channels=[NamedChannel(colour="green", name="my WT construct"), NamedChannel(colour="red", name="DRAQ5")],
        microns_per_pixel=0.3,
    )
    scene = Scene("LAMP1 (green). Bar, 10 µm.", stated).tile("green", "red", bar=50)
    (asked,) = channels.prepare(scene.draft).tiles
    assert (asked.colours, asked.nuclear_colour) == (["green", "red"], "red")
    assert (scene.names(), scene.scales()) == ([["my WT construct", "DRAQ5"]], [0.3])


@pytest.mark.parametrize(
    ("caption", "nuclear", "chlorophyll"),
    [
        ("LAMP1 (green).", "blue", None),
        ("LAMP1 (green) and counterstain (blue).", "blue", None),
        ("LAMP1 (green) and Rab7 (blue).", None, None),
        ("LAMP1 (green) and calcofluor (blue).", None, None),
        ("(A) LAMP1 (green). (B) Leaves with chlorophyll (blue).", None, "blue"),
        ("(A) DAPI (blue). (B) Leaves with chlorophyll (blue).", "blue", None),
        ("DAPI (blue) and chlorophyll (red).", "blue", "red"),
    ],
)
def test_blue_is_the_nuclei_unless_the_caption_gives_it_to_something_else(caption, nuclear, chlorophyll):
    (asked,) = channels.prepare(Scene(caption).tile("green", "blue").draft).tiles
    assert (asked.nuclear_colour, asked.chlorophyll_colour) == (nuclear, chlorophyll)


def test_the_request_does_not_depend_on_the_protein():
    def request(protein):
        return channels.prepare(Scene(f"(A) {protein} (green) in HeLa cells.").tile("green").draft)

    assert request("LAMP1") == request("TP53")


def test_each_panel_takes_its_own_length_and_shares_it():
    scene = Scene("(A) One. (B) Two. Bars: A, 10 µm; B, 2 µm.").tile("red").tile("red", bar=50)
    assert scene.tile("red", panel="B", bar=40).tile("red", panel="B").scales() == [0.2, 0.2, 0.05, 0.05]


def test_a_bars_label_outranks_the_caption():
    assert Scene("Bar, 10 µm.").tile("red", bar=50, inside="5 μm").scales() == [0.1]


def test_no_bar_or_no_length_gives_no_scale():
    assert Scene("Bar, 10 µm.").tile("red").scales() == [None]
    assert Scene("No length.").tile("red", bar=50).tile("red").scales() == [None, None]


def test_a_scale_is_not_carried_to_a_zoom_nor_between_bars_that_differ():
    scene = Scene("Bars, 10 µm.").tile("red", bar=50).tile("red", column="Zoom").tile("red", side=100)
    assert scene.scales() == [0.2, None, None]
    assert Scene("Bars, 10 µm.").tile("red", bar=50).tile("red").tile("red", bar=20).scales() == [0.2, None, 0.5]


def test_a_mu_that_a_pdf_turned_into_m_is_restored():
    assert Scene("Scale bar = 30 mm.").tile("red", bar=60).scales() == [0.5]


def test_a_figure_without_image_or_micrographs_asks_nothing():
    scene = Scene()
    assert channels.prepare(scene.draft) is None
    scene.tile("red").draft.image = None
    assert channels.prepare(scene.draft) is None


@given(st.lists(st.sampled_from(["GFP", "mCherry", "-", "::", " ", "Rab7", "anti", "HA", "(", "+", "α", "1", "."])))
def test_a_markers_name_is_always_part_of_its_label(parts):
    label = "".join(parts)
    marker = read_marker(label, entities(label))
    assert marker is None or (marker.protein or "") in label
