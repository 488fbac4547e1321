"""Packages: PubMed Central's `.tar.gz`, bioRxiv's `.meca`, eLife's `.zip`, or a zipped folder of papers."""

import posixpath
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO

from slif.errors import InputError
from slif.records.sources import Document
from slif.sources.archives import Member, open_archive
from slif.sources.files import IMAGE_SUFFIXES, XML_SUFFIXES, Listing, is_article_xml, suffix
from slif.sources.jats.article import read_jats
from slif.sources.limits import MAX_CAPTION_BYTES, MAX_XML_BYTES
from slif.sources.loose import caption_from, read_image

READ_IN_PACKAGES = XML_SUFFIXES | IMAGE_SUFFIXES | {".pdf", ".txt"}


def read_package(file: IO[bytes], source: str) -> list[Document]:
    with open_archive(file, wanted=lambda name: suffix(name) in READ_IN_PACKAGES) as members:
        documents, problems = _Package(members, source).read()
    if not documents:
        raise InputError("; ".join(problems[:3]) or "the package holds no JATS article, PDF or image")
    documents[0].warnings += problems
    return documents


def with_pdf_if_needed(article: Document, fetch_pdf: Callable[[], bytes]) -> list[Document]:
    """An article that lacks images comes with its PDF, as a second form of the same paper."""
    merges = article.reference.doi or article.reference.pmcid or article.reference.pmid
    if not merges or all(figure.image for figure in article.figures):
        return [article]
    from slif.sources.pdf.document import read_pdf

    try:
        printed = read_pdf(fetch_pdf(), article.source)
    except InputError as error:
        article.warnings.append(f"its PDF could not supply the missing images: {error}")
        return [article]
    return [article, printed.model_copy(update={"reference": article.reference, "version": article.version})]


class _Package:
    def __init__(self, members: dict[str, Member], source: str) -> None:
        self.members, self.source = members, source
        self.files = Listing.of(members, lambda name: members[name].read())
        self.documents: list[Document] = []
        self.problems: list[str] = []

    def read(self) -> tuple[list[Document], list[str]]:
        """PDFs and images in or below an article's folder are its figures and supplements; the others are papers."""
        names = sorted(self.members)
        articles = list(filter(is_article_xml, names))
        readable = [name for name in articles if self._add(self._article, name)]
        for name in _apart_from(readable, (name for name in names if suffix(name) == ".pdf")):
            self._add(self._pdf, name)
        for name in _apart_from(articles, (name for name in names if suffix(name) in IMAGE_SUFFIXES)):
            self._add(self._image, name)
        return self.documents, self.problems

    def _add(self, read: Callable[[str], list[Document]], name: str) -> bool:
        try:
            self.documents += read(name)
        except InputError as error:
            self.problems.append(f"{name}: {error}")
            return False
        return True

    def _article(self, name: str) -> list[Document]:
        files = replace(self.files, home=posixpath.dirname(name))
        documents = read_jats(self.members[name].read(MAX_XML_BYTES), self.source, files)
        pdf = self._sibling(name, ".pdf")
        return with_pdf_if_needed(documents[0], pdf.read) if pdf and len(documents) == 1 else documents

    def _pdf(self, name: str) -> list[Document]:
        from slif.sources.pdf.document import read_pdf

        return [read_pdf(self.members[name].read(), self.source)]

    def _image(self, name: str) -> list[Document]:
        text = self._sibling(name, ".txt")
        caption = caption_from(text.read(MAX_CAPTION_BYTES)) if text else ""
        return [read_image(self.members[name].read(), self.source, caption)]

    def _sibling(self, name: str, other_suffix: str) -> Member | None:
        return self.members.get(posixpath.splitext(name)[0] + other_suffix)


def _apart_from(articles: list[str], names: Iterable[str]) -> list[str]:
    homes = {PurePosixPath(article).parent for article in articles}
    return [name for name in names if homes.isdisjoint(PurePosixPath(name).parents)]
