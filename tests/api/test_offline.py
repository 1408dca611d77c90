"""Reading, scoring and serving open no outbound connection."""

import re
import shutil
import subprocess
import sys

import pytest
from drawn_tables import photographed, rows
from playing import CARDS, DEFENDER, KNOCKER, Play, ok
from servers import GINSIGHT, Server

WATCH = """
import sys
OUTBOUND = ("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby", "socket.getname")
def watch(event, arguments):
    if event.startswith(OUTBOUND):
        # Windows wakes its event loop through a pair of loopback sockets.
        if "socketpair" not in sys._getframe(1).f_code.co_name:
            print("OUTBOUND", event, arguments, file=sys.stderr)
sys.addaudithook(watch)
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder. ONNX Runtime's reporter, which Python cannot see, would keep its queue there."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    return folder


def use_everything(command, folder):
    """Returns what was written to stderr."""
    photo = folder / "table.jpg"
    photo.write_bytes(photographed(rows(KNOCKER, 2) + rows(DEFENDER, -2))[0].jpeg(1600))
    errors = ""
    for arguments in (
        ["read", photo, "--json"],
        ["score", photo, "--annotate", folder / "out.jpg", "--json"],
    ):
        ended = subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", timeout=120)
        assert '"cards"' in ended.stdout, ended.stderr
        errors += ended.stderr
    with (
        Server(folder / "data", "--lan", command=command) as server,
        server.client() as http,
    ):
        verdict = ok(http.post("/api/v1/score/photo", files={"photo": photo.read_bytes()}))
        Play(http).save({**CARDS, "draft_id": verdict["draft_id"]})
        for path in ("/", "/docs", "/ui/connect/qr.svg", *verdict["annotated"]):
            assert http.get(path).status_code == 200
    return errors + server.errors


def test_python_opens_none_and_no_reporter_starts(tmp_path, home):
    assert use_everything([*GINSIGHT[:-1], WATCH + GINSIGHT[-1]], tmp_path) == ""
    assert list(home.iterdir()) == []


def test_finding_the_laptop_s_address_sends_nothing_and_the_watch_would_notice():
    look = "from ginsight.api.server.addresses import lan_addresses; lan_addresses()\n"
    connect = (
        "import socket; own = socket.create_server(('127.0.0.1', 0))\n"
        "socket.socket().connect(own.getsockname())"
    )
    ended = subprocess.run(
        [sys.executable, "-c", WATCH + look + connect], capture_output=True, text=True, check=True
    )
    assert re.findall(r"OUTBOUND (\S+)", ended.stderr) == ["socket.connect"]


@pytest.mark.check
@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_no_native_library_opens_one(tmp_path, home):
    log = tmp_path / "calls"
    calls = "trace=connect,sendto,sendmsg,sendmmsg,listen"
    # -D leaves Ginsight as our own child, so that it can be stopped as usual.
    use_everything(
        ["strace", "-D", "-f", "--seccomp-bpf", "-e", calls, "-A", "-o", str(log), *GINSIGHT], tmp_path
    )
    lines = log.read_text().splitlines()
    assert any("listen(" in line for line in lines)
    assert [line for line in lines if "AF_INET" in line] == []
