"""What stands in an image as the name of a protein or a cell does, and is something else."""

import re

from slif.captions.decoding import Name
from slif.captions.paper import Paper, words_in

_RESIDUE = "(?:Ala|Arg|As[np]|Cys|G[lI][nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)"
_NEVER = re.compile(rf"(?i:\d[\d.,]* ?(?:kDa?|kb|bp)|kDa)|{_RESIDUE} ?\d{{2,}}|[ACGTU]{{6,}}")
"""Size markers beside a blot, residues on a structure, and sequences."""
_DOUBTFUL = re.compile(r"(?!HA|Ub|Rb|[AEGP]R)[A-Za-z]{1,2}|[ACGTU]{3}|H\d[CN]|[CNO]+H\d?")
"""Error bars are read as "HH", and codons and chemical groups spell short gene symbols."""


def without_lookalikes(names: list[Name], paper: Paper, caption: str) -> list[Name]:
    """After the caption come the image's lines, where a doubtful name needs the paper to have it too."""
    captioned = words_in(caption)

    def is_lookalike(name: Name) -> bool:
        written = name.span.of(paper.text)
        if _NEVER.fullmatch(written):
            return True
        is_doubtful = name.span.start > len(caption) and name.type != "location" and _DOUBTFUL.fullmatch(written)
        return bool(is_doubtful) and written.lower() not in captioned and written.lower() not in paper.words_elsewhere

    return [name for name in names if not is_lookalike(name)]
