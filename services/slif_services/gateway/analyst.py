"""Analyses what a caller posts, without storing it. Files are opened only in the pool's processes."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PureWindowsPath

from slif.errors import InputError
from slif.images import FigureImage
from slif.pipeline import FigureTask
from slif.pool import AnalysisPool
from slif.records.figure import Figure
from slif.records.fluorescence import Micrograph
from slif.records.search import Example
from slif.records.sources import Document, SourceFigure
from slif.sources.loose import read_image, single_figure
from slif.sources.upload import read_upload
from slif.tasks import figure_tasks
from slif_services.gateway.views import AnalysedFigure

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Posted:
    name: str = ""
    data: bytes | None = None
    caption: str = ""
    micrograph: Micrograph | None = None


def file_name(stated: str | None) -> str:
    """Some clients send the whole path, with either kind of slash."""
    return PureWindowsPath(stated or "").name[-MAX_NAME_LENGTH:] or "upload"


class Analyst:
    def __init__(self, pool: AnalysisPool) -> None:
        self._pool = pool

    def figure(self, posted: Posted, *, overlay: bool = False) -> AnalysedFigure:
        (task,) = self._pool.run(_figure_tasks, posted)
        figure = AnalysedFigure(**dict(self._pool.analyze(task).figure))
        if overlay and task.source.image and figure.width:
            figure.overlay = data_url("image/png", self._pool.run(_overlay, task.source.image, figure))
        return figure

    def example(self, posted: Posted) -> Example:
        from slif.search.examples import example_of

        return example_of(self.figure(posted))

    def read(self, posted: Posted) -> list[FigureTask]:
        """The figures of an image, PDF, JATS file or package."""
        return self._pool.run(_paper_tasks, posted)

    def figures(self, tasks: list[FigureTask]) -> Iterator[Figure]:
        """One at a time, so that a long paper leaves the other processes to other callers."""
        return (self._pool.analyze(task).figure for task in tasks)

    def preview(self, image: FigureImage, side: int) -> str:
        return data_url("image/jpeg", self._pool.run(_preview, image, side))


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _figure_tasks(posted: Posted) -> list[FigureTask]:
    if posted.data is not None:
        document = read_image(posted.data, posted.name, posted.caption)
    elif posted.caption:
        document = single_figure(SourceFigure(caption=posted.caption), posted.name)
    else:
        raise InputError("give an image, a caption or both")
    return _tasks([document], posted)


def _paper_tasks(posted: Posted) -> list[FigureTask]:
    documents = read_upload(posted.name, posted.data or b"", posted.caption)
    if tasks := _tasks(documents, posted):
        return tasks
    raise InputError("; ".join(warning for document in documents for warning in document.warnings) or "no figure found")


def _tasks(documents: list[Document], posted: Posted) -> list[FigureTask]:
    for document in documents:
        if document.form == "image":
            document.figures[0].micrograph = posted.micrograph
    return [task for document in documents for task in figure_tasks(document)]


def _overlay(image: FigureImage, figure: Figure) -> bytes:
    from slif.overlay import draw_overlay

    return draw_overlay(image.pixels, figure)


def _preview(image: FigureImage, side: int) -> bytes:
    from slif_services.gateway.pictures import encode_jpeg

    return encode_jpeg(image.pixels, side)
