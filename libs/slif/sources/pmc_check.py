"""Each step of a download from PubMed Central, tried once, so that a user sees which one fails."""

from collections.abc import Iterator
from typing import NamedTuple

from slif.errors import InputError, SlifError

QUERY = "autophagy LC3 AND PUB_YEAR:2020"
# An open article with figures: Bozdech et al., PLoS Biology 2003.
KNOWN_PMCID = "PMC176545"
STEPS = ("list versions", "read metadata", "download XML", "download figures")


class Check(NamedTuple):
    step: str
    ok: bool
    detail: str


def check_pmc() -> Iterator[Check]:
    from slif.sources.europepmc import find_pmcids

    try:
        yield Check("search Europe PMC", True, f"found {', '.join(find_pmcids(QUERY, 3, tries=1))}")
    except SlifError as error:
        yield Check("search Europe PMC", False, str(error))
    details = _download(KNOWN_PMCID)
    for step in STEPS:
        try:
            yield Check(step, True, next(details))
        except SlifError as error:
            yield Check(step, False, f"{KNOWN_PMCID}: {error}")
            return
    next(details, None)


def _download(pmcid: str) -> Iterator[str]:
    """What each of `STEPS` found. Nothing is taken from the download folder."""
    from slif.sources.pmc import Bucket

    with Bucket(tries=1, use_kept=False) as bucket:
        number = bucket.version_numbers(pmcid)[0]
        yield f"the latest is {pmcid}.{number}"
        version = bucket.version(pmcid, number)
        yield f"licence {version.license_code}, {len(version.media_urls or [])} media files"
        yield f"{len(bucket.file(version.xml_url)):,} bytes with the right checksum"
        figures = bucket.article(version, pmcid).figures
        if problems := [problem for figure in figures if not figure.image for problem in figure.problems]:
            raise InputError(problems[0])
        yield f"{len(figures)} figures with the right checksums"
