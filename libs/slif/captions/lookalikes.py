"""What stands in an image as the name of a protein or a cell does, and is something else."""

import re

from slif.captions.decoding import Name

_RESIDUE = "(?:Ala|Arg|As[np]|Cys|G[lI][nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)"
_NEVER = re.compile(rf"(?i:\d[\d.,]* ?(?:kDa?|kb|bp)|kDa)|{_RESIDUE} ?\d{{2,}}|[ACGTU]{{6,}}")
"""Size markers beside a blot, residues on a structure, and sequences."""
_DOUBTFUL = re.compile(r"(?!HA|Ub|Rb|[AEGP]R)[A-Za-z]{1,2}|[ACGTU]{3}|H\d[CN]|[CNO]+H\d?")
"""Error bars are read as "HH", and codons and chemical groups spell short gene symbols."""


def without_lookalikes(names: list[Name], text: str, caption: str, paper_words: list[str]) -> list[Name]:
    """`text` is the caption and then the image's lines, where a doubtful name needs the paper to have it too."""
    vouched = set(re.findall(r"\w+", " ".join([caption, *paper_words]).lower()))

    def is_lookalike(name: Name) -> bool:
        written = name.span.of(text)
        is_doubtful = name.span.start > len(caption) and name.type != "location" and _DOUBTFUL.fullmatch(written)
        return bool(_NEVER.fullmatch(written) or (is_doubtful and written.lower() not in vouched))

    return [name for name in names if not is_lookalike(name)]
