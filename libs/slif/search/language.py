"""The query language: its parser, and functions that build queries from any text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import NamedTuple

from slif.errors import InputError, LimitError
from slif.records.base import Span
from slif.records.search import Condition
from slif.search.fields import FIELDS, choice_of, range_of
from slif.search.words import written_words

MAX_QUERY_LENGTH = 4000
MAX_NESTING = 20
OPERATORS = ("AND", "OR", "NOT")


class QueryError(InputError):
    def __init__(self, problem: str, position: int = 0) -> None:
        super().__init__(problem, position)
        self.position = position
        """Code points from the query's start."""

    def __str__(self) -> str:
        return f"at character {self.position + 1} of the query: {self.args[0]}"


@dataclass(frozen=True)
class Term:
    field: str | None
    value: str
    quoted: bool = False
    span: Span = attribute(default=Span(0, 0), compare=False)


@dataclass(frozen=True)
class Not:
    part: "Node"
    span: Span = attribute(default=Span(0, 0), compare=False)


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]
    span: Span = attribute(default=Span(0, 0), compare=False)


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]
    span: Span = attribute(default=Span(0, 0), compare=False)


Node = Term | Not | And | Or


class Token(NamedTuple):
    kind: str
    text: str
    span: Span


_TOKEN = re.compile(
    r"""
      (?P<open>\() | (?P<close>\))
    | (?P<operator>(?:AND|OR|NOT)(?![^\s()"“]) | [-−](?=\S))
    | (?P<field>[A-Za-z_]+:(?!:))
    | (?P<phrase>["“„](?:\\.|[^"“”\\])*+["“”])
    | (?P<quote>["“”„])
    | (?P<word>\[[^\[\]]*\](?![^\s)]) | [^\s()"“”]+(?:\([^\s()"“”]*\)[^\s()"“”]*)*+)
    """,
    re.VERBOSE | re.DOTALL,
)
# Straight after a field's colon, GO:0005634 and OR are values.
_VALUE = re.compile(r"""(?P<word>(?:[<>]=?|[≤≥]) +[\d.]+|[A-Za-z_]+:[^\s()"“”]*|(?:AND|OR|NOT)(?![^\s)]))""")


def tokens_of(query: str) -> Iterator[Token]:
    found = _TOKEN.search(query)
    while found:
        yield Token(found.lastgroup or "", found[0], Span(*found.span()))
        value = _VALUE.match(query, found.end()) if found.lastgroup == "field" else None
        found = value or _TOKEN.search(query, found.end())


def parse(query: str) -> And:
    """The conditions that the query joins with AND. NOT binds tighter than AND, and AND tighter than OR."""
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitError(f"a query can have at most {MAX_QUERY_LENGTH} characters")
    if broken := re.search(r"[\ud800-\udfff]", query):
        raise QueryError("this is not valid Unicode", broken.start())
    node = _Parser(query).whole()
    return node if isinstance(node, And) else And((node,), node.span)


class _Parser:
    def __init__(self, query: str) -> None:
        end = Token("end", "", Span(len(query), len(query)))
        self._ahead = [end, *reversed(list(tokens_of(query)))]
        self._taken = Token("start", "", Span(0, 0))

    def whole(self) -> Node:
        node = And(()) if self._next.kind == "end" else self._any(None, 0)
        if self._next.kind != "end":
            raise QueryError("this bracket closes nothing", self._next.span.start)
        return node

    @property
    def _next(self) -> Token:
        return self._ahead[-1]

    def _take(self) -> Token:
        self._taken = self._ahead.pop()
        return self._taken

    def _takes(self, *operators: str) -> bool:
        return self._next.kind == "operator" and self._next.text in operators and bool(self._take())

    def _since(self, start: int) -> Span:
        return Span(start, self._taken.span.end)

    def _any(self, name: str | None, depth: int) -> Node:
        start, parts = self._next.span.start, [self._all(name, depth)]
        while self._takes("OR"):
            parts.append(self._all(name, depth))
        flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, Or) else [part]))
        return parts[0] if len(parts) == 1 else Or(flat, self._since(start))

    def _all(self, name: str | None, depth: int) -> Node:
        start, parts = self._next.span.start, [self._one(name, depth)]
        while self._takes("AND") or not (self._next.kind in ("end", "close") or self._next.text == "OR"):
            parts.append(self._one(name, depth))
        flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, And) else [part]))
        return parts[0] if len(parts) == 1 else And(flat, self._since(start))

    def _one(self, name: str | None, depth: int, start: int | None = None) -> Node:
        token = self._next
        start = token.span.start if start is None else start
        if depth > MAX_NESTING:
            raise LimitError(f"a query can nest at most {MAX_NESTING} levels deep")
        if self._takes("NOT", "-", "−"):
            part = self._one(name, depth + 1)
            return part.part if isinstance(part, Not) else Not(part, self._since(start))
        if token.kind == "field":
            if self._taken.kind == "field":
                raise self._missing()
            return self._one(_field_name(self._take()), depth, start)
        if token.kind == "open":
            return self._bracket(name, depth)
        if token.kind == "quote":
            raise QueryError("this quotation mark is never closed", token.span.start)
        if token.kind not in ("word", "phrase"):
            raise self._missing()
        return _term(name, self._take(), self._since(start))

    def _bracket(self, name: str | None, depth: int) -> Node:
        opening = self._take()
        node = self._any(name, depth + 1)
        if self._next.kind != "close":
            raise QueryError("this bracket is never closed", opening.span.start)
        self._take()
        return node

    def _missing(self) -> QueryError:
        if self._taken.kind == "start":
            return QueryError(f"a query cannot begin with {self._next.text}", self._next.span.start)
        return QueryError(f"a word or a condition must follow {self._taken.text}", self._taken.span.start)


def _field_name(token: Token) -> str:
    name = token.text[:-1].lower().replace("licence", "license")
    if name not in FIELDS:
        advice = f"The fields are {', '.join(FIELDS)}. To search for text with a colon, put it in quotation marks"
        raise QueryError(f"there is no field {token.text[:-1]}. {advice}", token.span.start)
    return name


def _term(name: str | None, token: Token, span: Span) -> Term:
    quoted = token.kind == "phrase"
    value = re.sub(r"\\(.)", r"\1", token.text[1:-1], flags=re.DOTALL).strip() if quoted else token.text
    if name and (choices := FIELDS[name].values):
        if choice_of(value) not in choices:
            raise QueryError(f"there is no {name} {value}. It can be {', '.join(choices)}", token.span.start)
        value = choice_of(value)
    elif name and FIELDS[name].numeric:
        if range_of(value) is None:
            raise QueryError(f"{name}: takes a number or a range, such as 5, <5, >=5 or 1..5", token.span.start)
    elif name and not written_words(value):
        raise QueryError(f"{name}: needs a letter or a digit", token.span.start)
    elif not quoted and re.search(r"\w\w\*$", value):
        problem = "there are no wildcards. Without the star, a word finds its other forms, and LAMP finds LAMP1"
        raise QueryError(problem, token.span.end - 1)
    return Term(name, value, quoted, span)


def terms_in(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    else:
        for part in (node.part,) if isinstance(node, Not) else node.parts:
            yield from terms_in(part)


def text_of(node: Node) -> str:
    """Parses to the same node, and keeps its meaning beside other conditions."""
    if isinstance(node, Term):
        return _written(node.field, node.value, quoted=node.quoted)
    if isinstance(node, Not):
        return f"-({text_of(node.part)})" if isinstance(node.part, And) else f"-{text_of(node.part)}"
    texts = map(text_of, node.parts)
    return " ".join(texts) if isinstance(node, And) else f"({' OR '.join(texts)})"


def _written(name: str | None, value: str, *, quoted: bool) -> str:
    if quoted:
        value = '"' + re.sub(r'(["“”\\])', r"\\\1", value) + '"'
    elif name is None and [token.kind for token in tokens_of(value)] != ["word"]:
        return _written(name, value, quoted=True)
    return f"{name}:{value}" if name else value


def condition(name: str | None, value: str) -> str:
    """A condition that takes the value as it is, whatever signs it holds. Several words are a phrase."""
    if name is not None:
        name = _field_name(Token("field", f"{name}:", Span(0, 0)))
    is_plain = re.fullmatch(r"[\w<>=][\w.<>=+-]*", value) and value not in OPERATORS
    return _written(name, value, quoted=not is_plain)


def all_of(queries: Iterable[str]) -> str:
    return " ".join(filter(None, (text_of(parse(query)) for query in queries)))


def any_of(queries: Iterable[str]) -> str:
    """Empty queries are left out."""
    texts = [text for query in queries if (text := text_of(parse(query)))]
    return f"({' OR '.join(texts)})" if len(texts) > 1 else "".join(texts)


def negation(query: str) -> str:
    node = parse(query)
    return text_of(_opposite(node.parts[0] if len(node.parts) == 1 else node)) if node.parts else ""


def _opposite(node: Node) -> Node:
    return node.part if isinstance(node, Not) else Not(node)


def conditions_of(parts: tuple[Node, ...]) -> list[Condition]:
    texts = [text_of(part) for part in parts]
    conditions = []
    for index, part in enumerate(parts):
        before, after = texts[:index], texts[index + 1 :]
        names = {term.field for term in terms_in(part)}
        conditions.append(
            Condition(
                text=texts[index],
                field=names.pop() if len(names) == 1 else None,
                negated=isinstance(part, Not),
                without=" ".join(before + after),
                inverted=" ".join([*before, text_of(_opposite(part)), *after]),
            )
        )
    return conditions
