"""Turns a stored paper into index entries: one for the paper, and one for each panel and table."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

import numpy as np
import tantivy

from slif.lexicon.names import normalise
from slif.records.axes import AxisContent
from slif.records.base import Record
from slif.records.figure import Figure
from slif.records.paper import Paper, Table
from slif.search.bags import bag_of
from slif.search.cards import panel_card, table_card
from slif.search.contents import Contents, contents_of
from slif.search.fields import resolution_band
from slif.search.names import Names
from slif.search.schema import SAMPLE_LEVELS, SCHEMA, key_of
from slif.search.twins import Print
from slif.search.words import MAX_WORD_LENGTH, indexed_forms, words_of, written_words
from slif.store.papers import StoredPaper
from slif.topics.corpus import PROTEIN, FigureBag, Floats
from slif.topics.model import TopicModel

MIN_SECOND_TOPIC = 0.3
# The most by which a panel's own qualities multiply its score. The tiers in `terms.py` lie further apart.
MAX_ADVANTAGE = 0.4
TYPICAL_SCOPE_LENGTH = 300
LAST_YEAR = 4095
MAX_LABEL_LENGTH = 200

_CONTENTS = {name: words_of(name)[0].whole for name in get_args(AxisContent) if name != "other"}


class PaperCard(Record):
    text: str
    prints: list[Print]


@dataclass
class Entry:
    fields: dict[str, Any]
    sites: list[frozenset[str]] = field(default_factory=list)
    look: Floats | None = None
    topics: Floats | None = None

    def document(self, row: int) -> tantivy.Document:
        document = tantivy.Document.from_dict({**self.fields, "row": row}, SCHEMA)
        tokens = [tantivy.Token(text, position, 0, 0) for position, site in enumerate(self.sites) for text in site]
        document.add_pre_tokenized_text("sites", tantivy.PreTokenizedString("", tokens))
        return document


class EntryMaker:
    def __init__(self, names: Names, model: TopicModel | None, model_version: int) -> None:
        self._names = names
        self._model = model
        self._model_version = model_version

    def entries(self, stored: StoredPaper, prints: Mapping[str, Print], kinship: list[str]) -> list[Entry]:
        """`prints` has the figures that have an image, by id."""
        paper = stored.paper
        common = _paper_fields(paper)
        entries: list[Entry] = []
        bags = []
        for figure in stored.figures:
            contents = contents_of(figure, self._names)
            bags.append(bag_of(contents))
            for place, (item, bag) in enumerate(zip(contents, bags[-1].panels, strict=True)):
                card = panel_card(paper, figure, item, pictured=figure.id in prints)
                fields = _joined(
                    common, _panel_fields(figure, item), _placing(figure.id, prints.get(figure.id), item, place)
                )
                fields |= _sort_keys(paper, item, len(entries)) | {"card": card.to_bytes()}
                fields["facts"] += _ownership(paper, "panel") + (_uses(bags[-1]) if paper.public and not place else [])
                sites = {frozenset(site) for sites in (item.tile_sites, *item.channel_sites) for site in sites}
                entries.append(Entry(fields, sorted(sites, key=sorted), bag.look))
        if self._model and entries:
            for entry, topics, typicality in zip(entries, *self._model.fold_in(bags), strict=True):
                self._add_topics(entry, topics, float(typicality))
        entries += [_table_entry(paper, table, common, place) for place, table in enumerate(stored.tables)]
        return [*entries, _paper_entry(paper, list(prints.values()), kinship)]

    def _add_topics(self, entry: Entry, topics: Floats, typicality: float) -> None:
        if topics.any():
            main = sorted({int(topics.argmax()), *np.flatnonzero(topics >= MIN_SECOND_TOPIC).tolist()})
            entry.topics = topics
            entry.fields["facet_topic"] = [topic_id(self._model_version, topic) for topic in main]
            entry.fields["typicality"] = float(topics.max()) * math.tanh(typicality / 4) + (entry.look is not None)


def topic_id(model_version: int, topic: int) -> str:
    return f"{model_version}-{topic + 1}"


def _joined(*parts: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for part in parts:
        for name, value in part.items():
            fields[name] = fields[name] + value if name in fields else value
    return fields


def _ownership(paper: Paper, kind: str) -> list[str]:
    return [f"paper:{paper.id}", f"public {kind}:" if paper.public else f"private {kind}:{key_of(paper.owner)}"]


def _uses(bag: FigureBag) -> list[str]:
    """By these, one set for each figure, the index knows how rare a word is."""
    tokens = {"", *bag.shared, *(token for panel in bag.panels for token in panel.tokens)}
    return [f"uses:{token}" for token in tokens if not token.startswith(PROTEIN)]


def _paper_fields(paper: Paper) -> dict[str, Any]:
    reference = paper.reference
    labels = {"journal": reference.journal, "license": reference.license}
    labels = {name: label[:MAX_LABEL_LENGTH] for name, label in labels.items() if label and normalise(label)}
    aliases = filter(None, (reference.pmcid, reference.doi, reference.pmid))
    fields: dict[str, Any] = {f"facet_{name}": label for name, label in labels.items()}
    if reference.year:
        fields |= {"year": float(reference.year), "facet_year": str(reference.year)}
    return fields | {
        "paper": key_of(paper.id),
        "title": indexed_forms([reference.title]),
        "author": indexed_forms(reference.authors),
        "journal": indexed_forms([reference.journal or ""]),
        "facts": [f"{name}:{normalise(label or '')}" for name, label in labels.items()]
        + [f"alias:{alias.lower()}" for alias in aliases],
        "completions": [completion(name, label or "") for name, label in labels.items()],
    }


def completion(name: str, label: str) -> str:
    """A term that is found by how the label begins, and that gives the label back."""
    return f"{name}:{normalise(label)}\t{label}"


def _panel_fields(figure: Figure, item: Contents) -> dict[str, Any]:
    tiles = item.panel.tiles
    resolutions = sorted({tile.microns_per_pixel for tile in tiles if tile.microns_per_pixel})
    channels = [channel for tile in tiles for channel in tile.channels if not channel.stain]
    facets: dict[str, Iterable[str | None]] = {
        "type": {tile.type for tile in tiles},
        "location": {place for channel in channels for place in (channel.pattern, channel.structure)} - {"unknown"},
        "protein": {name.label for name in item.named["protein"]},
        "cell": {name.label for name in item.named["cell"]},
        "resolution": set(map(resolution_band, resolutions)),
        "tag": set(item.tags),
        **{axis: _axis_contents(axis, item) for axis in "xy"},
    }
    return {f"facet_{name}": sorted(filter(None, values)) for name, values in facets.items()} | {
        "own": indexed_forms(item.own),
        "shared": indexed_forms(item.shared),
        "text": indexed_forms(item.lines),
        "mention": indexed_forms(item.mentions),
        "facts": [f"figure:{figure.id}", f"panel:{item.panel.id}", *set(_name_facts(item))],
        "completions": [*set(_name_completions(item)), *_word_completions(item.own + item.lines or item.shared)],
        "resolution": resolutions,
        "pixels": sorted({float(min(tile.box.width, tile.box.height)) for tile in tiles}),
    }


def _axis_contents(axis: str, item: Contents) -> list[str]:
    """Those that a query finds it by, be it through a word of the title."""
    return [name for name, stem in _CONTENTS.items() if any(f"{axis}:{stem}" in site for site in item.tile_sites)]


def _name_facts(item: Contents) -> Iterator[str]:
    for kind, named in item.named.items():
        for name, evidence in named.items():
            yield from (f"{kind} {evidence}:{key}" for key in name.keys)
    proteins = item.named["protein"]
    own = [name for name, evidence in proteins.items() if evidence != "caption"]
    yield from (f"go:{term}" for name in own or proteins for term in name.components)


def _name_completions(item: Contents) -> Iterator[str]:
    for kind, named in item.named.items():
        yield from (completion(kind, label) for name in named for label in (name.written, name.label))


def _word_completions(texts: Iterable[str]) -> set[str]:
    text = " ".join(texts)
    pairs = zip(written_words(text), words_of(text), strict=True)
    return {f"word:{written.lower()}" for written, word in pairs if word.is_telling and len(written) < MAX_WORD_LENGTH}


def _placing(figure_id: str, image: Print | None, item: Contents, place: int) -> dict[str, Any]:
    """Twins share their `figure` and `picture`, and are marked as copies of each other."""
    picture = image.picture if image else key_of(figure_id)
    tiles = item.panel.tiles
    brevity = TYPICAL_SCOPE_LENGTH / (TYPICAL_SCOPE_LENGTH + sum(map(len, item.own or item.shared)))
    merit = 0.3 * bool(tiles) + 0.25 * max((tile.confidence for tile in tiles), default=0) + 0.44 * brevity
    copy = ["copy:"] if image and image.has_twin else []
    return _joined(
        {"figure": picture, "picture": key_of(picture, (item.panel.label or "").lower(), place), "facts": copy},
        sampling(figure_id),
        _prior(merit, item.panel.id),
    )


def _prior(merit: float, identifier: str) -> dict[str, Any]:
    """Tantivy multiplies a score by log2(2 + prior). A little noise from the id leaves few ties."""
    noise = key_of(identifier) % 10_000 / 1_000_000
    return {"prior": 2 ** (1 + MAX_ADVANTAGE * (merit + noise)) - 2}


def sampling(identifier: str) -> dict[str, Any]:
    """The index is sorted by `shuffle`, so a sample is one stretch of it, and a query can skip the rest."""
    shuffle = key_of(identifier, "shuffle") % 2**24
    levels = range(1, SAMPLE_LEVELS + 1)
    return {"shuffle": shuffle, "facts": [f"sample:{level}" for level in levels if shuffle < 2 ** (24 - level)]}


def _sort_keys(paper: Paper, item: Contents | None, place: int) -> dict[str, Any]:
    """All descend. What lacks the value comes last, and a paper's panels keep their order."""
    tiles = item.panel.tiles if item else []
    year = min(max(paper.reference.year or 0, 0), LAST_YEAR)
    finest = min((tile.microns_per_pixel for tile in tiles if tile.microns_per_pixel), default=None)
    ranks = {
        "newest": year,
        "oldest": year and LAST_YEAR + 1 - year,
        "resolution": round(1000 * (30 - math.log(min(max(finest, 1e-9), 1e9)))) if finest else 0,
        "pixels": min(max((min(tile.box.width, tile.box.height) for tile in tiles), default=0), 2**16 - 1),
    }
    tie = key_of(paper.id) % 2**34 << 12 | max(0, 2**12 - 1 - place)
    return {f"by_{name}": rank << 46 | tie for name, rank in ranks.items()}


def _table_entry(paper: Paper, table: Table, common: dict[str, Any], place: int) -> Entry:
    fields = {
        "own": indexed_forms([table.caption]),
        "text": indexed_forms([*dict.fromkeys(cell for row in table.rows for cell in row.cells), table.footer]),
        "facts": _ownership(paper, "table"),
        "picture": key_of(table.id),
        "card": table_card(paper, table).to_bytes(),
    }
    brevity = TYPICAL_SCOPE_LENGTH / (TYPICAL_SCOPE_LENGTH + len(table.caption))
    return Entry(_joined(common, fields, sampling(table.id), _prior(brevity, table.id), _sort_keys(paper, None, place)))


def _paper_entry(paper: Paper, prints: list[Print], kinship: list[str]) -> Entry:
    text = "\n".join(filter(None, (paper.reference.title, paper.abstract, paper.body)))
    return Entry(
        {
            "paper": key_of(paper.id),
            # Past every panel, so that they do not thin out the samples.
            "shuffle": 2**24,
            "body": indexed_forms([text]),
            "facts": _ownership(paper, "paper") + kinship,
            "card": PaperCard(text=text, prints=prints).model_dump_json().encode(),
        }
    )
