"""Joins the forms of one paper. The result does not depend on the order in which the forms came."""

from collections.abc import Sequence

from rapidfuzz import fuzz, utils

from slif.records.paper import Reference
from slif.records.sources import Document, Form, SourceFigure
from slif.sources.labels import label_key

BEST_TEXT_FIRST: tuple[Form, ...] = ("jats", "pdf", "image")
# Versions renumber their figures, so an image passes to a figure only if the captions agree too.
SAME_CAPTION = 60


def with_form(forms: Sequence[Document], new: Document) -> list[Document]:
    """A paper keeps one document of each form: the newer version, with the images that only the other had."""
    for old in forms:
        if old.form == new.form:
            newer, older = (old, new) if (old.version or 0) > (new.version or old.version or 0) else (new, old)
            new = _with_images_of(newer, older)
    return sorted([new, *(old for old in forms if old.form != new.form)], key=_rank)


def merged(forms: Sequence[Document]) -> Document:
    """Text from the best form; images, and figures that it lacks, from the others."""
    latest = max(form.version or 0 for form in forms)
    best, *others = sorted(forms, key=lambda form: ((form.version or latest) < latest, _rank(form)))
    for other in others:
        best = _with_images_of(best, other)
        if (other.version or latest) == latest:
            best = _completed_by(best, other)
    return best


def _rank(document: Document) -> int:
    return BEST_TEXT_FIRST.index(document.form)


def _with_images_of(document: Document, other: Document) -> Document:
    figures = [_figure_with_image(figure, other.figures) for figure in document.figures]
    pictures = {label_key(source.table.label): source.image for source in other.tables if source.table.label}
    tables = [
        source
        if source.image or source.table.rows
        else source.model_copy(update={"image": pictures.get(label_key(source.table.label))})
        for source in document.tables
    ]
    return document.model_copy(update={"figures": figures, "tables": tables})


def _figure_with_image(figure: SourceFigure, others: Sequence[SourceFigure]) -> SourceFigure:
    if figure.image:
        return figure
    for other in others:
        if other.image and label_key(other.label) == label_key(figure.label) and _captions_agree(figure, other):
            return figure.model_copy(update={name: getattr(other, name) for name in ("image", "embedded", "problems")})
    return figure


def _captions_agree(one: SourceFigure, other: SourceFigure) -> bool:
    if not (one.caption and other.caption):
        return bool(one.label) or one.caption == other.caption
    return fuzz.token_set_ratio(one.caption, other.caption, processor=utils.default_process) >= SAME_CAPTION


def _completed_by(document: Document, other: Document) -> Document:
    labels = {"", *(label_key(figure.label) for figure in document.figures)}
    keys = {figure.image.key for figure in document.figures if figure.image}
    lacking = [
        figure
        for figure in other.figures
        if figure.image and figure.image.key not in keys and (label_key(figure.label) not in labels or not keys)
    ]
    return document.model_copy(
        update={
            "reference": _joined(document.reference, other.reference),
            "abstract": document.abstract or other.abstract,
            "body": document.body or other.body,
            "figures": document.figures + lacking,
            "tables": document.tables or other.tables,
        }
    )


def _joined(reference: Reference, other: Reference) -> Reference:
    return Reference(**{name: value or getattr(other, name) for name, value in reference})
