"""A single figure: an image, a caption, or both."""

from slif.decoding import inspect
from slif.images import FigureImage
from slif.records.sources import Document, SourceFigure
from slif.sources.files import as_text
from slif.sources.limits import MAX_CAPTION_BYTES, check_bytes


def read_image(data: bytes, source: str, caption: str) -> Document:
    figure = SourceFigure(caption=caption, image=FigureImage.from_bytes(data), problems=inspect(data).left_out)
    return single_figure(figure, source)


def single_figure(figure: SourceFigure, source: str) -> Document:
    check_bytes(len(figure.caption), MAX_CAPTION_BYTES, "the caption")
    return Document(form="image", source=source, figures=[figure])


def caption_from(data: bytes) -> str:
    """The text of a caption file, whatever ends its lines."""
    return "\n".join(as_text(data).splitlines()).strip()
