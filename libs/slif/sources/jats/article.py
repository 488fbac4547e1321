"""A JATS file as documents."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from slif.errors import InputError
from slif.records.sources import Document
from slif.sources.files import Files
from slif.sources.jats.figures import LinkedFigure, read_figures
from slif.sources.jats.front import read_abstract, read_reference, read_version
from slif.sources.jats.parsing import Element, parse_articles
from slif.sources.jats.tables import read_tables
from slif.sources.jats.text import HIDDEN, FigureLink, JatsText
from slif.sources.labels import label_key
from slif.sources.mentions import citations, mention, panel_letters, sentences

BODY = "body | back/app-group | back/sec | back/glossary | floats-group/boxed-text"
PARAGRAPHS = frozenset({"p", "title", "def-item"})


def read_jats(data: bytes, source: str, files: Files) -> list[Document]:
    """One document for each article; a download from PubMed Central may hold several."""
    documents = [_read_article(article, source, files) for article in parse_articles(data)]
    if not any(document.body or document.figures or document.tables for document in documents):
        raise InputError("the article has front matter only: its publisher does not give out the full text as XML")
    return documents


def _read_article(article: Element, source: str, files: Files) -> Document:
    etree.strip_elements(article, "sub-article", "response")
    figures = read_figures(article, files)
    tables, warnings = read_tables(article, files)
    paragraphs = [JatsText(paragraph) for part in article.xpath(BODY) for paragraph in _paragraphs(part)]
    _add_mentions(figures, paragraphs)
    if not (paragraphs or figures or tables):
        warnings.append("the article has front matter only")
    return Document(
        form="jats",
        source=source,
        version=read_version(article),
        reference=read_reference(article),
        abstract=read_abstract(article),
        body="\n".join(filter(None, map(str, paragraphs))),
        figures=[linked.figure for linked in figures],
        tables=tables,
        warnings=warnings,
    )


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag in PARAGRAPHS:
            yield child
        elif child.tag not in HIDDEN:
            yield from _paragraphs(child)


def _add_mentions(figures: list[LinkedFigure], paragraphs: list[JatsText]) -> None:
    """A sentence cites a figure by a link, or by its label alone: "Figures 2–4" links only 2 and 4."""
    by_label = {label_key(linked.figure.label): number for number, linked in reversed(list(enumerate(figures)))}
    by_id = {id: (number, letter) for number, linked in enumerate(figures) for id, letter in linked.ids.items()}
    for sentence, links in _linked_sentences(paragraphs):
        cited = {by_label[key]: letters for key, letters in citations(sentence).items() if key in by_label}
        linked: dict[int, list[str]] = defaultdict(list)
        for link in links:
            for number, letter in (by_id[target] for target in link.targets if target in by_id):
                linked[number] += [letter] if letter else _letters_of(link, sentence)
        for number in cited.keys() | linked.keys():
            figures[number].figure.mentions.append(mention(sentence, cited.get(number) or linked[number]))


def _linked_sentences(paragraphs: list[JatsText]) -> Iterator[tuple[str, list[FigureLink]]]:
    for paragraph in paragraphs:
        text, links = str(paragraph), sorted(paragraph.links)
        for start, end in sentences(text):
            first, last = (bisect_left(links, place, key=lambda link: link.end) for place in (start + 1, end + 1))
            inside = links[first:last]
            yield text[start:end], [FigureLink(max(0, a - start), b - start, targets) for a, b, targets in inside]


def _letters_of(link: FigureLink, sentence: str) -> list[str]:
    """The link's text is "2B", "2" with the letter after it, or "B" alone."""
    text = sentence[link.start : link.end]
    if number := re.search(r"\d+(?!.*supplement)", text):
        return panel_letters(sentence, link.start + number.end())
    return panel_letters(text.strip(), 0)
