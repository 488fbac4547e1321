import numpy as np
import pytest

from slif.analyser import Artefact, NoArtefacts
from slif.classify.analyser import PanelClassifier
from slif.classify.layer import TYPE_LAYER
from slif.last_layer import LastLayer
from slif.records.classify import ClassifyRequest, TileToClassify
from tests.sheets import PARTS, lettered

CLASSIFIER = PanelClassifier(NoArtefacts())


def request(kinds, caption="", **of_tiles):
    sheet = lettered([""] * len(kinds), kinds)
    tiles = [TileToClassify(box=box, **of_tiles) for box in sheet.tiles]
    texts = of_tiles.get("texts", [])
    return ClassifyRequest(image=sheet.image, caption=caption, scopes=[caption], texts=texts, tiles=tiles)


def test_types_need_no_caption():
    result = CLASSIFIER(request(list(PARTS)))
    assert [tile.type for tile in result.tiles] == list(PARTS)
    assert "gel" in result.tags


def test_a_fitting_caption_raises_the_confidence():
    bare, captioned = (CLASSIFIER(request(["fluorescence"], text)).tiles[0] for text in ("", "Confocal image of GFP."))
    assert bare.confidence < captioned.confidence <= 1


def test_a_caption_does_not_overrule_clear_pixels():
    result = CLASSIFIER(request(["chart"], "Quantification of western blots."))
    assert result.tiles[0].type == "chart"
    assert "gel" not in result.tags


@pytest.mark.parametrize(
    ("title", "tags"), [("Time (min)", ["time"]), ("Days after injection", ["time"]), ("Dose (mg/kg/day)", [])]
)
def test_time_is_read_from_the_horizontal_axis(title, tags):
    assert CLASSIFIER(request(["chart"], "Uptake of dextran.", texts=[title], footer=[title])).tags == tags


def test_a_figure_without_an_image_is_tagged_from_its_caption():
    caption = "Western blot of cell lysates after SDS-PAGE. Lane 1, control; lane 2, treated."
    assert CLASSIFIER(ClassifyRequest(caption=caption, scopes=[caption])).tags == ["gel"]


def test_embeddings_of_like_tiles_are_close():
    sheet = lettered([""] * 3, ["chart", "chart", "gel"])
    tiles = [TileToClassify(box=box.grown(-4 * number)) for number, box in enumerate(sheet.tiles)]
    result = CLASSIFIER(ClassifyRequest(image=sheet.image, scopes=[""], tiles=tiles))
    vectors = np.array([np.frombuffer(tile.embedding, np.int8) for tile in result.tiles], float)
    chart, same, gel = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert len(chart) == 128
    assert chart @ same > 0.8 > 0.3 > chart @ gel


def test_a_refitted_layer_takes_effect_and_changes_the_version():
    shipped = TYPE_LAYER.shipped
    biased = LastLayer(shipped.weights, 99 * np.float32(np.equal(shipped.labels, "radiology")), shipped.labels)

    class Refitted:
        def active(self, name):
            return Artefact(1, biased.to_bytes()) if name == TYPE_LAYER.artefact else None

    refitted = PanelClassifier(Refitted())
    assert refitted(request(["chart"])).tiles[0].type == "radiology"
    assert refitted.version != CLASSIFIER.version
