"""Why a file cannot be used as a photo."""

MAX_JPEG_PIXELS = 210_000_000
"""Phones reach 200 MP, and a JPEG can be decoded at an eighth of its size."""
MAX_PROGRESSIVE_SAMPLES = 1.5 * MAX_JPEG_PIXELS
"""A progressive JPEG is held whole, at two bytes a sample. The usual halved colour makes 1.5 samples a pixel."""
MAX_PIXELS = 65_000_000
"""Other formats must be decoded whole; phones write them at up to 50 MP."""

_STILL_BRANDS = (b"hei", b"hev", b"mif", b"msf", b"avi")


class PhotoError(ValueError):
    """The file cannot be used as a photo; the message says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def damaged() -> PhotoError:
    return PhotoError("damaged_photo", "The photo is cut short or damaged. Send it again, or retake it.")


def raw_file() -> PhotoError:
    return PhotoError(
        "not_a_picture", "This is a RAW photo (DNG). Turn RAW off in the camera, or send it as a JPEG."
    )


def not_a_picture(data: bytes) -> PhotoError:
    if data.startswith((b"\xff\x0a", b"\0\0\0\x0cJXL ")):
        return PhotoError(
            "not_a_picture", "This is a JPEG XL picture, which cannot be read. Send it as an ordinary JPEG."
        )
    if b"%PDF" in data[:1024]:
        return PhotoError("pdf", "This is a PDF, not a photo. Send the photo itself.")
    boxed = data[4:8] == b"ftyp"
    if (
        data.startswith((b"\xff\xd8\xff", b"\x89PNG"))
        or data[8:12] == b"WEBP"
        or (boxed and data[8:11] in _STILL_BRANDS)
    ):
        return damaged()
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


def require_within(size: tuple[int, int], limit: int, kind: str) -> None:
    """`limit` is the most pixels for this `kind` of picture."""
    width, height = size
    if width * height > limit:
        message = f"The picture is {width} x {height} pixels; the limit for {kind} is {limit // 10**6} MP."
        raise PhotoError(
            "photo_too_large", f"{message} Choose a smaller size in the camera: 12 MP is plenty."
        )
