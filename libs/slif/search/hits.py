"""Makes a result from its card: marks the matches, and chooses the tile on which the conditions meet."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, chain, islice

from tantivy import DocAddress

from slif.records.search import Group, Hit, HitTile, Snippet, SnippetSource
from slif.search.cards import Card
from slif.search.compiler import Wanted
from slif.search.entries import PaperCard
from slif.search.schema import every, fact
from slif.search.view import View
from slif.search.words import Phrase, find, phrases_for

MAX_LINES = 8
MAX_MENTIONS = 2
CONTEXT_CHARACTERS = 120
PASSAGE_CHARACTERS = 300
MAX_HINTS = 10


def hit_of(view: View, address: DocAddress, score: float, group: Group, wanted: Wanted) -> Hit:
    card = view.card(address)
    hit = card.hit
    matched = [(kind, written) for kind, written, keys in card.names if _is_wanted(kind, keys, wanted)]
    names = [phrase for _, written in matched for phrase in phrases_for(written)]
    hit.score = round(score, 4)
    hit.scope.marks = find(wanted.phrases["own"] + names, hit.scope.text)
    hit.snippets = [*_snippets(card, wanted, names), *_passage(view, hit.paper_id, wanted.phrases["body"])]
    hit.tile = _best_tile(card, wanted)
    for protein in hit.proteins:
        protein.matched = ("protein", protein.name) in matched
    if group in ("figures", "papers"):
        hit.id = (hit.figure_id or hit.id) if group == "figures" else hit.paper_id
        hit.image_url = hit.image_url and f"/v1/figures/{hit.figure_id}/image"
    return hit


def _is_wanted(kind: str, keys: str, wanted: Wanted) -> bool:
    return bool(wanted.keys) and any((kind, key) in wanted.keys for key in keys.split())


def _best_tile(card: Card, wanted: Wanted) -> HitTile | None:
    if len(card.tiles) < 2:
        return next(iter(card.tiles), None)
    return max(card.tiles, key=lambda tile: _fitness(tile, card, wanted))


def _fitness(tile: HitTile, card: Card, wanted: Wanted) -> tuple[int, int, bool, int]:
    sites = [set(terms.split()) for index, terms in card.sites if index == tile.index]
    met = max((len(terms) for terms in wanted.sites if any(site.issuperset(terms) for site in sites)), default=0)
    measures = {"resolution": tile.microns_per_pixel, "pixels": min(tile.box.width, tile.box.height)}
    in_range = sum(ends.holds(measures.get(name)) for name, ends in wanted.ranges)
    shows = any(f"shown:{key}" in site for _, key in wanted.keys for site in sites)
    return met, in_range, shows, tile.box.area


def _snippets(card: Card, wanted: Wanted, names: list[Phrase]) -> Iterator[Snippet]:
    phrases = wanted.phrases["text"] + names
    if lines := _matching(card.lines, phrases, MAX_LINES):
        yield _snippet("cells" if card.hit.table_id else "text", "; ".join(lines), phrases)
    # A citing sentence is shown only when it is why the panel matches, or the query asks for it.
    is_explained = card.hit.scope.marks or lines
    phrases = wanted.phrases["cited" if is_explained else "mention"]
    yield from (_snippet("mention", text, phrases) for text in _matching(card.mentions, phrases, MAX_MENTIONS))


def _matching(texts: list[str], phrases: list[Phrase], limit: int) -> list[str]:
    # One pass over all of them is much quicker than one for each.
    marks = find(phrases, "\0".join(texts))
    ends = list(accumulate(len(text) + 1 for text in texts))
    return [texts[place] for place in dict.fromkeys(bisect(ends, mark.start) for mark in marks)][:limit]


def _snippet(source: SnippetSource, text: str, phrases: list[Phrase]) -> Snippet:
    return Snippet(source=source, text=text, marks=find(phrases, text))


def _passage(view: View, paper_id: str, phrases: list[Phrase]) -> Iterator[Snippet]:
    """The first place in the paper's text that matches."""
    for address in view.first(every(fact("paper", paper_id), view.visible("paper")), 1) if phrases else ():
        text = PaperCard.model_validate_json(view.snapshot.card(address)).text
        # Where a word's first letters stand is the likeliest place; Greek letters and irregular forms need the rest.
        hints = re.finditer(r"\b(?:" + "|".join(re.escape(phrase[0]) for phrase in phrases) + ")", text.lower())
        starts = chain((hint.start() for hint in islice(hints, MAX_HINTS)), range(0, len(text), PASSAGE_CHARACTERS))
        for start in starts:
            start = text.rfind(" ", 0, start) + 1
            if marks := find(phrases, text[start : _word_end(text, start + PASSAGE_CHARACTERS + CONTEXT_CHARACTERS)]):
                first = text.rfind(" ", 0, max(0, start + marks[0].start - CONTEXT_CHARACTERS)) + 1
                last = _word_end(text, start + marks[0].end + CONTEXT_CHARACTERS)
                yield _snippet("fulltext", text[first:last], phrases)
                break


def _word_end(text: str, position: int) -> int:
    space = text.find(" ", position)
    return len(text) if space < 0 else space
