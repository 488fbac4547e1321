"""Articles from PubMed Central's public bucket, where each version is a folder of loose files."""

import posixpath
import re
from functools import partial
from urllib.parse import quote, unquote

from pydantic import BaseModel, ConfigDict, ValidationError

from slif.errors import InputError, UnavailableError
from slif.records.paper import Reference
from slif.records.sources import Document
from slif.sources.download import TRIES, DownloadSettings, Service
from slif.sources.files import Listing
from slif.sources.jats.article import read_jats
from slif.sources.packages import with_pdf_if_needed
from slif.sources.references import find_doi

REQUESTS_PER_SECOND = 50
FILE_URL = re.compile(r"s3://pmc-oa-opendata/(?P<key>PMC\d+\.\d+/[^/?]+)\?md5=(?P<md5>[0-9a-f]{32})")


class Version(BaseModel):
    """The bucket's metadata for one version of an article."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    pmcid: str
    version: int
    pmid: str | None = None
    doi: str | None = None
    is_manuscript: bool | None = None
    is_retracted: bool | None = None
    license_code: str | None = None
    xml_url: str
    pdf_url: str | None = None
    media_urls: list[str] | None = None


class Bucket(Service):
    def __init__(self, tries: int = TRIES, use_kept: bool = True) -> None:
        settings = DownloadSettings()
        super().__init__("PubMed Central", REQUESTS_PER_SECOND, settings, tries)
        self._url = settings.pmc_url.rstrip("/")
        self._get_file = self.get_kept if use_kept else self.get

    def version_numbers(self, pmcid: str) -> list[int]:
        """The highest first. Without the dot, PMC123 would list PMC1234 as well."""
        listing = self.get(f"{self._url}/", {"list-type": 2, "prefix": f"{pmcid}.", "delimiter": "/"})
        if b"<ListBucketResult" not in listing:
            raise UnavailableError(f"{self._url} did not answer with a list of files; is a proxy in the way?")
        if not (numbers := re.findall(rb"<Prefix>PMC\d+\.(\d+)/</Prefix>", listing)):
            raise InputError("PubMed Central offers no download of it: it is not open access, or there is no such id")
        return sorted(map(int, numbers), reverse=True)

    def version(self, pmcid: str, number: int) -> Version:
        try:
            return Version.model_validate_json(self.get(f"{self._url}/metadata/{pmcid}.{number}.json"))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                f"its metadata cannot be used: {' '.join(map(str, first['loc']))} {first['msg']}"
            ) from error

    def file(self, url: str) -> bytes:
        if not (match := FILE_URL.fullmatch(url)):
            raise InputError(f"the metadata names a file outside the bucket, or without a checksum: {url}")
        return self._get_file(f"{self._url}/{quote(unquote(match['key']))}", md5=match["md5"])

    def article(self, version: Version, source: str) -> Document:
        """Of its media, only the figures are downloaded."""
        urls = {unquote(posixpath.basename(url.partition("?")[0])): url for url in version.media_urls or []}
        files = Listing.of(urls, lambda name: self.file(urls[name]))
        return read_jats(self.file(version.xml_url), source, files)[0]


def read_pmc(name: str) -> list[Document]:
    """`name` is a PMCID, with a version after a dot if one is meant."""
    pmcid, _, wanted = name.partition(".")
    with Bucket() as bucket:
        numbers = bucket.version_numbers(pmcid)
        if wanted and int(wanted) not in numbers:
            raise InputError(f"it has no version {wanted}; the latest is {pmcid}.{numbers[0]}")
        versions = [bucket.version(pmcid, number) for number in numbers]
        version = versions[numbers.index(int(wanted))] if wanted else best_of(versions)
        article = bucket.article(version, name)
        article.version = version.version
        _complete(article.reference, version, retracted=any(other.is_retracted for other in versions))
        return with_pdf_if_needed(article, partial(bucket.file, version.pdf_url)) if version.pdf_url else [article]


def best_of(versions: list[Version]) -> Version:
    """The latest that the publisher made. An author's manuscript usually comes without its images."""
    return max(versions, key=lambda version: (not version.is_manuscript, version.version))


def _complete(reference: Reference, version: Version, retracted: bool) -> None:
    reference.pmcid = version.pmcid
    reference.pmid = reference.pmid or version.pmid
    reference.doi = reference.doi or find_doi(version.doi or "")
    reference.license = reference.license or version.license_code
    reference.retracted |= retracted
