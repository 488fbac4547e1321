"""Limits on input, each well above what real papers have. Those on pixels are in `slif.decoding`."""

from slif.errors import LimitError

MB = 2**20

MAX_FILE_BYTES = 400 * MB
MAX_XML_BYTES = 50 * MB
MAX_XML_TAGS = 2_000_000
MAX_CAPTION_BYTES = 1 * MB
MAX_LIST_LINE_BYTES = 16 * MB
MAX_ID_LIST_BYTES = 50 * MB
MAX_TABLE_CELLS = 1_000_000
MAX_FIGURES = 1_000
MAX_PDF_PAGES = 1_000
MAX_PDF_PAGE_CHARACTERS = 200_000
MAX_PACKAGE_FILES = 10_000
MAX_UNPACKED_BYTES = 4096 * MB
# A package may unpack to the allowance plus this many times its own size, so a small bomb is stopped early.
UNPACKED_ALLOWANCE = 200 * MB
UNPACKED_RATIO = 20


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LimitError(f"{what} is larger than the limit of {limit // MB:,} MB")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitError(f"more than the limit of {limit:,} {what}")
