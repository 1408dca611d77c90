"""Clients that stop in the middle of a request, against a real server on loopback with its patience cut short."""

import socket
from collections import Counter
from contextlib import ExitStack

import httpx
from playing import CARDS, Play, ok, refused
from servers import GINSIGHT, Server

from ginsight.api.routes.events import MOST_STREAMS
from ginsight.api.server.connections import MOST_UPLOADS

UPLOAD = (
    b"POST /api/v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n"
    b"Content-Type: multipart/form-data; boundary=b\r\n\r\n"
    b'--b\r\nContent-Disposition: form-data; name="photo"; filename="table.jpg"\r\n\r\n'
)


def serving(data, seconds):
    patience = f"from ginsight.api.server import connections; connections.STALL_SECONDS = {seconds}; "
    as_on_macos = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)); "
    return Server(data, command=[*GINSIGHT[:-1], as_on_macos + patience + GINSIGHT[-1]])


def stalled(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(sent)
    return connection


def test_a_stalled_upload_is_refused_and_stalled_headers_are_dropped(data):
    with (
        serving(data, 1) as server,
        stalled(server, UPLOAD) as upload,
        stalled(server, UPLOAD[:20]) as headers,
    ):
        # A stream of changes is quiet for longer than the server's patience, and is no stall.
        assert httpx.get(f"{server.url}/api/v1/events?seconds=2.5&key={server.key}", timeout=60).is_success
        answer = upload.makefile("rb").read()  # to its end, so the server has also hung up
        assert answer.startswith(b"HTTP/1.1 408") and b"too_slow" in answer
        assert headers.recv(1) == b""
    assert server.errors == ""


def test_streams_uploads_and_connections_beyond_the_limits_cost_no_save(data):
    with serving(data, 600) as server, ExitStack() as held, server.client() as http:
        game = Play(http)
        follow = f"GET /api/v1/events?key={server.key} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        streams = [held.enter_context(stalled(server, follow)) for _ in range(260)]
        statuses = Counter(stream.recv(12)[-3:] for stream in streams)
        assert statuses == {b"200": MOST_STREAMS, b"503": 260 - MOST_STREAMS}
        for _ in range(MOST_UPLOADS):
            held.enter_context(stalled(server, UPLOAD))
        ok(http.get("/api/v1/health"))
        refused(http.post("/api/v1/read", files={"photo": b"x"}), 503, "busy")
        game.save(CARDS)
        held.close()
        ok(http.get("/api/v1/health"))
        refused(http.post("/api/v1/read", files={"photo": b"x"}), 422, "not_a_picture")
        assert "event: hello" in http.get("/api/v1/events?seconds=0").text

        for _ in range(260):
            held.enter_context(stalled(server, b""))
        with server.client() as newcomer:
            Play(newcomer).save(CARDS)
    assert server.errors == ""
