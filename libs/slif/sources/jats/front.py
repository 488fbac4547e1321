"""An article's front matter: its reference, abstract and version."""

import re

from slif.records.paper import Reference
from slif.sources.jats.parsing import Element, link_of
from slif.sources.jats.text import text_of
from slif.sources.references import RETRACTED_TITLE, as_pmcid, find_doi, find_licence

META = "front/article-meta"
SIDE_ABSTRACTS = re.compile(
    "graphical|highlights|teaser|toc|short|summary|precis|plain|video|key-points", re.IGNORECASE
)
RETRACTION = (
    f"{META}/related-article[@related-article-type='retraction-forward']"
    f" | {META}//custom-meta[contains(meta-name, 'retracted')][meta-value='yes']"
)


def read_reference(article: Element) -> Reference:
    ids = _ids(article)
    title = text_of(article.find(f"{META}/title-group/article-title"))
    journal = article.find("front/journal-meta//journal-title")
    licence, licence_url = _licence(article)
    return Reference(
        title=title,
        authors=_authors(article),
        journal=text_of(article.find("front/journal-meta/journal-id") if journal is None else journal) or None,
        year=_year(article),
        doi=find_doi(ids.get("doi", "")),
        pmcid=as_pmcid(ids.get("pmcid") or ids.get("pmc") or ids.get("pmcid-ver", "")),
        pmid=ids["pmid"] if ids.get("pmid", "").isdigit() else None,
        license=licence,
        license_url=licence_url,
        retracted=bool(RETRACTED_TITLE.match(title) or article.xpath(RETRACTION)),
    )


def read_abstract(article: Element) -> str:
    def is_side_abstract(abstract: Element) -> bool:
        heading = text_of(abstract.find("title")).lower()
        return bool(SIDE_ABSTRACTS.search(abstract.get("abstract-type", ""))) or heading.startswith("graphical")

    abstract = min(article.findall(f"{META}/abstract"), key=is_side_abstract, default=None)
    return "" if abstract is None else text_of(*(part for part in abstract if part.tag != "title"))


def read_version(article: Element) -> int | None:
    """PubMed Central writes "PMC123.2", and bioRxiv "1.2", for the second version."""
    stated = [_ids(article).get("pmcid-ver", ""), *map(text_of, article.iterfind(f"{META}//article-version"))]
    matches = (re.fullmatch(r"(?:PMC\d+\.|1\.|v)?(\d{1,4})", text) for text in stated)
    return next((int(match[1]) for match in matches if match), None)


def _ids(article: Element) -> dict[str, str]:
    """The first of each type; eLife gives a second DOI for the version."""
    ids = sorted(article.iterfind(f"{META}/article-id"), key=lambda id: id.get("specific-use") == "version")
    return {id.get("pub-id-type", ""): text_of(id) for id in reversed(ids)}


def _authors(article: Element) -> list[str]:
    people = article.iterfind(f"{META}/contrib-group/contrib")
    return [name for person in people if person.get("contrib-type", "author") == "author" and (name := _name(person))]


def _name(person: Element) -> str:
    if (group := person.find("collab")) is not None:
        return " ".join((group.text or "").split()) or text_of(group)
    parts = (text_of(person.find(f".//{part}")) for part in ("given-names", "surname"))
    return " ".join(filter(None, parts)) or text_of(person.find("string-name"))


def _year(article: Element) -> int | None:
    for path in (f"{META}/pub-date/year", f"{META}/history/date/year"):
        if years := [int(text) for year in article.iterfind(path) if re.fullmatch(r"\d{4}", text := text_of(year))]:
            return min(years)
    return None


def _licence(article: Element) -> tuple[str | None, str | None]:
    licences = article.findall(f"{META}/permissions/license") or article.findall(f"{META}/license")
    if not licences:
        return find_licence(text_of(*article.iterfind(f"{META}//copyright-statement")))
    parts = (f"{link_of(part)} {part.text or ''}" for licence in licences for part in licence.iter())
    name, url = find_licence(" ".join([*parts, *map(text_of, licences)]))
    stated_url = link_of(licences[0])
    return name, url or (stated_url if stated_url.startswith(("http://", "https://")) else None)
