"""Image files to the pixels that a viewer shows."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from slif.errors import InputError

Pixels = NDArray[np.uint8]


def decode(data: bytes) -> Pixels:
    """RGB of shape (height, width, 3)."""
    try:
        return np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB"))
    except OSError as error:
        raise InputError("not a readable image") from error
