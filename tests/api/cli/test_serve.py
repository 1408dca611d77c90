"""`ginsight serve` as a process of its own. It listens on loopback only, also with --lan."""

import re
import socket
import ssl
import subprocess

import cv2
import httpx
import numpy as np
from playing import Play, knock, ok, refused
from servers import GINSIGHT, Server

from ginsight.api.server.certificate import kept_certificate
from ginsight.api.server.key import Key


def scan(text):
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}
    lines = [line for line in text.splitlines() if line.startswith("█")]
    squares = np.array(
        [[halves[block][half] for block in line] for line in lines for half in (0, 1)], np.uint8
    )
    return cv2.QRCodeDetectorAruco().detectAndDecode(squares.repeat(8, 0).repeat(8, 1))[0]


def test_an_evening_with_lan(data):
    key = Key(data).text
    with (
        Server(data, "--lan", "--allow-host", "Gin.Test") as server,
        server.client() as http,
    ):
        assert scan(server.welcome) == f"{server.url}/?key={key}"
        ok(http.get("/api/v1/games", headers={"Host": "gin.test"}))
        game = Play(http)
        with http.stream("GET", "/api/v1/events") as stream:
            lines = stream.iter_lines()
            assert "event: hello" in lines
            game.save(knock(0, 5))
            assert f'data: {{"id": "{game.id}", "revision": 1}}' in lines
            server.stop()
            assert "event: sheet" not in lines  # read to its end: a stream that was cut off would raise
    assert server.errors == ""


def test_https_with_a_certificate_made_here_and_a_new_key(data):
    old_key = Key(data).text
    with Server(data, "--lan", "--https", "--reset-key") as server:
        trusting = ssl.create_default_context(cafile=data / "certificate.pem")
        link = ok(httpx.get(f"{server.url}/ui/connect?key={server.key}", verify=trusting))["url"]
    assert link == f"https://127.0.0.1:{server.port}/?key={Key(data).text}" and old_key not in link
    assert "warn" in server.welcome
    assert kept_certificate(data, ["localhost"]).fingerprint in server.welcome


def test_https_with_the_user_s_own_certificate(data, tmp_path):
    both = kept_certificate(tmp_path, ["127.0.0.1"]).file
    for name, pem in zip(
        ("cert", "key"), re.findall(r"-----BEGIN.*?END.*?\n", both.read_text(), re.S), strict=True
    ):
        (tmp_path / name).write_text(pem)
    with Server(data, "--cert", tmp_path / "cert", "--cert-key", tmp_path / "key") as server:
        ok(httpx.get(f"{server.url}/api/v1/health", verify=ssl.create_default_context(cafile=both)))
    assert not (data / "certificate.pem").exists()


def test_a_busy_port(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [*GINSIGHT, "serve", "--port", port, "--data", data]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.startswith(f"Port {port} is already in use")


def test_by_default_the_games_need_the_key_and_the_printed_link_lets_a_browser_in(data):
    with Server(data) as server, httpx.Client(base_url=f"http://localhost:{server.port}") as http:
        refused(http.get("/api/v1/games"), 401, "key_needed")
        page = http.get(re.search(r"On this laptop: (\S+)", server.welcome)[1], follow_redirects=True)
        assert (page.status_code, page.url.query) == (200, b"")
        ok(http.get("/api/v1/games"))
