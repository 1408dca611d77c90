"""A photo at the door: recognised by content, turned upright once, and decoded no larger than needed."""

import io
import threading
from os import PathLike
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

Pixels = NDArray[Any]
"""Height x width x 3 of uint8, in RGB order."""

MAX_BYTES = 100 * 2**20
"""A 200 MP JPEG from a phone is up to about 60 MB."""
MAX_JPEG_PIXELS = 210_000_000
"""Phones reach 200 MP, and a JPEG can be decoded at an eighth of its size."""
MAX_PROGRESSIVE_SAMPLES = 1.5 * MAX_JPEG_PIXELS
"""A progressive JPEG is held whole, at two bytes a sample. The usual halved colour makes 1.5 samples a pixel."""
MAX_PIXELS = 65_000_000
"""Other formats must be decoded whole; phones write them at up to 50 MP."""
LONGEST_SIDE = 6000
"""No copy that we work on is longer: beyond this a lens adds no detail."""

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF")
_ORIENTATION = 0x0112
_STILL_BRANDS = (b"hei", b"hev", b"mif", b"msf", b"avi")
_opening = threading.Lock()


class PhotoError(ValueError):
    """The file cannot be used as a photo; the message says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def _damaged() -> PhotoError:
    return PhotoError("damaged_photo", "The photo is cut short or damaged. Send it again, or retake it.")


def _not_a_picture(data: bytes) -> PhotoError:
    if b"%PDF" in data[:1024]:
        return PhotoError("pdf", "This is a PDF, not a photo. Send the photo itself.")
    boxed = data[4:8] == b"ftyp"
    if (
        data.startswith((b"\xff\xd8\xff", b"\x89PNG"))
        or data[8:12] == b"WEBP"
        or (boxed and data[8:11] in _STILL_BRANDS)
    ):
        return _damaged()
    if (
        boxed
        or data.startswith(b"\x1a\x45\xdf\xa3")
        or data[8:12] == b"AVI "
        or data[4:8] in (b"moov", b"mdat")
    ):
        return PhotoError("video", "This is a video, not a photo. Send a still photo of the table.")
    return PhotoError(
        "not_a_picture", "This file is not a picture. Send a JPEG, HEIC, PNG, WebP or AVIF photo."
    )


def _open(data: bytes) -> Image.Image:
    """Read the header only. Pillow's own size limit refuses real 200 MP photos, so ours stands in for it."""
    with _opening:
        if "HEIF" not in Image.OPEN:
            from pi_heif import register_heif_opener

            register_heif_opener()
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            return Image.open(io.BytesIO(data), formats=_FORMATS)
        except UnidentifiedImageError:
            raise _not_a_picture(data) from None
        except Exception as error:  # each decoder has errors of its own
            raise _damaged() from error
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _as_rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Grey, since black ink and white paper must both show against it.
        image, layer = Image.new("RGB", image.size, (128, 128, 128)), image.convert("RGBA")
        image.paste(layer, mask=layer)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    """Resize without aliasing. Halving first is several times quicker than one area resize."""
    size = max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale))
    while pixels.shape[1] >= 1.7 * size[0] and min(pixels.shape[:2]) > 1:
        pixels = cv2.resize(
            pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2), interpolation=cv2.INTER_LINEAR
        )
    return pixels if size == pixels.shape[1::-1] else cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)


class Photo:
    """An upright picture. Make one with `open_photo` or `Photo.from_pixels`."""

    def __init__(self, width: int, height: int, data: bytes, pixels: Pixels | None) -> None:
        self.width, self.height = width, height
        self._data, self._decoded = data, pixels

    @classmethod
    def from_pixels(cls, rgb: Pixels) -> "Photo":
        if rgb.ndim != 3 or rgb.shape[2] != 3 or rgb.dtype != np.uint8 or not rgb.size:
            raise PhotoError(
                "not_a_picture", f"Expected height x width x 3 bytes, not {rgb.shape} of {rgb.dtype}."
            )
        return cls(rgb.shape[1], rgb.shape[0], b"", rgb)

    def at_least(self, long_side: int) -> Pixels:
        """The quickest copy to get that is this long, or as long as there is. Not to be drawn on."""
        wanted = min(long_side, max(self.width, self.height), LONGEST_SIDE * 2 // 3)
        if self._decoded is None or (self._data and max(self._decoded.shape) < wanted):
            self._decoded = self._decode(wanted)
        return self._decoded

    def pixels(self, long_side: int) -> Pixels:
        """A fresh copy, at most this long."""
        source = self.at_least(long_side)
        result = shrunk(source, min(1, long_side / max(source.shape[:2])))
        return result.copy() if result is source else result

    def jpeg(self, long_side: int) -> bytes:
        """Encoded afresh, so with no position or other metadata."""
        file = io.BytesIO()
        Image.fromarray(self.pixels(long_side)).save(file, "JPEG", quality=88)
        return file.getvalue()

    def _decode(self, long_side: int) -> Pixels:
        image = _open(self._data)
        scale = long_side / max(image.size)
        try:
            image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            ImageOps.exif_transpose(image, in_place=True)
            pixels = _as_rgb(image)
        except Exception as error:  # each decoder has errors of its own
            raise _damaged() from error
        return shrunk(pixels, min(1, LONGEST_SIDE / max(pixels.shape[:2])))


FIRST_DECODE = 1500
"""Pixels on the long side: enough for a usual table, and half of a 12 MP photo."""


def _most_pixels(image: Image.Image) -> tuple[int, str]:
    """The limit for this kind of picture, and the kind's name."""
    if not isinstance(image, JpegImageFile):
        return MAX_PIXELS, str(image.format)
    if not image.info.get("progressive"):
        return MAX_JPEG_PIXELS, "JPEG"
    samples = [max(1, across * down) for _, across, down, _ in image.layer] or [1]
    most = int(MAX_PROGRESSIVE_SAMPLES * max(samples) / sum(samples))
    return min(most, MAX_JPEG_PIXELS), "a progressive JPEG with this much colour detail"


PhotoSource = str | PathLike[str] | bytes | Image.Image | Pixels | Photo


def open_photo(data: PhotoSource, *, first_decode: int = FIRST_DECODE) -> Photo:
    """A photo from a file's path or bytes, a Pillow image or an RGB array.

    Raises `PhotoError` unless it is a whole picture within the limits, and `OSError` if the file cannot be read.
    """
    match data:
        case Photo():
            return data
        case np.ndarray():
            return Photo.from_pixels(data)
        case Image.Image():
            return Photo.from_pixels(_as_rgb(ImageOps.exif_transpose(data)))
        case str() | PathLike():
            with Path(data).expanduser().open("rb") as file:
                return _from_bytes(file.read(MAX_BYTES + 1), first_decode)
        case bytes() | bytearray() | memoryview():
            return _from_bytes(bytes(data), first_decode)
    raise TypeError(f"A photo is a path, bytes, a Pillow image or an RGB array, not {type(data).__name__}.")


def _from_bytes(data: bytes, first_decode: int) -> Photo:
    if not data:
        raise PhotoError("empty_file", "The file is empty. Send the photo again.")
    if len(data) > MAX_BYTES:
        raise PhotoError("photo_too_large", f"The file is larger than {MAX_BYTES // 2**20} MB.")
    image = _open(data)
    limit, kind = _most_pixels(image)
    if image.width * image.height > limit:
        size = f"{image.width} x {image.height} pixels"
        raise PhotoError(
            "photo_too_large", f"The picture is {size}; the limit for {kind} is {limit // 10**6} MP."
        )
    try:
        on_its_side = image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
    except Exception as error:  # a PNG is decoded to find its EXIF
        raise _damaged() from error
    width, height = image.size[::-1] if on_its_side else image.size
    photo = Photo(width, height, data, None)
    photo.at_least(first_decode)
    return photo
