import pytest

from slif.classify.signs import sure_tags
from slif.records.base import Box
from slif.records.classify import ClassifyRequest, TileToClassify


@pytest.mark.parametrize(
    ("kind", "scope", "texts", "tags"),
    [
        ("illustration", "Domain organisation of talin.", [], ["structure"]),
        ("illustration", "Schematic of the truncated constructs.", [], ["structure"]),
        ("illustration", "Constructs.", ["Kinase domain", "1-412 aa"], ["structure"]),
        ("illustration", "Alignment.", ["MEEPQSDPSVEPPLSQETFSDLWK"], ["structure"]),
        ("illustration", "Guide RNAs.", ["ACGTTGCAEGTACCGTTAGCA"], []),
        ("gel", "Domain organisation of talin.", [], []),
        ("chart", "Uptake.", ["0 h", "6 h", "24 h"], ["time"]),
        ("chart", "Uptake.", ["24 h", "24 h", "24 h"], []),
        ("gel", "Uptake.", ["0 h", "6 h", "24 h"], []),
    ],
)
def test_a_sign_counts_only_in_a_tile_that_could_earn_its_tag(kind, scope, texts, tags):
    tile = TileToClassify(box=Box(0, 0, 100, 100), texts=texts)
    assert list(sure_tags(ClassifyRequest(caption=scope, scopes=[scope], tiles=[tile]), [kind])) == tags
