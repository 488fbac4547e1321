"""Characters that fonts give under another code. Read as coded, 10 µm would be 10 mm."""

import re
import unicodedata
from functools import lru_cache

LATIN = "abcdefghijklmnopqrstuwxyzDFGLPQSWXY"
GREEK = dict(zip(map(ord, LATIN), "αβχδεφγηιϕκλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ", strict=True))
SIGNS = {0xA2: "′", 0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xAE: "→", 0x2D: "−"}
# Word writes the Symbol font's glyphs into the private use area.
PRIVATE_SYMBOLS = {0xF000 + code: (GREEK | SIGNS).get(code, chr(code)) for code in range(0x20, 0xC0)}
LIGATURES = dict(zip(range(0xFB00, 0xFB05), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
MATH_LETTERS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)}
LOOK_ALIKES = dict.fromkeys(map(ord, "\xad\ufffe\u2010\u2011"), "-") | dict.fromkeys(map(ord, "˚∘◦"), "°")
EVERY_FONT = PRIVATE_SYMBOLS | LIGATURES | MATH_LETTERS | LOOK_ALIKES
GREEK_FONT = re.compile(
    r"symbol(?:mt|std|ps)?\b|greek|grk|AdvPSMP1[03]|AdvPS3F4C13|AdvP3F4C13|AdvPS7DA6", re.IGNORECASE
)
# The fonts of the Advent typesetting system, which many journals use.
ADVENT_FONT = re.compile(r"Adv|TeX_CM_Maths")
ADVENT_SIGNS = dict(zip(map(ord, "¼þðÞ\ue103\ue104\ue09d"), ("=", "+", "(", ")", "fi", "fl", "ft"), strict=True))


def mend(text: str, font: str) -> str:
    text = text.translate(_table(font))
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=64)
def _table(font: str) -> dict[int, str]:
    return EVERY_FONT | (GREEK if GREEK_FONT.search(font) else {}) | (ADVENT_SIGNS if ADVENT_FONT.match(font) else {})
