"""Completes the last word of a query, with only what finds something among the results of the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress

from slif.errors import InputError
from slif.lexicon.names import normalise
from slif.records.search import Suggestion
from slif.search.compiler import Compiler, meets
from slif.search.facets import ALL_VALUES, SHORT_FACETS, Sample, sample_of, value_counts
from slif.search.fields import FIELDS, choice_of
from slif.search.language import MAX_QUERY_LENGTH, And, Term, condition, parse, tokens_of
from slif.search.schema import FACETS, every
from slif.search.view import View
from slif.search.words import words_of

LABELLED_FIELDS = {"shown": "protein", **{name: name for name in ("protein", "cell", "organism", "journal", "license")}}
WORD_FIELDS = (None, "caption", "text", "mention", "fulltext", "title", "x", "y")
MIN_PREFIX = 2

Candidate = tuple[Term, int | None]
"""With the number of panels in the sample that it finds at least, if that is known."""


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
    sample = sample_of(view, compiler.query(root))
    separator = " " if re.search(r"[^\s(−-]$", before) else ""
    found = []
    for leaf, count in _candidates(view, sample, name, prefix, limit):
        if count is None or meets(leaf.field or "", root):
            count = view.count(every(sample.query, compiler.added(root, leaf)))
        if count:
            text, count = condition(leaf.field, leaf.value), round(count * sample.scale)
            found.append(Suggestion(text=text, field=leaf.field, count=count, q=before + separator + text))
    return sorted(found, key=lambda item: (item.field is None, -(item.count or 0), item.text))


def _candidates(view: View, sample: Sample, name: str | None, prefix: str, limit: int) -> Iterator[Candidate]:
    if name in FACETS and not (prefix and name in LABELLED_FIELDS):
        values = value_counts(view, sample.query, {name: ALL_VALUES if name in SHORT_FACETS else limit})[name]
        yield from (
            (Term(name, value), count) for value, count in values.items() if value.startswith(choice_of(prefix))
        )
    elif name in LABELLED_FIELDS:
        yield from _labels(view, sample, name, prefix, limit)
    elif name == "go" and prefix:
        yield from ((Term(name, value), None) for value in view.names.lexicon.suggest("location", prefix, limit))
    elif name:
        yield from ((Term(name, value), None) for value in FIELDS[name].values if value.startswith(choice_of(prefix)))
    if name in WORD_FIELDS and len(prefix) >= MIN_PREFIX:
        named = [] if name else list(_any_field(view, sample, prefix, limit))
        yield from named
        yield from _words(view, sample, name, prefix, limit, {normalise(leaf.value) for leaf, _ in named})


def _any_field(view: View, sample: Sample, prefix: str, limit: int) -> Iterator[Candidate]:
    """Names take a third of the places, and leave the rest to words."""
    yield from _labels(view, sample, "protein", prefix, 1 + limit // 4)
    yield from _labels(view, sample, "cell", prefix, 1 + limit // 12)
    for name in ("type", "location"):
        yield from ((Term(name, value), None) for value in FIELDS[name].values if value.startswith(choice_of(prefix)))


def _words(
    view: View, sample: Sample, name: str | None, prefix: str, limit: int, taken: set[str]
) -> Iterator[Candidate]:
    """Each in its commonest form. They were gathered from all of a panel, so a narrower field must count again."""
    stems = set()
    for text, count in view.searcher.terms_with_prefix("completions", f"word:{prefix.lower()}", sample.query, limit):
        word = text.removeprefix("word:")
        if normalise(word) not in taken and (stem := words_of(word)[0].whole) not in stems:
            stems.add(stem)
            yield Term(name, word), None if name else count


def _labels(view: View, sample: Sample, name: str, prefix: str, limit: int) -> list[Candidate]:
    """Each in its commonest spelling."""
    start = f"{LABELLED_FIELDS[name]}:{normalise(prefix)}"
    spellings: dict[str, Candidate] = {}
    for text, count in view.searcher.terms_with_prefix("completions", start, sample.query, 1 + 3 * limit):
        key, _, label = text.partition("\t")
        spellings.setdefault(key, (Term(name, label), None if name == "shown" else count))
    return list(spellings.values())[:limit]
