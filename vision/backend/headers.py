"""What can be told of a picture file without a decoder. A browser's would take any size, and half a JPEG."""

import struct

from ginsight.vision.backend.interface import Size
from ginsight.vision.photo_errors import MAX_JPEG_PIXELS, MAX_PIXELS, damaged, require_within

_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG"
_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
"""The markers of a JPEG's segments that give its size."""
_PADDING = (0x00, 0xFF)
_SCAN, _END = 0xDA, b"\xff\xd9"


def checked_jpeg_size(data: bytes) -> Size | None:
    """As stored, so perhaps on its side. None for any other kind of file. Raises `PhotoError`."""
    try:
        if data.startswith(_JPEG):
            size = _jpeg_size(data)
            require_within(size, MAX_JPEG_PIXELS, "JPEG")
            return size
        if data.startswith(_PNG):
            require_within(struct.unpack_from(">II", data, 16), MAX_PIXELS, "PNG")
    except struct.error:  # it ends within its header
        raise damaged() from None
    return None


def _jpeg_size(data: bytes) -> Size:
    at, size = 2, None
    while (at := data.find(0xFF, at)) >= 0:
        marker, length = struct.unpack_from(">xBH", data, at)
        if marker in _FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            size = width, height
        if marker == _SCAN and size and data.find(_END, at) > 0:
            return size
        if marker == _SCAN:
            break
        at += 1 if marker in _PADDING else 2 + length
    raise damaged()
