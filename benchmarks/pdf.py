"""Reads PDFs and compares them with the publisher's JATS file of the same stem.

    python -m benchmarks.pdf FOLDER [--crops DIR]

The peer is PDFium extracting each page's text and rendering it at 144 dpi, as a reader that looks at pages must.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

import pypdfium2

from slif.records.sources import Document, SourceTable
from slif.sources.labels import label_key
from slif.sources.pdf.document import read_pdf
from slif.sources.upload import read_upload

SAME_CAPTION = 0.85


def f1(found: Iterable[object], true: Iterable[object]) -> float:
    ours, theirs = Counter(found), Counter(true)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total()) if ours or theirs else 1.0


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", text.lower())


def cells(source: SourceTable) -> list[str]:
    return ["".join(words(cell)) for row in source.table.rows for cell in row.cells if cell]


def cited(document: Document) -> list[tuple[str, str]]:
    mentions = ((figure, mention) for figure in document.figures for mention in figure.mentions)
    return [(label_key(figure.label), "".join(mention.labels)) for figure, mention in mentions]


def scores(pdf: Document, jats: Document) -> Iterator[tuple[str, float]]:
    captions = {label_key(figure.label): figure.caption for figure in pdf.figures if figure.image}
    for figure in jats.figures:
        agreement = f1(words(captions.get(label_key(figure.label), "")), words(figure.caption))
        yield "figures with an image and their caption", agreement >= SAME_CAPTION
    yield "papers with their own DOI", pdf.reference.doi == jats.reference.doi
    yield "papers with another's DOI", pdf.reference.doi not in (None, jats.reference.doi)
    yield "papers with their licence", pdf.reference.license == jats.reference.license
    yield "title, word F1", f1(words(pdf.reference.title), words(jats.reference.title))
    yield "authors, surname F1", f1(*([words(name)[-1] for name in one.reference.authors] for one in (pdf, jats)))
    yield "body, word F1", f1(words(pdf.body), words(jats.body))
    yield "mentions, F1 of figure and letters", f1(cited(pdf), cited(jats))
    if jats.abstract:
        yield "abstract, word F1", f1(words(pdf.abstract), words(jats.abstract))
    tables = {label_key(source.table.label): cells(source) for source in pdf.tables}
    for source in jats.tables:
        if source.table.label and source.table.rows:
            yield "tables, cell F1", f1(tables.get(label_key(source.table.label), []), cells(source))


def render_every_page(data: bytes) -> int:
    pages = pypdfium2.PdfDocument(data)
    for page in pages:
        page.get_textpage().get_text_range()
        page.render(scale=2)
    return len(pages)


def save_crops(document: Document, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for figure in document.figures:
        if figure.image:
            Path(f"{stem}-{label_key(figure.label)}.jpg").write_bytes(figure.image.data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--crops", type=Path, help="write each figure's image here")
    arguments = parser.parse_args()
    results = defaultdict(list)
    pages, ours, peer = 0, 0.0, 0.0
    for path in sorted(arguments.folder.glob("*.pdf")):
        data, start = path.read_bytes(), time.process_time()
        document, middle = read_pdf(data, path.name), time.process_time()
        pages += render_every_page(data)
        ours, peer = ours + middle - start, peer + time.process_time() - middle
        if (truth := path.with_suffix(".xml")).exists():
            for name, value in scores(document, read_upload(truth.name, truth.read_bytes())[0]):
                results[name].append(value)
        if arguments.crops:
            save_crops(document, arguments.crops / path.stem)
    for name, values in results.items():
        print(f"{name:42} {mean(values):.3f}  n={len(values)}")
    print(f"{pages} pages at {pages / ours:.1f} a CPU second; {ours / peer:.2f} times the peer's CPU time")


if __name__ == "__main__":
    main()
