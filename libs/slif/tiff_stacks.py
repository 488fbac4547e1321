"""TIFF files that hold more than one plain picture: a microscope's channels and planes, or several pages."""

import io
import logging
import math
from dataclasses import dataclass
from itertools import islice
from typing import Any, Protocol

import numpy as np
import tifffile
from numpy.typing import NDArray
from PIL import Image

from slif.decoding import MAX_PIXELS, Pixels, as_viewed, check_size, to_8_bits
from slif.errors import LimitError
from slif.montage import montage

MAX_PAGES = 2_000
MAX_SAMPLES = 4 * MAX_PIXELS
MAX_PAGES_SHOWN = 12
# The order in which ImageJ colours channels that have no look-up table.
CHANNEL_COLOURS = np.array([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 0)]) * 255

logging.getLogger("tifffile").addHandler(logging.NullHandler())


class Stack(Protocol):
    @property
    def pixel_count(self) -> int: ...

    @property
    def left_out(self) -> list[str]: ...

    def pixels(self) -> Pixels: ...


def open_stack(data: bytes) -> Stack | None:
    """None for one plain picture of at most 8 bits."""
    file = tifffile.TiffFile(io.BytesIO(data), _multifile=False)  # OME metadata may name other files.
    pages = [page.aspage() for page in islice(file.pages, MAX_PAGES + 1)]
    if len(pages) > MAX_PAGES:
        raise LimitError(f"the TIFF has more than {MAX_PAGES:,} pages")
    if not pages:
        raise ValueError("the TIFF's directory is missing")
    shown = [number for number, page in enumerate(pages) if number == 0 or not page.is_reduced]
    for number in shown:
        check_size(pages[number].imagewidth, pages[number].imagelength)
    if _is_measured(pages[0]) or (file.series[0].ndim > 2 and {"C", "Z", "T"} & set(file.series[0].axes)):
        return Hyperstack(file)
    return Pages(data, shown, sum(pages[number].size for number in shown)) if len(shown) > 1 else None


def _is_measured(page: tifffile.TiffPage) -> bool:
    """Whether the samples are a camera's counts, and not the colours of a finished picture."""
    grey = page.photometric == tifffile.PHOTOMETRIC.MINISBLACK
    several_channels = grey and page.samplesperpixel > 1 and not any(page.extrasamples)
    deep = page.bitspersample > 8 and (grey or page.photometric == tifffile.PHOTOMETRIC.RGB)
    return several_channels or deep


@dataclass
class Pages:
    """Finished pictures, laid out side by side."""

    data: bytes
    numbers: list[int]
    pixel_count: int

    @property
    def left_out(self) -> list[str]:
        return _unused("pages", MAX_PAGES_SHOWN, len(self.numbers))

    def pixels(self) -> Pixels:
        _check_samples(self.pixel_count)
        image = Image.open(io.BytesIO(self.data), formats=["TIFF"])
        pictures = []
        for number in self.numbers[:MAX_PAGES_SHOWN]:
            image.seek(number)
            pictures.append(as_viewed(image))
        return _side_by_side(pictures)


class Hyperstack:
    """Focal planes are projected by their maximum and channels merged in colour.

    Times, positions and pages of unknown meaning are laid out side by side.
    """

    def __init__(self, file: tifffile.TiffFile) -> None:
        self.file, self.series = file, file.series[0]
        self.rgb = self.series.keyframe.photometric == tifffile.PHOTOMETRIC.RGB
        self.channel_axis = "S" if "S" in self.series.axes else "C"
        self.sizes = dict(zip(self.series.axes, self.series.shape, strict=True))
        self.pixel_count = self.sizes["X"] * self.sizes["Y"]
        _check_samples(self.series.size)

    @property
    def left_out(self) -> list[str]:
        channels = self.sizes.get(self.channel_axis, 1)
        frames = self.series.size // (self.pixel_count * channels * self.sizes.get("Z", 1))
        return [
            *_unused("frames", MAX_PAGES_SHOWN, frames),
            *_unused("channels", len(CHANNEL_COLOURS), channels),
            *_unused("image series", 1, sum(not series.keyframe.is_reduced for series in self.file.series)),
        ]

    def pixels(self) -> Pixels:
        values, axes = self.series.asarray(maxworkers=1), self.series.axes
        if "Z" in axes:
            values, axes = values.max(axis=axes.index("Z")), axes.replace("Z", "")
        if self.channel_axis not in axes:
            values, axes = values[..., None], axes + self.channel_axis
        values = np.moveaxis(values, [axes.index(axis) for axis in "YX" + self.channel_axis], [-3, -2, -1])
        frames = values.reshape(-1, *values.shape[-3:])[:MAX_PAGES_SHOWN]
        return _side_by_side([self._rgb(frame) if self.rgb else self._merged(frame) for frame in frames])

    def _rgb(self, frame: NDArray[Any]) -> Pixels:
        colours = to_8_bits(frame[..., :3])
        if not any(self.series.keyframe.extrasamples):
            return colours
        opacity = np.rint(frame[..., 3] / max(1, frame[..., 3].max()) * 255).astype(np.uint8)
        return as_viewed(Image.fromarray(np.dstack([colours, opacity])))

    def _merged(self, frame: NDArray[Any]) -> Pixels:
        merged = np.zeros((*frame.shape[:2], 3), np.float32)
        for channel, colour in zip(np.moveaxis(frame, -1, 0), self._colours(frame.shape[-1]), strict=False):
            merged += to_8_bits(channel)[..., None] * (colour / 255).astype(np.float32)
        return merged.clip(0, 255).round().astype(np.uint8)

    def _colours(self, channels: int) -> NDArray[Any]:
        tables = np.array((self.file.imagej_metadata or {}).get("LUTs", []))
        if tables.shape == (channels, 3, 256):
            return tables[: len(CHANNEL_COLOURS), :, -1]
        return CHANNEL_COLOURS if channels > 1 else np.full((1, 3), 255)


def _side_by_side(pictures: list[Pixels]) -> Pixels:
    return pictures[0] if len(pictures) == 1 else montage(pictures, math.ceil(math.sqrt(len(pictures))))[0]


def _unused(what: str, used: int, total: int) -> list[str]:
    return [f"{what} {used + 1} to {total} of the TIFF were not used"] if total > used else []


def _check_samples(count: int) -> None:
    if count > MAX_SAMPLES:
        raise LimitError(f"the TIFF holds {count:,} samples in all its pages; the limit is {MAX_SAMPLES:,}")
