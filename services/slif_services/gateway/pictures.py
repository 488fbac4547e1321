"""Crops and thumbnails of stored images."""

import io
import threading
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from slif.decoding import Pixels, decode, encode_png
from slif.images import content_key
from slif.records.base import Box
from slif.records.captions import Colour
from slif.store.objects import Objects

MAX_THUMBNAIL_SIDE = 640
CACHED_THUMBNAILS = 2048
CACHED_FIGURES = 6
MAX_CACHED_FIGURE_PIXELS = 6_000_000
RENDERERS = 3
JPEG_QUALITY = 85


class Picture(NamedTuple):
    """A part of a stored image, not yet drawn."""

    key: str
    whole: Box
    box: Box
    side: int | None
    """A JPEG no longer than this; else a lossless PNG at full size."""
    palette: tuple[Colour, ...] = ()
    channel: Colour | None = None
    """One colour of the tile's `palette`, to be shown alone in grey."""

    @property
    def etag(self) -> str:
        return f'"{content_key(repr(self).encode())[:32]}"'

    @property
    def media_type(self) -> str:
        return "image/jpeg" if self.side else "image/png"


class Pictures:
    """Checks no rights: a `Picture` is made only from a record that the caller may see."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._renderers = threading.Semaphore(RENDERERS)
        self._thumbnail = lru_cache(CACHED_THUMBNAILS)(self._render)
        # A page of results asks for several panels of one figure in a row.
        self._recent_pixels = lru_cache(CACHED_FIGURES)(self._pixels)

    def draw(self, picture: Picture) -> bytes:
        is_thumbnail = picture.side and picture.side <= MAX_THUMBNAIL_SIDE
        return self._thumbnail(picture) if is_thumbnail else self._render(picture)

    def _render(self, picture: Picture) -> bytes:
        with self._renderers:
            load = self._recent_pixels if picture.whole.area <= MAX_CACHED_FIGURE_PIXELS else self._pixels
            box = picture.box.intersection(picture.whole)
            crop = load(picture.key)[(box if box.area else picture.whole).slices]
            if picture.channel:
                crop = _channel_alone(crop, picture.palette, picture.channel)
            return encode_jpeg(crop, picture.side) if picture.side else encode_png(crop)

    def _pixels(self, key: str) -> Pixels:
        return decode(self._objects.get(key))


def _channel_alone(pixels: Pixels, palette: tuple[Colour, ...], colour: Colour) -> Pixels:
    from slif.fluorescence.colours import unmix  # OpenCV is slow to import, and only curators ask for this

    return unmix(pixels.copy(), palette)[palette.index(colour)]


def encode_jpeg(pixels: Pixels, side: int) -> bytes:
    image, file = Image.fromarray(pixels), io.BytesIO()
    image.thumbnail((side, side))
    # Without subsampling, thin red and blue structures keep their colour.
    image.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return file.getvalue()
