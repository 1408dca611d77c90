import pytest
from fastapi.testclient import TestClient


class NoReader:
    """For the many tests that send no photo, and need not wait for the models."""

    def read(self, photo):
        pytest.fail("This test reads a photo: override the `reader` fixture.")


@pytest.fixture
def reader():
    """Override with anything that has `read(photo) -> Reading`, or with None for the real models."""
    return NoReader()


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def client(data, reader):
    """The laptop itself, talking to an app with an empty data folder."""
    from ginsight.api.server.app import create_app

    app = create_app(data, reader=reader)
    with TestClient(app, base_url="http://localhost", client=("127.0.0.1", 50000)) as laptop:
        yield laptop
