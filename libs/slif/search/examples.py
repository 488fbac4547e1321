"""Makes an example to search by from a figure that is not stored."""

from slif.records.figure import Figure
from slif.records.search import Example
from slif.search.words import written_words


def example_of(figure: Figure) -> Example:
    entities = figure.entities + [entity for line in figure.texts for entity in line.entities]
    texts = [figure.caption, *(line.text for line in figure.texts)]
    return Example(
        looks=[tile.embedding for tile in figure.tiles if tile.embedding],
        words=list(dict.fromkeys(written_words(" ".join(texts)))),
        proteins=list(dict.fromkeys(entity.name or entity.text for entity in entities if entity.type == "protein")),
    )
