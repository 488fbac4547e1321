"""Made-up papers with fluorescence panels."""

from slif.records.base import Box
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import Channel, Colocalisation
from tests.support import put_paper

LAMP1, MOUSE_LAMP1, FIBRILLARIN, CATENIN = "UniProt:P11279", "UniProt:P11438", "UniProt:P22087", "UniProt:P35222"


def add_paper(store, name, protein, link, pattern, structure=None, *, owner="operator", retracted=False, **more):
    fields = {"confidence": 0.9, "cell": "HeLa", "protein_ids": [link] if link else []} | more
    shown = Channel(colour="green", protein=protein, pattern=pattern, structure=structure, **fields)
    stain = Channel(colour="blue", stain="DAPI", pattern="nuclear", confidence=0.9)
    overlap = [Colocalisation(colours=["green", "blue"], correlation=0.8)] if pattern == "nuclear" else []
    tile = Tile(box=Box(0, 0, 9, 9), type="fluorescence", channels=[shown, stain], colocalisations=overlap)
    figure = Figure(id=f"{name}-1", caption=f"={protein} in cells.", panels=[Panel(label="A", tiles=[tile, tile])])
    put_paper(store, name, [figure], owner=owner, title=name, retracted=retracted)


def shelve(store):
    """Papers that agree on fibrillarin and disagree on LAMP1, and some that must not count."""
    add_paper(store, "lysosomes", "LAMP-1", LAMP1, "punctate", "vesicles")
    add_paper(store, "mouse", "Lamp1", MOUSE_LAMP1, "nuclear", "nucleus")
    add_paper(store, "nucleoli", "fibrillarin", FIBRILLARIN, "nuclear", "nucleolus")
    add_paper(store, "doubtful", "FIB", FIBRILLARIN, "punctate", ambiguous=True)
    add_paper(store, "faint", "FBL", FIBRILLARIN, "cytoplasmic", confidence=0.4)
    add_paper(store, "everywhere", "FBL", FIBRILLARIN, "other")
    add_paper(store, "tissue", "β-catenin", CATENIN, "unknown")
    add_paper(store, "unlinked", "Xyz1", None, "punctate")
    add_paper(store, "private", "FBL", FIBRILLARIN, "other", "plasma_membrane", owner="lab")
