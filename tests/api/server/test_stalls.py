"""Clients that stop in the middle of a request, against a real server on loopback with its patience cut short."""

import socket
from contextlib import ExitStack

import httpx
from playing import ok, refused
from servers import GINSIGHT, Server

from ginsight.api.server.connections import MOST_UPLOADS

UPLOAD = (
    b"POST /api/v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n"
    b"Content-Type: multipart/form-data; boundary=b\r\n\r\n"
    b'--b\r\nContent-Disposition: form-data; name="photo"; filename="table.jpg"\r\n\r\n'
)


def serving(data, seconds):
    patience = f"from ginsight.api.server import connections; connections.STALL_SECONDS = {seconds}; "
    return Server(data, command=[*GINSIGHT[:-1], patience + GINSIGHT[-1]])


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


def test_uploads_beyond_the_limit_are_turned_away_and_the_sheet_still_answers(data):
    with (
        serving(data, 600) as server,
        ExitStack() as held,
        server.client() as http,
    ):
        for _ in range(MOST_UPLOADS):
            held.enter_context(stalled(server, UPLOAD))
        ok(http.get("/api/v1/health"))
        refused(http.post("/api/v1/read", files={"photo": b"x"}), 503, "busy")
        ok(http.post("/api/v1/games", json={"players": ["Ann", "Bo"]}))
        held.close()
        ok(http.get("/api/v1/health"))
        refused(http.post("/api/v1/read", files={"photo": b"x"}), 422, "not_a_picture")
