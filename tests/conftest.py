import pytest
from fastapi.testclient import TestClient

from ginsight.vision import Reader


class NoReader:
    """For the many tests that send no photo, and need not wait for the models."""

    def read(self, photo):
        pytest.fail("This test reads a photo: override the `reader` fixture.")


@pytest.fixture
def reader():
    """Override with anything that has `read(photo) -> Reading`, or with None for the real models."""
    return NoReader()


@pytest.fixture(scope="session")
def shipped_reader():
    return Reader()


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture(scope="session")
def new_app():
    """`create_app`, but all its apps share the first one's routes, which FastAPI takes a tenth of a second to prepare.

    Routes hold nothing: each request finds the store and the key on its own app.
    """
    from ginsight.api.server.app import create_app

    first = {}

    def create(*arguments, **options):
        app = create_app(*arguments, **options)
        app.router = first.setdefault("router", app.router)
        return app

    return create


@pytest.fixture
def new_client(new_app, reader):
    """Gives the laptop itself, with the key, talking to an app on a data folder. The app runs within a `with`."""

    def create(data, access=None):
        app = new_app(data, access, reader)
        headers = {"Authorization": f"Bearer {app.state.key.text}"}
        return TestClient(app, "http://localhost", headers=headers, client=("127.0.0.1", 50000))

    return create


@pytest.fixture
def client(new_client, data):
    with new_client(data) as laptop:
        yield laptop


@pytest.fixture
def rules():
    """Parametrize it to give a fixture's game other rules."""
    return {}
