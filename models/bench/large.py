"""The memory that the largest photos take, from the file to a verdict with its picture. Needs Linux."""

import io
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

from PIL import Image
from pillow_heif import register_heif_opener

from ginsight.datasets.sample import sample_table
from ginsight.models.bench.photos import scored_picture
from ginsight.models.bench.row import Row
from ginsight.models.bench.server import megabytes
from ginsight.vision import Reader

BUDGET_MB = 1000
NEAR_THE_LIMIT = (9248, 6936)
"""64 megapixels: the most that a phone writes of what must be decoded whole."""
PHOTOS: tuple[tuple[str, tuple[int, int], str, str, dict[str, int]], ...] = (
    ("48 MP JPEG", (8064, 6048), "RGB", "JPEG", {}),
    ("200 MP JPEG", (16320, 12240), "RGB", "JPEG", {}),
    ("progressive 200 MP JPEG", (16320, 12240), "RGB", "JPEG", {"progressive": True}),
    ("64 MP PNG with transparency", NEAR_THE_LIMIT, "RGBA", "PNG", {"compress_level": 1}),
    ("64 MP WebP with transparency", NEAR_THE_LIMIT, "RGBA", "WEBP", {"method": 0}),
    ("64 MP AVIF with transparency", NEAR_THE_LIMIT, "RGBA", "AVIF", {"speed": 10}),
    ("64 MP HEIC", NEAR_THE_LIMIT, "RGB", "HEIF", {"quality": 50}),
)
ON_ITS_SIDE = 0x0112, 6
"""The EXIF tag of a portrait photo, since turning a picture upright takes a second copy of it."""


def measure() -> list[Row]:
    register_heif_opener()
    table, rows, exif = Image.fromarray(sample_table((4032, 3024))), [], Image.Exif()
    exif.update([ON_ITS_SIDE])
    for name, size, mode, kind, options in PHOTOS:
        image, file = table.resize(size, Image.Resampling.BILINEAR).convert(mode), io.BytesIO()
        if mode == "RGBA":
            image.putpixel((0, 0), (0, 0, 0, 0))  # or the encoder would leave the channel out
        image.save(file, kind, exif=exif.tobytes(), **options)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            peak = fresh.submit(_peak, file.getvalue()).result()
        rows.append(Row(f"Peak memory for a {name}", peak, "Its budget", BUDGET_MB, "MB", target=1))
    return rows


def _peak(file: bytes) -> float:
    scored_picture(Reader(), file)
    return megabytes(os.getpid(), "VmHWM")
