"""Image files to the pixels that a viewer shows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from slif.errors import InputError, LimitError

if TYPE_CHECKING:
    from slif.tiff_stacks import Stack

Pixels = NDArray[np.uint8]

MAX_PIXELS = 100_000_000
MAX_SIDE = 60_000
# Listed so that Pillow never hands a file to another program, as it does with EPS.
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "JPEG2000", "AVIF")
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
PNG_BIT_DEPTH_OFFSET = 24
CAMERA_RANGE = 2**14

# `check_size` takes its place, with an error where Pillow only warns.
Image.MAX_IMAGE_PIXELS = None


class ImageInfo(NamedTuple):
    pixel_count: int
    left_out: list[str]
    """Messages about pages or frames that `decode` does not use."""


def inspect(data: bytes) -> ImageInfo:
    """Check an image from its header alone."""
    with _as_input_error():
        if stack := _microscope_stack(data):
            return ImageInfo(stack.pixel_count, stack.left_out)
        image = _open(data)
        return ImageInfo(image.width * image.height, ["only the first frame was used"] if _is_animated(image) else [])


def decode(data: bytes) -> Pixels:
    """RGB of shape (height, width, 3)."""
    with _as_input_error():
        if stack := _microscope_stack(data):
            return stack.pixels()
        image = _open(data)
        if image.format == "PNG" and data[PNG_BIT_DEPTH_OFFSET] == 16 and image.mode == "RGB":
            return _deep_colour_png(data)
        if image.format == "WEBP" and image.mode == "RGB" and not image.getexif() and not _is_animated(image):
            return _plain_webp(data)
        return as_viewed(image)


def encode_png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise LimitError(
            f"the image has {width:,} x {height:,} pixels; the limit is {MAX_PIXELS:,} in all and {MAX_SIDE:,} a side"
        )


def as_viewed(image: Image.Image) -> Pixels:
    """Upright, in sRGB, with white behind what is transparent."""
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(to_8_bits(np.asarray(image)))
    elif image.mode == "CMYK":
        image = _cmyk_to_rgb(image)
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def to_8_bits(values: NDArray[np.generic]) -> Pixels:
    """A camera's 10 to 14 bits, which a viewer shows as black, are stretched; so are floats and 32-bit counts."""
    if values.dtype == np.uint8:
        return values.astype(np.uint8, copy=False)
    levels = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    low, high = float(levels.min()), float(levels.max())
    if values.dtype.kind == "u" and values.itemsize == 2 and high >= CAMERA_RANGE:
        low, high = 0, 2**16 - 1
    elif (without_hot_pixels := float(np.quantile(levels, 0.9999))) > low:
        high = without_hot_pixels
    levels -= low
    levels *= 255 / ((high - low) or 1)
    return np.rint(levels.clip(0, 255, out=levels), out=levels).astype(np.uint8)


def _open(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    check_size(*image.size)
    return image


def _microscope_stack(data: bytes) -> "Stack | None":
    if not data.startswith(TIFF_SIGNATURES):
        return None
    from slif.tiff_stacks import open_stack

    return open_stack(data)


def _is_animated(image: Image.Image) -> bool:
    """The further frames of a camera's JPEG are previews."""
    return image.format != "MPO" and getattr(image, "is_animated", False)


def _plain_webp(data: bytes) -> Pixels:
    """PubMed Central's usual format, which OpenCV decodes in half of Pillow's time."""
    import cv2

    if (pixels := cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)) is None:
        raise ValueError("its WebP data cannot be decoded")
    return np.asarray(pixels, np.uint8)


def _deep_colour_png(data: bytes) -> Pixels:
    """Pillow keeps only the high byte of each colour, which is nearly empty in a camera's image."""
    import imagecodecs

    return to_8_bits(imagecodecs.png_decode(data)[..., :3])


def _cmyk_to_rgb(image: Image.Image) -> Image.Image:
    from PIL import ImageCms

    try:
        profile = io.BytesIO(image.info["icc_profile"])
        return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (KeyError, ImageCms.PyCMSError):
        return image.convert("RGB")


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UnidentifiedImageError as error:
        raise InputError("not a readable image: expected JPEG, PNG, TIFF, WebP, GIF or BMP") from error
    except Exception as error:  # Decoders report damage with any type of exception.
        raise InputError(f"the image is damaged or cut short ({error})") from error
