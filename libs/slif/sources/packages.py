"""Packages: PubMed Central's `.tar.gz`, bioRxiv's `.meca`, eLife's `.zip`, or a zipped folder of papers."""

import posixpath
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import IO

from slif.errors import InputError
from slif.records.sources import Document
from slif.sources.archives import Member, open_archive
from slif.sources.files import IMAGE_SUFFIXES, Listing, is_article_xml, suffix
from slif.sources.jats.article import read_jats
from slif.sources.limits import MAX_CAPTION_BYTES, MAX_XML_BYTES
from slif.sources.loose import caption_from, read_image

Members = dict[str, Member]


def read_package(file: IO[bytes], source: str) -> list[Document]:
    """PDFs and images in or below an article's folder are its figures and supplements; the others are papers."""
    documents: list[Document] = []
    problems: list[str] = []
    homes: set[PurePosixPath] = set()
    with open_archive(file) as members:
        for name in sorted(members, key=lambda name: (not is_article_xml(name), suffix(name) != ".pdf", name)):
            if not is_article_xml(name) and homes.intersection(PurePosixPath(name).parents):
                continue
            try:
                documents += _read_member(name, members, source)
            except InputError as error:
                problems.append(f"{name}: {error}")
            else:
                homes |= {PurePosixPath(name).parent} if is_article_xml(name) else set()
    if not documents:
        raise InputError("; ".join(problems[:3]) or "the package holds no JATS article, PDF or image")
    documents[0].warnings += problems
    return documents


def with_pdf_if_needed(article: Document, fetch_pdf: Callable[[], bytes]) -> list[Document]:
    """An article that lacks images comes with its PDF, as a second form of the same paper."""
    if all(figure.image for figure in article.figures):
        return [article]
    from slif.sources.pdf.document import read_pdf

    try:
        printed = read_pdf(fetch_pdf(), article.source)
    except InputError as error:
        article.warnings.append(f"its PDF could not supply the missing images: {error}")
        return [article]
    return [article, printed.model_copy(update={"reference": article.reference, "version": article.version})]


def _read_member(name: str, members: Members, source: str) -> list[Document]:
    if is_article_xml(name):
        return _read_article(name, members, source)
    if suffix(name) == ".pdf":
        return _read_pdf(name, members, source)
    return _read_image(name, members, source) if suffix(name) in IMAGE_SUFFIXES else []


def _read_article(name: str, members: Members, source: str) -> list[Document]:
    files = Listing(members, lambda name: members[name].read(), home=posixpath.dirname(name))
    documents = read_jats(members[name].read(MAX_XML_BYTES), source, files)
    if len(documents) == 1 and (pdf := _sibling(name, ".pdf", members)):
        return with_pdf_if_needed(documents[0], pdf.read)
    return documents


def _read_pdf(name: str, members: Members, source: str) -> list[Document]:
    from slif.sources.pdf.document import read_pdf

    return [read_pdf(members[name].read(), source)]


def _read_image(name: str, members: Members, source: str) -> list[Document]:
    caption = _sibling(name, ".txt", members)
    return [read_image(members[name].read(), source, caption_from(caption.read(MAX_CAPTION_BYTES)) if caption else "")]


def _sibling(name: str, other_suffix: str, members: Members) -> Member | None:
    return members.get(posixpath.splitext(name)[0] + other_suffix)
