"""The procedures about where the public papers see each protein."""

from slif.locations.atlas import Atlas, atlas_of
from slif.records.locations import (
    Assertions,
    AssertionsQuestion,
    Disagreements,
    DisagreementsQuestion,
    LocationMatrix,
    MatrixQuestion,
    ProteinReport,
)
from slif_services.gateway.access import require
from slif_services.gateway.context import Visit


def location_assertions(visit: Visit, query: AssertionsQuestion) -> Assertions:
    """List which protein shows which pattern in which cells, each with its evidence, the surest first."""
    return _atlas(visit).assertions(query)


def protein_locations(visit: Visit, name: str) -> ProteinReport:
    """The patterns seen for a protein and the panels that show them, beside what the Gene Ontology says."""
    return _atlas(visit).protein(name)


def location_matrix(visit: Visit, query: MatrixQuestion) -> LocationMatrix:
    """For the proteins that the Gene Ontology places in each component, what the images show."""
    return _atlas(visit).matrix(query)


def location_disagreements(visit: Visit, query: DisagreementsQuestion) -> Disagreements:
    """List the proteins whose papers disagree with each other or with the Gene Ontology."""
    return _atlas(visit).disagreements(query)


def _atlas(visit: Visit) -> Atlas:
    require(visit.caller, "read")
    return atlas_of(visit.gateway.backend.store)


PROCEDURES = (location_assertions, protein_locations, location_matrix, location_disagreements)
