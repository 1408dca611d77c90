"""With --require-key and without --lan there is no address for a QR code, so nothing may offer one."""

import pytest
from playing import refused
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.server import start
from ginsight.api.server.access import Access, Key


@pytest.mark.parametrize(("flags", "name"), [([], "YOUR-PROXY"), (["--allow-host", "Gin.Test"], "gin.test")])
def test_the_terminal_shows_the_key_and_a_link_through_the_proxy(data, monkeypatch, flags, name):
    monkeypatch.setattr(start, "run", lambda served, *_: served.state.services.close())
    monkeypatch.setattr(start, "keep_awake", lambda: None)
    ended = CliRunner().invoke(app, ["serve", "--require-key", "--port", "0", "--data", str(data), *flags])
    assert ended.exit_code == 0
    assert f"https://{name}/?key={Key(data).text}" in ended.stdout
    assert [said for said in ("Scan", "█", "127.0.0.1", "no network") if said in ended.stdout] == []


def test_a_phone_without_the_key_is_sent_to_the_link(new_client, data):
    with new_client(data, Access(Key(data), everyone_needs_key=True)) as proxy:
        assert "Open the link" in refused(proxy.get("/api/v1/games"), 401, "key_needed")
