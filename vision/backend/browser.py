"""Pixels, picture files and inference in a browser, whose worker lends the scripts in `api/phone/web/worker/`.

The scripts fill arrays that are made here, so no picture is copied between the two languages.
"""

import weakref
from pathlib import Path
from typing import Any

import numpy as np
import worker
from numpy.typing import NDArray

from ginsight.vision.backend.headers import checked_jpeg_size
from ginsight.vision.backend.interface import Model, Pixels, Size
from ginsight.vision.backend.waiting import awaited
from ginsight.vision.photo_errors import PhotoError, not_a_picture

_MOST_HALVINGS = 3
"""As many as a JPEG decoder offers on the laptop, so that both read a photo from copies of the same size."""


def _filled(fill: Any, pixels: Pixels, shape: tuple[int, ...], *settings: object) -> Pixels:
    result = np.empty(shape, np.uint8)
    fill(np.ascontiguousarray(pixels), result, *settings)
    return result


def _shape(pixels: Pixels, size: Size) -> tuple[int, ...]:
    return size[1], size[0], *pixels.shape[2:]


def resized(pixels: Pixels, size: Size) -> Pixels:
    return _filled(worker.pixels.resize, pixels, _shape(pixels, size))


def averaged(pixels: Pixels, size: Size) -> Pixels:
    return _filled(worker.pixels.average, pixels, _shape(pixels, size))


def warped(
    pixels: Pixels, to_source: NDArray[Any], size: Size, *, cubic: bool = False, border: int = 0
) -> Pixels:
    entries = [*to_source.ravel().tolist(), 0, 0, 1][:9]
    return _filled(worker.pixels.warp, pixels, _shape(pixels, size), cubic, border, *entries)


def greyed(pixels: Pixels) -> Pixels:
    return _filled(worker.pixels.grey, pixels, pixels.shape[:2])


def brightened(pixels: Pixels, gains: NDArray[Any]) -> Pixels:
    return _filled(worker.pixels.brighten, pixels, pixels.shape, *gains.tolist())


class _File:
    def __init__(self, picture: Any) -> None:
        self._picture = picture
        self.size: Size = picture.width, picture.height
        # The browser would hold the decoded picture until its next collection of garbage.
        weakref.finalize(self, picture.close)

    def decode(self, long_side: int) -> Pixels:
        width, height = self._picture.held_width, self._picture.held_height
        halvings = sum(max(width, height) >> times >= long_side for times in range(1, _MOST_HALVINGS + 1))
        # A canvas averages exactly down to half the size. Below that, each browser has a way of its own.
        pixels = np.empty((_half(height), _half(width), 3) if halvings else (height, width, 3), np.uint8)
        self._picture.read(pixels)
        for _ in range(1, halvings):
            pixels = resized(pixels, (_half(pixels.shape[1]), _half(pixels.shape[0])))
        return pixels


def _half(length: int) -> int:
    return (length + 1) // 2


def open_file(data: bytes) -> _File:
    jpeg_size = checked_jpeg_size(data) or ()

    async def decoded() -> _File | None:
        picture = await worker.files.decode(data, *jpeg_size)
        return _File(picture) if picture else None

    if file := awaited(data, decoded):
        return file
    if data[4:11] in (b"ftyphei", b"ftypmif"):
        raise PhotoError("not_a_picture", "This browser cannot open this HEIC photo. Send it as a JPEG.")
    raise not_a_picture(data)


def pixels_of(image: object) -> None:
    """A browser has no Pillow."""


def jpeg(pixels: Pixels, quality: int) -> bytes:
    data: bytes = worker.files.encode(np.ascontiguousarray(pixels), quality).to_bytes()
    return data


def load(name: str, folder: Path | None, threads: int | None) -> Model:
    """Always the shipped weights, on one thread."""
    network = awaited(name, lambda: worker.networks.load(name))

    def run(batch: Pixels) -> NDArray[Any]:
        output = network.run(np.ascontiguousarray(batch))
        answers = np.empty(tuple(output.shape), np.float32)
        output.numbers.assign_to(answers.reshape(-1))
        return answers

    return run
