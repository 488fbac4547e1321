"""Makes a lexicon of a UniProtKB export: the flat file, a TSV download or FASTA, gzipped or not."""

import csv
import gzip
import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from slif.errors import InputError
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.organisms import with_initials
from slif.lexicon.tables import Entry, write_tables

_GZIP = b"\x1f\x8b"
_COLUMNS = ("Entry", "Gene Names", "Organism", "Organism (ID)")
_HEADER = re.compile(r">(?:sp|tr)\|(\w+)\|\S+ (.*?) OS=(.*?) OX=(\d+)(?: GN=(\S+))?")
_EVIDENCE_TAGS = re.compile(r" ?\{[^{}]*\}")
_GENE_NAMES = re.compile(r"(?:Name|Synonyms|OrderedLocusNames|ORFNames)=([^;]+)")
_PROTEIN_NAMES = re.compile(r"(?:Full|Short)=([^;]+)")
_PARTS = re.compile(r" ?\[?(?:Contains|Includes|Cleaved into):")
_COMPONENT = re.compile(r"GO; GO:(\d+); C:[^;]*; (\w+)")
_SPECIES = re.compile(r"[A-Z][a-z]+ [a-z]+(?= \(|$| subsp)")


class _Protein(NamedTuple):
    accession: str
    genes: list[str]
    names: list[str]
    organism: str
    taxon: int
    components: str = ""


class Export(NamedTuple):
    data: bytes
    proteins: int
    organisms: int


def read_export(path: Path, taxa: Collection[int] = ()) -> Export:
    """With `taxa`, only those organisms' proteins are kept."""
    with path.open("rb") as file:
        opener = gzip.open if file.read(len(_GZIP)) == _GZIP else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            export = _tables(_proteins(lines), taxa)
    except (OSError, EOFError, ValueError, zlib.error, csv.Error) as error:
        raise InputError(f"{path} is damaged or cut short: {error}") from error
    if not export.proteins:
        raise InputError(f"{path} has no proteins" + " of these organisms" * bool(taxa))
    return export


def _proteins(lines: Iterator[str]) -> Iterator[_Protein]:
    first = next(lines, "")
    for start, read in ("ID   ", _from_flat_file), (">", _from_fasta), ("Entry\t", _from_table):
        if first.startswith(start):
            return read(chain([first], lines))
    raise InputError("not a UniProtKB export: expected the flat file (.dat), TSV or FASTA")


def _from_fasta(lines: Iterable[str]) -> Iterator[_Protein]:
    for header in filter(None, map(_HEADER.match, lines)):
        accession, name, organism, taxon, gene = header.groups("")
        yield _Protein(accession, gene.split(), [name], organism, int(taxon))


def _from_table(lines: Iterable[str]) -> Iterator[_Protein]:
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if missing := [column for column in _COLUMNS if column not in (rows.fieldnames or ())]:
        raise InputError(f"the export lacks these columns: {', '.join(missing)}")
    for row in rows:
        accession, genes, organism, taxon = (row[column] for column in _COLUMNS)
        listed = _PARTS.split(row.get("Protein names", ""))[0].split(" (")
        names = [listed[0], *(name.removesuffix(")") for name in listed[1:] if not name.startswith("EC "))]
        terms = re.findall(r"\[GO:(\d+)\]", row.get("Gene Ontology (cellular component)", ""))
        components = " ".join(f"{int(term)}:" for term in terms)
        yield _Protein(accession, genes.replace(";", " ").split(), names, organism, int(taxon), components)


def _from_flat_file(lines: Iterable[str]) -> Iterator[_Protein]:
    fields: dict[str, list[str]] = {}
    for line in lines:
        code = line[:2]
        if code in ("ID", "AC", "DE", "GN", "OS", "OX") or line.startswith("DR   GO;"):
            fields.setdefault(code, []).append(line[5:].strip())
        elif code == "//":
            yield _from_fields({code: _EVIDENCE_TAGS.sub("", " ".join(parts)) for code, parts in fields.items()})
            fields = {}
    if fields:
        raise EOFError("the last entry has no end")


def _from_fields(fields: dict[str, str]) -> _Protein:
    return _Protein(
        fields.get("AC", "").partition(";")[0],
        [name for names in _GENE_NAMES.findall(fields.get("GN", "")) for name in names.split(", ")],
        _PROTEIN_NAMES.findall(_PARTS.split(fields.get("DE", ""))[0]),
        fields.get("OS", "").removesuffix("."),
        int(fields.get("OX", "").removeprefix("NCBI_TaxID=").removesuffix(";")),
        " ".join(f"{int(term)}:{code}" for term, code in _COMPONENT.findall(fields.get("DR", ""))),
    )


def _tables(proteins: Iterable[_Protein], taxa: Collection[int]) -> Export:
    shipped = Lexicon()
    entries: dict[str, Entry] = {}
    organisms: dict[int, Entry] = {}
    synonyms: list[tuple[str, str]] = []
    for protein in proteins:
        if protein.taxon not in organisms:
            organisms[protein.taxon] = _organism(protein, shipped)
        taxon = organisms[protein.taxon].taxon
        if not taxa or protein.taxon in taxa or taxon in taxa:
            entry = _entry(protein, taxon, shipped)
            entries[entry.id] = entry
            synonyms += [(name, entry.human or entry.id) for name in protein.genes + protein.names]
    count = len(entries)
    used = {entry.taxon for entry in entries.values()}
    for organism in (organism for organism in organisms.values() if organism.taxon in used):
        entries[organism.id] = organism
        synonyms += [(name, organism.id) for name in with_initials([organism.name])]
    for human in shipped.entries(" ".join({entry.human for entry in entries.values()})):
        entries.setdefault(human.id, human)
    return Export(write_tables(entries.values(), synonyms), count, len(used))


def _organism(protein: _Protein, shipped: Lexicon) -> Entry:
    """Swiss-Prot names a strain where papers name the species."""
    species = _SPECIES.match(protein.organism)
    name = species[0] if species else protein.organism.partition(" (")[0]
    known = shipped.entries(" ".join(shipped.ids("organism", name)[:1]))
    return known[0] if known else Entry(f"NCBITaxon:{protein.taxon}", name, protein.taxon)


def _entry(protein: _Protein, taxon: int, shipped: Lexicon) -> Entry:
    """What the shipped lexicon knows of a protein stays: its orthologues, families and standing."""
    identifier = f"UniProt:{protein.accession}"
    symbol = next(filter(normalise, protein.genes + protein.names), protein.accession)
    known = shipped.entry(identifier) or Entry(identifier, symbol, taxon)
    has_evidence = not protein.components.endswith(":")
    components = protein.components if has_evidence or not known.components else ""
    description = known.description or next(iter(protein.names), "")
    name = symbol if protein.genes else known.name
    return known._replace(name=name, components=components or known.components, description=description)
