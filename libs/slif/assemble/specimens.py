"""What the caption says that a micrograph is of: single cells or not, and which cells."""

import re

from slif.assemble.micrographs import Shown
from slif.records.captions import Entity

# Only words for the specimen: a word for a place in the cell must never sway the pattern.
NO_CELLS = re.compile(
    r"\b(?:kymogra\w+|single[- ]molecule|in vitro|reconstitut\w+|purified|(?<!lipid )droplets?|beads?"
    r"|coacervates?|curtains?|liposomes?|GUVs?|flow ?cells?"
    r"|(?:cryo|cross-|tissue |brain |paraffin |frozen |coronal |sagittal |transverse )sections?|whole[- ]mounts?"
    r"|tissues?|immunohisto\w+|slices?|biops\w+|xenografts?|embryos?|larva[el]?|seedlings?|zebrafish|mice|rats?|worms?"
    r"|organoids?|spheroids?|biofilms?|colon(?:y|ies)|scaffolds?|hydrogels?"
    r"|(?:metaphase|chromosomes?) (?:spreads?|preparations?)"
    r"|brains?|cortex|hippocamp\w+|spinal cord|retinas?|hearts?|kidneys?|livers?|lungs?|tumou?rs|skin|nerves?)\b",
    re.IGNORECASE,
)
ANY_CELL = re.compile(r"\bcell|cytes?\b|blasts?\b|neuron", re.IGNORECASE)
CELLS = re.compile(
    r"\b(?:cells|(?:co-?)?transfected|(?:co-?|sub)?locali[sz]\w+|immunocyto\w+|cultured)\b", re.IGNORECASE
)
SILENT_CAPTION_ODDS = -1.2
TELLING_LENGTH = 300
"""A caption as long as this that never speaks of cells is seldom about them."""
CELL_NAME_ODDS, CELL_WORD_ODDS, NO_CELL_WORD_ODDS = 0.8, 0.7, -1.7


def cell_odds(shown: Shown) -> float:
    """Log odds that single cells are shown."""
    figure = shown.figure
    scope = figure.text_of(shown.scope.spans)
    names_line = any(entity.type == "cell" for entity in figure.entities_in(shown.scope.spans))
    against = len({word.lower().rstrip("s") for word in NO_CELLS.findall(scope)})
    odds = CELL_NAME_ODDS * names_line + CELL_WORD_ODDS * bool(CELLS.search(scope))
    silent = len(figure.caption) > TELLING_LENGTH and not odds and not ANY_CELL.search(figure.caption)
    return odds + NO_CELL_WORD_ODDS * min(2, against) + SILENT_CAPTION_ODDS * silent


def cell_of(shown: Shown) -> Entity | None:
    """From the tile's headings, its own scope or its shared scope: the first of them to name any must name one."""
    figure = shown.figure
    written = [entity for text in shown.texts("inside", "column", "row") for entity in text.entities]
    for entities in (written, figure.entities_in(shown.scope.own), figure.entities_in(shown.scope.spans)):
        cells = [entity for entity in entities if entity.type == "cell"]
        if distinct := {(entity.ids or [entity.text.lower()])[0]: entity for entity in reversed(cells)}:
            return distinct.popitem()[1] if len(distinct) == 1 else None
    return None
