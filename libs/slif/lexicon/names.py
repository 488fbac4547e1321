"""The key under which a name is looked up, so that its usual spellings meet."""

import re
import unicodedata

_GREEK = {
    "α": "a", "β": "b", "γ": "g", "δ": "d", "ε": "e", "ζ": "z", "η": "h", "θ": "q", "ι": "i", "κ": "k", "λ": "l",
    "μ": "m", "ν": "n", "π": "p", "ρ": "r", "σ": "s", "τ": "t", "φ": "f", "χ": "c", "ψ": "y", "ω": "w",
    # What authors type for beta and Delta.
    "ß": "b", "∆": "d",
}  # fmt: skip
_TO_LATIN = str.maketrans(_GREEK)
_SPELLED_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|zeta|kappa|lambda|sigma")
# A slash between digits stays: CDK1/2 is not CDK12.
_SEPARATORS = re.compile(r"(?!(?<=\d)/(?=\d))[\W_]")


def normalise(name: str) -> str:
    """ "IL-1β", "Il1b" and "IL 1beta" all give "il1b"."""
    latin = unicodedata.normalize("NFKD", name).lower().translate(_TO_LATIN)
    return _SEPARATORS.sub("", _SPELLED_GREEK.sub(lambda match: match[0][0], latin))
