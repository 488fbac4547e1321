"""Identifiers and licences in the one spelling that `Reference` holds."""

import re

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
CREATIVE_COMMONS_URL = re.compile(
    r"(?:https?://)?(?:www\.)?creativecommons\.org/(?:licenses/(by(?:-[a-z]{2}){0,2})|publicdomain/(zero|mark))"
    r"(?:/\d\.\d)?/?",
    re.IGNORECASE,
)
CREATIVE_COMMONS_CODE = re.compile(r"\bCC[ -]?(BY(?:[ -](?:NC|ND|SA)){0,2}|0)\b")
CREATIVE_COMMONS_NAME = re.compile(r"Creative Commons[ -]Attribution([^.]{0,60})", re.IGNORECASE)
CONDITIONS = {"NC": "noncommercial", "ND": "noderiv", "SA": "sharealike"}
RETRACTED_TITLE = re.compile(r"\W*(?:RETRACTED\b|Retracted(?: [Aa]rticle)?[:\]])")


def find_doi(text: str) -> str | None:
    if not (match := DOI.search(text)):
        return None
    doi = match[0].rstrip(".,;:")
    if doi.endswith((")", "]")) and doi.count("(") + doi.count("[") < doi.count(")") + doi.count("]"):
        doi = doi[:-1].rstrip(".")
    return doi.lower()


def as_pmcid(text: str) -> str | None:
    match = re.fullmatch(r"(?:PMC)?(\d+)(?:\.\d+)?", text.strip(), re.IGNORECASE)
    return f"PMC{match[1]}" if match else None


def find_licence(text: str) -> tuple[str | None, str | None]:
    """The short name and the address of the Creative Commons licence that a statement names first."""
    if url := CREATIVE_COMMONS_URL.search(text):
        name = f"CC {url[1].upper()}" if url[1] else {"zero": "CC0", "mark": "Public domain"}[url[2].lower()]
        return name, url[0] if "://" in url[0] else f"https://{url[0]}"
    if code := CREATIVE_COMMONS_CODE.search(text):
        return "CC0" if code[1] == "0" else f"CC {code[1].replace(' ', '-')}", None
    if words := CREATIVE_COMMONS_NAME.search(text):
        letters = re.sub("[^a-z]", "", words[1].lower())
        return "-".join(["CC BY", *(short for short, word in CONDITIONS.items() if word in letters)]), None
    return None, None
