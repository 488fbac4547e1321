"""One file given as bytes. Its content tells its form, since names are often wrong."""

import io
import re
from typing import Literal

from slif.errors import InputError
from slif.records.sources import Document
from slif.sources.files import PACKAGE_SUFFIXES, XML_SUFFIXES, Files, Listing, suffix
from slif.sources.limits import MAX_FILE_BYTES, check_bytes
from slif.sources.loose import read_image

Kind = Literal["xml", "pdf", "package", "image"]

HEAD_BYTES = 1024
PACKAGE_SIGNATURE = re.compile(rb"PK[\x03\x05]|\x1f\x8b|.{257}ustar", re.DOTALL)
XML_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")


def read_upload(filename: str, data: bytes, caption: str = "") -> list[Document]:
    """Fetches nothing and reads nothing outside `data`."""
    check_bytes(len(data), MAX_FILE_BYTES, "the file")
    return read_bytes(filename, data, caption, Listing.of([], lambda _: b""))


def read_bytes(source: str, data: bytes, caption: str, files: Files) -> list[Document]:
    """Each reader is imported on first use, so that an image does not wait for the XML and PDF libraries."""
    if not data:
        raise InputError("the file is empty")
    match kind_of(source, data[:HEAD_BYTES]):
        case "xml":
            from slif.sources.jats.article import read_jats

            return read_jats(data, source, files)
        case "pdf":
            from slif.sources.pdf.document import read_pdf

            return [read_pdf(data, source)]
        case "package":
            from slif.sources.packages import read_package

            return read_package(io.BytesIO(data), source)
        case "image":
            return [read_image(data, source, caption)]


def kind_of(name: str, head: bytes) -> Kind:
    if PACKAGE_SIGNATURE.match(head):
        return "package"
    if XML_SIGNATURE.match(head):
        return "xml"
    if b"%PDF-" in head or suffix(name) == ".pdf":
        return "pdf"
    if suffix(name) in XML_SUFFIXES:
        return "xml"
    return "package" if suffix(name) in PACKAGE_SUFFIXES else "image"
