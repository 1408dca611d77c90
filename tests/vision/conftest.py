import pytest

from ginsight.vision import Photo


@pytest.fixture(scope="session")
def read(shipped_reader):
    return lambda pixels: shipped_reader.read(Photo.from_pixels(pixels))
