"""Picture files whose content hardly matters."""

import io

import numpy as np
from PIL import Image

_ORIENTATION = 0x0112


def noise(size=(320, 240)):
    """Grey, the same at every call, and hard to compress."""
    return Image.fromarray(np.random.default_rng(0).integers(256, size=size[::-1], dtype=np.uint8))


def saved(image, kind, **options):
    """The bytes of a file, from a Pillow image or an array."""
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, kind, **options)
    return file.getvalue()


def tagged(orientation):
    exif = Image.Exif()
    exif[_ORIENTATION] = orientation
    return exif
