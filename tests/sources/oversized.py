"""Inputs just past each limit, or far past it, with the words that their refusal has."""

import gzip
import struct
import tarfile
import zlib

from slif.sources import limits
from tests.sources.making import article, picture, zipped


def _png_that_claims(width, height):
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def _zip_that_claims(size):
    data = zipped({"a.xml": article()})
    field = data.index(b"PK\x01\x02") + 24
    return data[:field] + struct.pack("<I", size) + data[field + 4 :]


def _tar_of_zeros(count, size, kind=tarfile.REGTYPE):
    entry = tarfile.TarInfo("zeros.tif")
    entry.size, entry.type = size, kind
    return (gzip.compress(entry.tobuf()) + gzip.compress(bytes(limits.MB)) * (size // limits.MB)) * count


def _entities_within_entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return article("<p>&e10;</p>", prolog=f'<!DOCTYPE article [<!ENTITY e0 "text">{levels}]>')


def write_oversized(folder):
    wide_table = "<table-wrap><table>" + '<tr><td colspan="1000"/></tr>' * 1_001 + "</table></table-wrap>"
    contents = {
        "pixels.png": (_png_that_claims(50_000, 50_000), "50,000 x 50,000 pixels"),
        "side.png": (_png_that_claims(1_000_000, 1), "a side"),
        "zeros.tar.gz": (_tar_of_zeros(100, 40 * limits.MB), "unpacked archive is larger"),
        "header.tar.gz": (_tar_of_zeros(1, 2000 * limits.MB, tarfile.XHDTYPE), "a header of the archive"),
        "claims.zip": (_zip_that_claims(2**32 - 2), "unpacked archive is larger"),
        "many.zip": (zipped(dict.fromkeys(map(str, range(limits.MAX_PACKAGE_FILES + 1)), b"")), "files in a package"),
        "deep.xml": (article("<sec>" * 10_000 + "</sec>" * 10_000), "nested deeper"),
        "tags.xml": (article("<p/>" * limits.MAX_XML_TAGS), "XML tags"),
        "entities.xml": (_entities_within_entities(), "entities"),
        "figures.xml": (article("<fig/>" * (limits.MAX_FIGURES + 1)), "figures"),
        "cells.xml": (article(wide_table), "table cells"),
    }
    for name, (data, _) in contents.items():
        (folder / name).write_bytes(data)
    hollow = {"huge.pdf": "400 MB", "huge.xml": "50 MB", "huge.jsonl": "16 MB", "huge.txt": "50 MB"}
    for name in hollow:
        with (folder / name).open("wb") as file:
            file.truncate(2**31 if name in ("huge.pdf", "huge.jsonl") else 300 * limits.MB)
    return {str(folder / name): words for name, words in ({n: w for n, (_, w) in contents.items()} | hollow).items()}
