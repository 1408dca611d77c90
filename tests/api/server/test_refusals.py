"""Whatever is wrong with a request, the answer has the one shape and names the cause."""

import json
import tempfile

import pytest
from fastapi.openapi.utils import get_openapi
from folders import no_space
from playing import ok, refused

from ginsight.api.routes import bodies
from ginsight.api.routes.app import ROUTERS

JSON = {"Content-Type": "application/json"}
GAME = {"players": ["Zoë", "Bo"]}


def test_unknown_paths_and_methods(client):
    assert "/api/v1/none" in refused(client.get("/api/v1/none"), 404, "not_found")
    answer = client.get("/api/v1/score")
    assert "GET" in refused(answer, 405, "method_not_allowed")
    assert answer.headers["allow"] == "POST"


@pytest.mark.parametrize(
    ("body", "status", "code", "named"),
    [
        (b"", 422, "invalid_request", "empty"),
        (b"[]", 422, "invalid_request", "JSON object"),
        (b'{"player": ["Ann", "Bo"]}', 422, "invalid_request", "“player” is not a known field"),
        (b'{"players":\n [,]}', 400, "bad_json", "line 2"),
        (b'{"players": ["Zo\xeb"]}', 400, "bad_json", "UTF-8"),
        (b'{"players": ["\\ud83c", "Bo"]}', 400, "bad_json", "Unicode"),
        (b'{"first_dealer": NaN}', 400, "bad_json", "number"),
        (b'{"first_dealer": ' + b"9" * 5000 + b"}", 400, "bad_json", "number"),
        (b"[" * 21 + b"]" * 21, 422, "too_deep", "20 levels"),
        (b"[" * 60_000, 422, "too_deep", "20 levels"),
        (b'{"rules": "' + b"x" * 2001 + b'"}', 422, "too_long", "2000 characters"),
        (b" " * 70_000, 413, "too_large", "64 kB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_json(client, body, status, code, named):
    assert named in refused(client.post("/api/v1/games", content=body, headers=JSON), status, code)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_writes_it(client, encoding):
    body = json.dumps(GAME, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert ok(client.post("/api/v1/games", content=body, headers=JSON))["players"] == GAME["players"]


def test_json_sent_as_something_else(client):
    assert "Content-Type" in refused(client.post("/api/v1/games", content=json.dumps(GAME)), 415, "not_json")
    refused(client.post("/api/v1/games", files={"photo": b"x" * 70_000}), 413, "too_large")


def test_every_route_that_takes_only_json_is_known_to():
    routes = [route for router in ROUTERS for route in router.routes]
    paths = get_openapi(title="All", version="0", routes=routes)["paths"]
    for route in routes:
        for method in route.methods:
            takes = paths[route.path_format][method.lower()].get("requestBody", {}).get("content", ())
            assert bodies.takes_json(route.endpoint) == ([*takes] == ["application/json"]), route.path


def test_a_body_of_unannounced_length_is_cut_off_at_the_limit(client, monkeypatch):
    refused(client.post("/api/v1/games", content=iter([b" " * 70_000]), headers=JSON), 413, "too_large")
    monkeypatch.setattr(bodies, "MAX_UPLOAD_BYTES", 2**20)
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    refused(client.post("/api/v1/read", content=iter([b"-" * 2**21]), headers=form), 413, "too_large")


def test_an_upload_announced_as_too_large_is_not_read(client):
    answer = client.post("/api/v1/read", files={"photo": b"x"}, headers={"Content-Length": str(2**30)})
    assert "160 MB" in refused(answer, 413, "too_large")


def test_bad_forms(client):
    assert "photo" in refused(client.post("/api/v1/read", files={"foto": b"x"}), 422, "invalid_request")
    broken = client.post("/api/v1/read", content=b"x", headers={"Content-Type": "multipart/form-data"})
    assert "boundary" in refused(broken, 400, "bad_request")
    long_field = client.post("/api/v1/score/photo", files={"photo": b"x"}, data={"rules": "x" * 9000})
    assert "8KB" in refused(long_field, 400, "bad_request")


def test_an_upload_that_meets_a_full_disk_says_so(client, monkeypatch):
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", no_space)
    refused(client.post("/api/v1/read", files={"photo": b"x" * 2**21}), 507, "data_full")
