"""What else a free word stands for: another name of a method, or a kind of picture."""

from slif.search.language import Term
from slif.search.words import words_of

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
    Term("type", "fluorescence"): "fluorescence immunofluorescence",
    Term("type", "chart"): "chart graph plot curve",
    Term("type", "illustration"): "illustration diagram schematic cartoon drawing",
    Term("type", "light_microscopy"): "histology histological histopathology",
    Term("type", "radiology"): "radiology radiological",
    Term("type", "photograph"): "photograph photo",
    Term("tag", "pathway"): "pathway",
    Term("tag", "structure"): "structure",
}


def _key(text: str) -> tuple[str, ...]:
    return tuple(word.whole for word in words_of(text))


_SYNONYMS = {_key(name): names for names in _METHODS for name in names}
_PICTURE_OF = {_key(word): picture for picture, words in _PICTURES.items() for word in words.split()}


def synonyms_of(text: str) -> list[str]:
    """The text itself comes first."""
    key = _key(text)
    return [text, *(name for name in _SYNONYMS.get(key, ()) if _key(name) != key)]


def picture_meant(text: str) -> Term | None:
    return _PICTURE_OF.get(_key(text))
