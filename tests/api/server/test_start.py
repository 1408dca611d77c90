"""What `ginsight serve` prints and opens. Behind a proxy there is no address for a QR code."""

from queue import Queue

import pytest
from fastapi.testclient import TestClient
from playing import ok, refused
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.server import start
from ginsight.api.server.key import Key


@pytest.mark.parametrize(("flags", "name"), [([], "YOUR-PROXY"), (["--allow-host", "Gin.Test"], "gin.test")])
def test_the_terminal_shows_the_key_and_a_link_through_the_proxy(data, monkeypatch, flags, name):
    monkeypatch.setattr(start, "run", lambda served, *_: served.state.services.close())
    monkeypatch.setattr(start, "keep_awake", lambda: None)
    ended = CliRunner().invoke(app, ["serve", "--require-key", "--port", "0", "--data", str(data), *flags])
    assert ended.exit_code == 0
    assert f"https://{name}/?key={Key(data).text}" in ended.stdout
    assert [said for said in ("Scan", "█", "127.0.0.1", "no network") if said in ended.stdout] == []


def test_the_browser_is_opened_with_a_ticket_and_never_with_the_key(data, monkeypatch):
    """Other accounts can read its command line."""
    opened = Queue()

    def visit(served, *_):
        link = opened.get(timeout=60)
        assert Key(data).text not in link
        with TestClient(served, "http://localhost", follow_redirects=True) as browser:
            assert browser.get(link).url.query == b""
            ok(browser.get("/api/v1/games"))
            refused(TestClient(served).get(link), 401, "key_needed")

    monkeypatch.setattr(start, "run", visit)
    monkeypatch.setattr(start.webbrowser, "open", opened.put)
    arguments = ["serve", "--open", "--port", "0", "--data", str(data)]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
