import cv2
import numpy as np
import pytest

from slif.analyser import Artefact, NoArtefacts
from slif.fluorescence.analyser import LocationAnalyser
from slif.fluorescence.classes import CLASSES
from slif.fluorescence.layer import PATTERN_LAYER
from slif.last_layer import LastLayer
from slif.records.base import Box
from slif.records.fluorescence import LocationRequest, TileToLocate
from tests.fluorescence.drawing import WHITE, cytosol, in_a_row, nuclei, printed, tinted, vesicles, with_bar, write

ANALYSER = LocationAnalyser(NoArtefacts())


def locate(*tiles, texts=(), analyser=ANALYSER, **asked):
    page, boxes = in_a_row(*tiles)
    tiles = [TileToLocate(box=box, **{"nuclear_colour": "blue"} | asked) for box in boxes]
    return analyser(LocationRequest(image=printed(page), tiles=tiles, texts=list(texts))).tiles


def patterns(tile):
    return {channel.colour: channel.pattern for channel in tile.channels}


@pytest.mark.parametrize("colour", ["red", "green", "blue", "magenta", "cyan", "yellow", "grey"])
def test_one_channel_has_the_colour_that_a_reader_sees(colour):
    (tile,) = locate(tinted(**{colour: nuclei()}))
    assert patterns(tile) == {colour: "nuclear"}


@pytest.mark.parametrize(
    ("first", "second"), [("green", "blue"), ("red", "blue"), ("magenta", "green"), ("red", "cyan")]
)
def test_a_merge_is_taken_apart(first, second):
    (tile,) = locate(tinted(**{first: vesicles(), second: nuclei()}))
    assert patterns(tile) == {first: "punctate", second: "nuclear"}
    assert not tile.colocalisations


@pytest.mark.parametrize(("plane", "structure"), [(nuclei, "nucleus"), (cytosol, "cytosol"), (vesicles, "vesicles")])
def test_structures_in_grey_and_in_inverted_grey(plane, structure):
    tiles = locate(tinted(grey=plane()), 255 - tinted(grey=plane()))
    assert [[(one.colour, one.structure) for one in tile.channels] for tile in tiles] == [[("grey", structure)]] * 2


def test_chloroplasts_are_not_taken_for_nuclei():
    (tile,) = locate(tinted(green=vesicles(), blue=nuclei()), nuclear_colour=None, chlorophyll_colour="blue")
    assert [(one.pattern, one.structure) for one in tile.channels] == [("punctate", "vesicles"), ("other", None)]


def test_a_labs_grey_image_keeps_the_colour_that_it_states():
    (tile,) = locate(tinted(grey=vesicles()), colours=["green"])
    assert patterns(tile) == {"green": "punctate"}


def test_a_heat_map_is_one_channel_but_a_pseudocoloured_merge_is_not():
    heat = cv2.applyColorMap((nuclei() * 0.4 + vesicles()).clip(0, 255).astype(np.uint8), cv2.COLORMAP_INFERNO)
    tiles = locate(heat[..., ::-1], tinted(green=cytosol(), magenta=nuclei()), pseudocolour=True)
    assert [len(tile.channels) for tile in tiles] == [1, 2]


def test_a_ghost_is_no_channel():
    (tile,) = locate((tinted(green=cytosol()) + tinted(blue=0.2 * cytosol(), red=0.15 * cytosol())).astype(np.uint8))
    assert list(patterns(tile)) == ["green"]


def test_arrows_a_bar_and_an_inset_change_nothing():
    marked = with_bar(tinted(green=vesicles()))
    marked[:70, -70:] = cv2.resize(tinted(green=cytosol(), red=nuclei())[30:90, 25:85], (70, 70))
    cv2.rectangle(marked, (129, -2), (202, 70), WHITE, 2)
    cv2.arrowedLine(marked, (15, 180), (40, 160), WHITE, 3, tipLength=0.4)
    (tile,) = locate(marked)
    assert patterns(tile) == {"green": "punctate"}


def test_an_empty_channel_is_unknown():
    (tile,) = locate(with_bar(tinted(green=cytosol() * 0.02)))
    assert list(patterns(tile).values()) == ["unknown"]


def test_a_kymograph_is_unknown():
    rng = np.random.default_rng(0)
    streaks = np.tile(rng.random(200) ** 6 * 220, (200, 1)) * rng.normal(1, 0.25, (200, 200))
    (tile,) = locate(tinted(magenta=cv2.blur(streaks, (2, 2))))
    assert patterns(tile) == {"magenta": "unknown"}


def test_single_channels_are_found_beside_their_merge_and_a_stranger_is_not():
    stranger = tinted(green=np.rot90(vesicles(5)))
    *_, merge = locate(
        stranger, tinted(grey=vesicles()), tinted(grey=nuclei()), tinted(green=vesicles(), blue=nuclei())
    )
    assert [(single.tile, single.colour) for single in merge.singles] == [(1, "green"), (2, "blue")]


def test_colocalisation_needs_the_same_spots_not_only_the_same_cells():
    same, apart = locate(
        tinted(green=vesicles(), red=vesicles()), tinted(green=vesicles(), red=vesicles(1)), colours=["green", "red"]
    )
    assert [(pair.colours, pair.correlation > 0.8) for pair in same.colocalisations] == [(["green", "red"], True)]
    assert not apart.colocalisations


def test_the_colours_of_a_label_are_read_word_by_word():
    page, (box,) = in_a_row(tinted(green=cytosol()))
    first, second = write(page, "Rab7", 20, 25, (0, 170, 0)), write(page, " LAMP1", 68, 25, (220, 0, 220))
    line = first.model_copy(update={"box": Box.around([first.box, second.box]), "text": "Rab7 LAMP1"})
    white_on_cell = write(page, "WT", 45, 75, WHITE)
    result = ANALYSER(LocationRequest(image=printed(page), tiles=[TileToLocate(box=box)], texts=[line, white_on_cell]))
    assert [(one.index, one.span.of(line.text), one.colour) for one in result.coloured_texts] == [
        (0, "Rab7", "green"),
        (0, "LAMP1", "magenta"),
    ]


def test_a_refitted_layer_takes_over_and_changes_the_version():
    shipped = PATTERN_LAYER.shipped
    always_actin = LastLayer(shipped.weights * 0, 9.0 * (np.array(CLASSES) == "actin"), shipped.labels)

    class Refitted:
        def active(self, name):
            return Artefact(1, always_actin.to_bytes()) if name == PATTERN_LAYER.artefact else None

    analyser = LocationAnalyser(Refitted())
    assert locate(tinted(green=nuclei()), analyser=analyser)[0].channels[0].structure == "actin"
    assert analyser.version != ANALYSER.version


@pytest.mark.parametrize("box", [Box(0, 0, 1, 1), Box(0, 0, 300, 2), Box(5, 0, 7, 300), Box(150, 150, 900, 900)])
def test_odd_boxes_give_an_answer(box):
    noise = np.random.default_rng(0).integers(0, 255, (300, 300, 3), np.uint8)
    result = ANALYSER(LocationRequest(image=printed(noise), tiles=[TileToLocate(box=box)]))
    assert result.tiles[0].channels
