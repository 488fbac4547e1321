"""The organisms whose proteins the shipped lexicon has, and the words that point to each."""

import re
from collections import Counter
from typing import NamedTuple


class Organism(NamedTuple):
    taxon: int
    name: str
    code: str
    """How Swiss-Prot's entry names end."""
    cues: str
    """A pattern for words that point to it."""
    vertebrate: bool = False


ORGANISMS = (
    Organism(9606, "Homo sapiens", "HUMAN", "[Hh]umans?|[Pp]atients?|[Dd]onors?|HeLa|HEK|293T|U2OS|HUVECs?", True),
    Organism(
        10090, "Mus musculus", "MOUSE", r"[Mm](?:ouse|ice|urine)|MEFs?|BMD[MC]s?|C57BL|BALB|3T3|littermates?", True
    ),
    Organism(10116, "Rattus norvegicus", "RAT", "[Rr]ats?|PC12|NRK|H9c2|Wistar|Sprague", True),
    Organism(7955, "Danio rerio", "DANRE", "[Zz]ebrafish|Danio|rerio|[hd]pf|morphants?", True),
    Organism(8355, "Xenopus laevis", "XENLA", "Xenopus|laevis", True),
    Organism(9031, "Gallus gallus", "CHICK", "[Cc]hick(?:en)?s?|DT40", True),
    Organism(9913, "Bos taurus", "BOVIN", "[Bb]ovine(?! serum)|[Cc]attle|[Cc]ows?", True),
    Organism(9823, "Sus scrofa", "PIG", "[Pp]orcine|(?<!uinea )[Pp]ig(?:let)?s?|[Ss]wine", True),
    Organism(7227, "Drosophila melanogaster", "DROME", "Drosophila|[Ff]l(?:y|ies)|UAS|imaginal|S2(?= cell)|instar"),
    Organism(6239, "Caenorhabditis elegans", "CAEEL", "elegans|[Ww]orms?|[Nn]ematodes?|hermaphrodites?"),
    Organism(4932, "Saccharomyces cerevisiae", "YEAST", "cerevisiae|(?<!ission )[Yy]easts?(?!.two)|YPD|BY474[12]"),
    Organism(4896, "Schizosaccharomyces pombe", "SCHPO", "pombe|[Ff]ission yeast"),
    Organism(3702, "Arabidopsis thaliana", "ARATH", "Arabidopsis|thaliana|Col.0|[Ss]eedlings?|[Pp]lants"),
    Organism(562, "Escherichia coli", "ECOLI", "coli|Escherichia"),
)
_CUES = re.compile(r"\b(?:" + "|".join(f"({organism.cues})" for organism in ORGANISMS) + r")\b")
_BINOMIAL = re.compile(r"\b[A-Z](?:[a-z]{3,}|\.) ?(?<=[. ])[a-z]{2,}(?:[aeio]|us|is|um|ns|es|ys|er|or|x)\b")


def count_organisms(text: str) -> Counter[str]:
    """How often the text points to each of these organisms, and how often it has what may be another's Latin name."""
    counts = Counter(ORGANISMS[match.lastindex - 1].name for match in _CUES.finditer(text) if match.lastindex)
    return counts + Counter(name for name in _BINOMIAL.findall(text) if not _CUES.search(name))


def with_initials(names: list[str]) -> list[str]:
    """Adds "E. coli" for "Escherichia coli"."""
    binomials = filter(None, (re.fullmatch(r"([A-Z])[a-z]+ ([a-z]+)", name) for name in names))
    return names + [f"{match[1]}. {match[2]}" for match in binomials if match[2] != "virus"]
