"""Bytes to `article` elements, without the DTD and without fetching anything."""

import re
from html.entities import html5

from lxml import etree

from slif.errors import InputError, LimitError
from slif.sources.limits import MAX_XML_BYTES, MAX_XML_TAGS, check_bytes, check_count

Element = etree._Element

MAX_DEPTH = 256  # libxml2's own
# JATS files rely on their DTD for these prefixes and for HTML's named characters.
PREFIXES = {
    b"xlink": b"http://www.w3.org/1999/xlink",
    b"mml": b"http://www.w3.org/1998/Math/MathML",
    b"ali": b"http://www.niso.org/schemas/ali/1.0/",
    b"xsi": b"http://www.w3.org/2001/XMLSchema-instance",
    b"oasis": b"http://www.niso.org/standards/z39-96/ns/oasis-exchange/table",
}
ARTICLE_TAG = re.compile(rb"<article(?=[\s>])[^<>]*")
NAMED_CHARACTER = re.compile(rb"&([A-Za-z][A-Za-z0-9]{1,31};)")
WEB_PAGE = re.compile(rb"<!doctype html|<html[\s>]", re.IGNORECASE)
ERROR_ROOTS = frozenset({"error", "Error", "errorBean", "eFetchResult", "OAI-PMH", "pmc-articleset"})


def parse_articles(data: bytes) -> list[Element]:
    """Tags come without their namespaces."""
    root = _parse(data)
    for element in root.iter(etree.Element):
        if (tag := str(element.tag)).startswith("{"):
            element.tag = tag.rpartition("}")[2]
    if articles := [root] if root.tag == "article" else root.findall(".//article"):
        return articles
    if root.tag in ERROR_ROOTS:
        message = " ".join(" ".join(root.itertext()).split())[:200]
        raise InputError(f"this is a server's error reply, not an article: {message}")
    if root.tag == "PubmedArticleSet":
        raise InputError("this is a PubMed record, which has no figures; use the article's PMCID or its JATS file")
    raise InputError(f"not a JATS article: its root element is <{root.tag!s}>")


def link_of(element: Element) -> str:
    return next((str(value) for name, value in element.items() if name.endswith("href")), "").strip()


def _parse(data: bytes) -> Element:
    check_bytes(len(data), MAX_XML_BYTES, "the XML")
    check_count(data.count(b"<") + data.count(b"&"), MAX_XML_TAGS, "XML tags and entities")
    if WEB_PAGE.search(data[:1000]):
        raise InputError("this is a web page, such as an error or login page, not a JATS article")
    data = ARTICLE_TAG.sub(_with_prefixes, NAMED_CHARACTER.sub(_as_numbers, data.lstrip()))
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise LimitError(f"the XML is nested deeper than the limit of {MAX_DEPTH} levels") from error
        if "amplification" in error.msg:
            raise LimitError("the XML's entities expand past the parser's limit") from error
        raise InputError(f"the XML is damaged or cut short: {error.msg}") from error


def _as_numbers(entity: re.Match[bytes]) -> bytes:
    characters = html5.get(entity[1].decode(), "")
    return b"".join(b"&#%d;" % ord(character) for character in characters) or entity[0]


def _with_prefixes(tag: re.Match[bytes]) -> bytes:
    missing = (b' xmlns:%s="%s"' % (name, url) for name, url in PREFIXES.items() if b"xmlns:" + name not in tag[0])
    return b"<article" + b"".join(missing) + tag[0].removeprefix(b"<article")
