"""Which lines of text belong to which tile."""

from slif.records.figure import Figure
from slif.records.layout import TileText


def give_texts(figure: Figure) -> None:
    for tile in figure.tiles:
        inside = (index for index, text in enumerate(figure.texts) if text.box.share_inside(tile.box) > 0.5)
        tile.texts = [TileText(index=index, role="inside") for index in inside]
