"""Picture files, read and written by Pillow."""

import io
import threading
import warnings
from contextlib import suppress

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from ginsight.vision.backend import opencv
from ginsight.vision.backend.interface import Pixels
from ginsight.vision.photo_errors import (
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_PROGRESSIVE_SAMPLES,
    damaged,
    not_a_picture,
    raw_file,
    require_within,
)

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF")
_ORIENTATION = 0x0112
_DNG_VERSION = 0xC612
_BAND_PIXELS = 4_000_000
"""Converting makes up to five copies, so a larger picture is converted a band at a time."""
_LARGE_WEBP = 30_000_000
"""Pixels. Pillow holds a WebP four times over while it decodes it, which at our limit is more than 1 GB."""
_opening = threading.Lock()


def _open(data: bytes) -> Image.Image:
    """Read the header only. Pillow's own size limit refuses real 200 MP photos, so ours stands in for it."""
    with _opening:
        if "HEIF" not in Image.OPEN:
            from pillow_heif import register_heif_opener

            register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            return Image.open(io.BytesIO(data), formats=_FORMATS)
        except UnidentifiedImageError:
            raise not_a_picture(data) from None
        except Exception as error:  # each decoder has errors of its own
            raise damaged() from error
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _is_dng(data: bytes) -> bool:
    """A DNG is a TIFF with one more tag."""
    if not data.startswith((b"II*\0", b"MM\0*")):
        return False
    tags = Image.Exif()
    with (
        suppress(Exception),
        warnings.catch_warnings(action="ignore"),
    ):  # a broken TIFF is refused when opened
        tags.load_from_fp(io.BytesIO(data))
    return _DNG_VERSION in tags


def _as_rgb(image: Image.Image) -> Pixels:
    if image.width * image.height <= _BAND_PIXELS:
        return _band_as_rgb(image)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        pixels[top : top + rows] = _band_as_rgb(
            image.crop((0, top, image.width, min(top + rows, image.height)))
        )
    return pixels


def _band_as_rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Grey, since black ink and white paper must both show against it.
        image, layer = Image.new("RGB", image.size, (128, 128, 128)), image.convert("RGBA")
        image.paste(layer, mask=layer)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _large_webp(data: bytes, exif: Image.Exif) -> Image.Image:
    if (pixels := opencv.decoded(data)) is None:
        raise damaged()
    image = Image.fromarray(pixels)
    image.getexif()[_ORIENTATION] = exif.get(_ORIENTATION, 1)
    return image


def _decoded(data: bytes, shrink: float) -> Pixels:
    image = _open(data)
    if image.format == "WEBP" and image.width * image.height > _LARGE_WEBP:
        image = _large_webp(data, image.getexif())
    image.draft("RGB", (max(1, int(image.width / shrink)), max(1, int(image.height / shrink))))
    ImageOps.exif_transpose(image, in_place=True)
    return _as_rgb(image)


def _most_pixels(image: Image.Image) -> tuple[int, str]:
    """The limit for this kind of picture, and the kind's name."""
    if not isinstance(image, JpegImageFile):
        return MAX_PIXELS, str(image.format)
    if not image.info.get("progressive"):
        return MAX_JPEG_PIXELS, "JPEG"
    samples = [max(1, across * down) for _, across, down, _ in image.layer] or [1]
    most = int(MAX_PROGRESSIVE_SAMPLES * max(samples) / sum(samples))
    return min(most, MAX_JPEG_PIXELS), "a progressive JPEG with this much colour detail"


class _File:
    def __init__(self, data: bytes) -> None:
        self._data = data
        if _is_dng(data):  # Pillow would open its thumbnail
            raise raw_file()
        image = _open(data)
        require_within(image.size, *_most_pixels(image))
        try:
            self._orientation = image.getexif().get(_ORIENTATION, 1)
        except Exception as error:  # a PNG is decoded to find its EXIF
            raise damaged() from error
        self._is_colour_jpeg = isinstance(image, JpegImageFile) and image.mode == "RGB"
        on_its_side = self._orientation in opencv.ON_ITS_SIDE
        # Pillow gives a TIFF's size as it will be once turned.
        self.size = (image.height, image.width) if on_its_side and image.format != "TIFF" else image.size

    def decode(self, long_side: int) -> Pixels:
        shrink = max(self.size) / long_side
        try:
            # OpenCV gives the same pixels sooner, since it decodes straight into an array.
            quickly = (
                opencv.decoded_jpeg(self._data, shrink, self._orientation) if self._is_colour_jpeg else None
            )
            return _decoded(self._data, shrink) if quickly is None else quickly
        except Exception as error:  # each decoder has errors of its own
            raise damaged() from error


def open_file(data: bytes) -> _File:
    return _File(data)


def pixels_of(image: object) -> Pixels | None:
    return _as_rgb(ImageOps.exif_transpose(image)) if isinstance(image, Image.Image) else None


def jpeg(pixels: Pixels, quality: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return file.getvalue()
