"""What the Gene Ontology's cellular components look like in a micrograph."""

from collections.abc import Collection

from slif.lexicon.lexicon import Lexicon
from slif.records.fluorescence import Pattern

CYTOPLASM = "GO:0005737"
# Each term with the patterns that it, or any part of it, can give. These are the rows of the matrix.
APPEARANCES: dict[str, tuple[Pattern, ...]] = {
    "GO:0005634": ("nuclear",),  # nucleus
    "GO:0005730": ("nuclear",),  # nucleolus
    "GO:0016604": ("nuclear",),  # nuclear body
    "GO:0005635": ("nuclear",),  # nuclear envelope
    "GO:0005694": ("nuclear",),  # chromosome
    CYTOPLASM: ("cytoplasmic",),
    "GO:0005829": ("cytoplasmic",),  # cytosol
    "GO:0005739": ("cytoplasmic", "punctate"),  # mitochondrion
    "GO:0005783": ("cytoplasmic",),  # endoplasmic reticulum
    "GO:0005794": ("cytoplasmic", "punctate"),  # Golgi apparatus
    "GO:0031410": ("punctate",),  # cytoplasmic vesicle
    "GO:0005773": ("punctate",),  # vacuole, with lysosomes and autophagosomes
    "GO:0005777": ("punctate",),  # peroxisome
    "GO:0005811": ("punctate",),  # lipid droplet
    "GO:0036464": ("punctate",),  # cytoplasmic ribonucleoprotein granule
    "GO:0005815": ("punctate",),  # microtubule organizing center
    "GO:0015630": ("cytoplasmic",),  # microtubule cytoskeleton
    "GO:0015629": ("cytoplasmic", "other"),  # actin cytoskeleton
    "GO:0045111": ("cytoplasmic",),  # intermediate filament cytoskeleton
    "GO:0005886": ("other",),  # plasma membrane
    "GO:0030054": ("other", "punctate"),  # cell junction
}


def terms_of(protein: str, lexicon: Lexicon) -> set[str]:
    """A protein's components, and all that they are a part or a kind of."""
    return {term for component in lexicon.components(protein) for term in lexicon.ancestors(component.id)}


def expected_patterns(direct: Collection[str], terms: Collection[str]) -> list[Pattern]:
    """Any annotation counts, however weak, so that a disagreement with all of them means something."""
    patterns = {pattern for term in terms for pattern in APPEARANCES.get(term, ())}
    return sorted(patterns | {"punctate"} if CYTOPLASM in direct else patterns)
