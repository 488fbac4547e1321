"""The index's fields, and the few kinds of query that are run on them."""

import hashlib
from collections.abc import Iterable, Sequence

import tantivy
from tantivy import Occur, Query

FORMAT = 2
"""Raised whenever the same records would give other entries. An index of another format is rebuilt."""

FACETS = ("type", "location", "protein", "cell", "resolution", "x", "y", "tag", "topic", "journal", "year", "license")
SORT_KEYS = ("newest", "oldest", "resolution", "pixels")
SAMPLE_LEVELS = 8
"""Level n holds one figure in 2 ** n."""
# A set of terms is compiled anew for each search, which only pays for many.
MAX_LISTED_TERMS = 250


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("own", "shared", "text", "mention", "body", "title", "author", "journal"):
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in ("facts", "completions"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    # The terms of one tile, or of one channel, share a position: a phrase without steps finds where they meet.
    builder.add_text_field("sites", tokenizer_name="whitespace")
    for name in FACETS:
        builder.add_text_field(f"facet_{name}", fast=True, tokenizer_name="raw", index_option="basic")
    for name in ("row", "picture", "figure", "paper"):
        builder.add_unsigned_field(name, indexed=True, fast=True)
    for name in ("shuffle", *(f"by_{key}" for key in SORT_KEYS)):
        builder.add_unsigned_field(name, fast=True)
    for name in ("prior", "typicality", "year", "resolution", "pixels"):
        builder.add_float_field(name, fast=True)
    builder.add_bytes_field("card", stored=True)
    return builder.build()


SCHEMA = _schema()


def key_of(*parts: object) -> int:
    """A 60-bit hash, which is the same in every process."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 4


def term(field: str, text: str) -> Query:
    return Query.term_query(SCHEMA, field, text, "basic")


def fact(kind: str, value: object = "") -> Query:
    return term("facts", f"{kind}:{value}")


def phrase(field: str, terms: Sequence[str]) -> Query:
    return Query.phrase_query(SCHEMA, field, list(terms)) if len(terms) > 1 else term(field, terms[0])


def together(terms: Sequence[str]) -> Query:
    """Panels that have all of the terms on one tile or one channel."""
    if len(terms) == 1:
        return term("sites", terms[0])
    return Query.phrase_query(SCHEMA, "sites", [(0, text) for text in terms])


def among(field: str, values: Iterable[int | str]) -> Query:
    values = list(values)
    if len(values) > MAX_LISTED_TERMS:
        return Query.term_set_query(SCHEMA, field, values)
    return either(Query.term_query(SCHEMA, field, value, "basic") for value in values)


def either(queries: Iterable[Query]) -> Query:
    clauses = [(Occur.Should, query) for query in queries]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def every(*queries: Query, without: Iterable[Query] = (), better: Iterable[Query] = ()) -> Query:
    """Adds up the scores of `queries` and of those of `better` that match."""
    clauses = [(Occur.Must, query) for query in queries]
    clauses += [(Occur.MustNot, query) for query in without] + [(Occur.Should, query) for query in better]
    return queries[0] if len(clauses) == 1 else Query.boolean_query(clauses)


def worth(score: float, query: Query) -> Query:
    return Query.const_score_query(query, score)
