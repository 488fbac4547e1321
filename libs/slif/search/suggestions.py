"""Completes the last word of a query, with only what finds something among the results of the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress

from slif.errors import InputError
from slif.lexicon.names import normalise
from slif.records.search import Suggestion
from slif.search.compiler import Compiler
from slif.search.facets import Sample, sample_of, value_counts
from slif.search.fields import FIELDS, choice_of
from slif.search.language import MAX_QUERY_LENGTH, And, Term, condition, parse, tokens_of
from slif.search.schema import FACETS, every
from slif.search.view import View
from slif.search.words import words_of

NAMED_FIELDS = {"protein": "protein", "shown": "protein", "cell": "cell", "organism": "organism"}
LABELLED_FIELDS = {**NAMED_FIELDS, "journal": "journal", "license": "license"}
WORD_FIELDS = (None, "caption", "text", "mention", "fulltext", "title", "x", "y")
MIN_PREFIX = 2
SPARE_CANDIDATES = 4


def suggestions_for(view: View, typed: str, limit: int) -> list[Suggestion]:
    before, name, prefix = _split(typed[: MAX_QUERY_LENGTH + 1])
    if name is not None and name not in FIELDS:
        return []
    found = [
        Suggestion(text=f"{field}:", field=field, q=f"{before}{field}:")
        for field in FIELDS
        if name is None and len(prefix) >= MIN_PREFIX and field.startswith(prefix.lower())
    ]
    # A query that is still being typed may well be malformed.
    with suppress(InputError):
        found += _completions(view, before, name, prefix, limit)
    return found[:limit]


def _split(typed: str) -> tuple[str, str | None, str]:
    """What stands before the last condition, and that condition's field and value so far."""
    tokens = list(tokens_of(typed))
    start, value = len(typed), ""
    if opening := next((token for token in tokens if token.kind == "quote"), None):
        start, value = opening.span.start, typed[opening.span.end :]
    elif tokens and tokens[-1].kind == "word" and tokens[-1].span.end == len(typed):
        start, value = tokens[-1].span.start, tokens[-1].text
    earlier = [token for token in tokens if token.span.end <= start]
    if earlier and earlier[-1].kind == "field":
        return typed[: earlier[-1].span.start], earlier[-1].text[:-1].lower(), value
    return typed[:start], None, value


def _context(before: str) -> And:
    """The finished conditions: those before an open bracket, and none where an OR makes the next one stand alone."""
    opened: list[int] = []
    end = 0
    tokens = list(tokens_of(before))
    for index, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(end)
        elif token.kind == "close" and opened:
            opened.pop()
        if token.kind in ("word", "phrase", "close"):
            end = token.span.end
        if token.text == "OR" and not opened and index == len(tokens) - 1:
            return And(())
    return parse(before[: opened[0] if opened else end])


def _completions(view: View, before: str, name: str | None, prefix: str, limit: int) -> list[Suggestion]:
    root = _context(before)
    compiler = Compiler(view, "panel")
    query = compiler.query(root)
    sample = sample_of(view, query, view.count(query))
    separator = " " if re.search(r"[^\s(−-]$", before) else ""
    found = []
    for leaf in _candidates(view, sample, name, prefix, limit + SPARE_CANDIDATES):
        text = condition(leaf.field, leaf.value)
        if count := view.count(every(sample.query, compiler.added(root, leaf))):
            count = round(count * sample.scale)
            found.append(Suggestion(text=text, field=leaf.field, count=count, q=before + separator + text))
    return sorted(found, key=lambda item: (item.field is None, -(item.count or 0), item.text))


def _candidates(view: View, sample: Sample, name: str | None, prefix: str, limit: int) -> Iterator[Term]:
    if name and (choices := FIELDS[name].values):
        yield from (Term(name, value) for value in choices if value.startswith(choice_of(prefix)))
    elif name == "go":
        yield from (Term(name, value) for value in view.names.lexicon.suggest("location", prefix, limit) if prefix)
    elif name in FACETS and not (prefix and name in LABELLED_FIELDS):
        values = value_counts(view, sample.query, {name: limit})[name]
        yield from (Term(name, value) for value in values if value.startswith(prefix.lower()))
    elif name in LABELLED_FIELDS:
        yield from (Term(name, label) for label in _labels(view, sample, LABELLED_FIELDS[name], prefix, limit))
    if name in WORD_FIELDS and len(prefix) >= MIN_PREFIX:
        yield from _free_candidates(view, sample, name, prefix, limit)


def _free_candidates(view: View, sample: Sample, name: str | None, prefix: str, limit: int) -> Iterator[Term]:
    named = []
    if name is None:
        for field, share in (("protein", 4), ("cell", 7)):
            named += [Term(field, label) for label in _labels(view, sample, field, prefix, limit // share)]
        for field in ("type", "location"):
            named += _candidates(view, sample, field, prefix, limit)
    yield from named
    taken = {normalise(leaf.value) for leaf in named if leaf.field in NAMED_FIELDS}
    words = view.searcher.terms_with_prefix("completions", f"word:{prefix.lower()}", sample.query, limit)
    stems = set()
    for text, _ in words:
        word = text.removeprefix("word:")
        if normalise(word) not in taken and (stem := words_of(word)[0].whole) not in stems:
            stems.add(stem)
            yield Term(name, word)


def _labels(view: View, sample: Sample, kind: str, prefix: str, limit: int) -> list[str]:
    terms = view.searcher.terms_with_prefix("completions", f"{kind}:{normalise(prefix)}", sample.query, 3 * limit + 1)
    spellings: dict[str, str] = {}
    for text, _ in terms:
        key, _, label = text.partition("\t")
        spellings.setdefault(key, label)
    return list(spellings.values())[: max(1, limit)]
