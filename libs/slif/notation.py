"""One way to write what figures print in many ways, so that it can be typed into a search."""

import re
import unicodedata

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "∆": "Δ", "∗": "*", "’": "'", "´": "'"})
_RAISED_DIGITS = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_EXPONENT = re.compile(rf"(?:(?<=\d)⁻?|(?<=[A-Za-z)])⁻){_RAISED_DIGITS}")


def plain(text: str) -> str:
    """Writes "10^-3" and "h^-1", where the caret matters, but "Ca2+" and "cm2". Micro is the Greek letter."""
    text = unicodedata.normalize("NFKC", _EXPONENT.sub(r"^\g<0>", text).translate(_PLAIN)).translate(_PLAIN)
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())
