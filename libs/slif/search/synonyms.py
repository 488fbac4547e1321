"""What else a free word stands for: another name of a method, a kind of picture, or nothing."""

import re

from slif.search.language import Term
from slif.search.words import STOP_WORDS, words_of, written_words

_METHODS = (
    ("western", "immunoblot", "WB"),
    ("immunoprecipitation", "coimmunoprecipitation", "co-IP"),
    ("immunohistochemistry", "immunohistochemical", "IHC"),
    ("hematoxylin", "haematoxylin", "eosin", "H&E"),
    ("cytometry", "cytometric", "FACS"),
    ("angiography", "angiogram", "angiographic"),
    ("phylogeny", "phylogenetic"),
    ("spectrum", "spectra"),
)
_PICTURES = {
    Term("type", "gel"): "gel blot western immunoblot electrophoresis",
    Term("type", "fluorescence"): "fluorescence immunofluorescence micrograph microscopy",
    Term("type", "electron_microscopy"): "TEM micrograph microscopy",
    Term("type", "chart"): "chart graph plot curve",
    Term("type", "illustration"): "illustration diagram schematic cartoon drawing",
    Term("type", "light_microscopy"): "histology histological histopathology micrograph microscopy",
    Term("type", "radiology"): "radiology radiological",
    Term("type", "photograph"): "photograph photo",
    Term("tag", "pathway"): "pathway",
    Term("tag", "structure"): "structure",
    Term("kind", "survival"): "survival",
    Term("kind", "histogram"): "histogram",
    Term("kind", "scatter"): "scatter scatterplot",
    Term("kind", "box"): "boxplot",
    Term("x", "time"): "time",
}
# Words that frame a request, as in "show me images of X over time", and that a caption need not have.
_ASKING = re.compile(
    r"show(?:s|n|ing)?|find|me|all|any|some|images?|pictures?|figures?|panels?|what|where|how|do|does|located"
    r"|over|versus|vs|against|during|under|across|between|about|using",
    re.IGNORECASE,
)


def _key(text: str) -> tuple[str, ...]:
    return tuple(word.whole for word in words_of(text))


_SYNONYMS = {_key(name): names for names in _METHODS for name in names}
_PICTURE_KEYS = {picture: set(map(_key, words.split())) for picture, words in _PICTURES.items()}


def synonyms_of(text: str) -> list[str]:
    """The text itself comes first."""
    key = _key(text)
    return [text, *(name for name in _SYNONYMS.get(key, ()) if _key(name) != key)]


def pictures_meant(word: Term) -> list[Term]:
    key = None if word.field or word.quoted else _key(word.value)
    return [picture for picture, keys in _PICTURE_KEYS.items() if key in keys]


def is_filler(word: Term) -> bool:
    """A stray sign, or a word such as "of" or "images". In capitals it is a name: WAS is a gene, and ALL a disease."""
    if word.field:
        return False
    text = " ".join(written_words(word.value))
    is_asking = bool(_ASKING.fullmatch(text)) and not text.isupper()
    return not text or (not word.quoted and (text in STOP_WORDS or is_asking))
