import pytest

from ginsight.vision import Photo, Reader


@pytest.fixture(scope="session")
def shipped_reader():
    return Reader()


@pytest.fixture(scope="session")
def read(shipped_reader):
    return lambda pixels: shipped_reader.read(Photo.from_pixels(pixels))
