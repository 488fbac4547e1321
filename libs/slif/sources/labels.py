"""The labels of figures and tables, which each publisher and each form of a paper spells in its own way."""

import re
import unicodedata

SPELLINGS = {
    **dict.fromkeys(["fig", "figs", "figures"], "figure"),
    **dict.fromkeys(["tab", "tables"], "table"),
    **dict.fromkeys(["supplemental", "suppl", "supp", "sup", "supporting", "si"], "supplementary"),
    "schemes": "scheme",
}
SUPPLEMENTARY = re.compile(r"(?:supplementary (?:information )?(figure|table) (?:s )?(\d+)|s (\d+) (figure|table))$")


def label_key(label: str | None) -> str:
    """Letters, digits and hyphens that are equal for all spellings of a label; empty when there is none.

    "Fig. 2" and "FIGURE 2." give "figure-2"; "Supplementary Fig. 2", "Fig. S2" and "S2 Fig" give "figure-s-2".
    """
    words = re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", label or "").lower())
    key = " ".join((word.lstrip("0") or "0") if word.isdigit() else SPELLINGS.get(word, word) for word in words)
    if match := SUPPLEMENTARY.match(key):
        key = f"{match[1] or match[4]} s {match[2] or match[3]}"
    elif key.isdigit():
        key = f"figure {key}"
    return key.replace(" figure supplement ", " supplement ").replace(" ", "-")


def is_supplement(label: str | None) -> bool:
    return label_key(label).startswith(("figure-s-", "table-s-"))


def tidy_label(label: str, kind: str) -> str | None:
    """Without closing punctuation; a bare number gets its `kind` in front."""
    label = label.strip(" .:|")
    return f"{kind} {label}" if label.isdigit() else label or None
