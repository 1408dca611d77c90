"""Requests made up from the app's own OpenAPI document, sent to a real server on loopback: never a 5xx."""

import json
import subprocess
import sys

import pytest
from fastapi.openapi.utils import get_openapi
from picture_files import noise, saved
from playing import CARDS, Play, ok
from servers import Server

from ginsight.api.routes.app import ROUTERS
from ginsight.api.server import phones

pytestmark = pytest.mark.check


@pytest.fixture
def http(data):
    with Server(data) as server, server.client() as http:
        yield http
    assert server.errors == ""


def fuzz(http, document, folder, checks):
    """Most made-up ids would only meet a 404, so the paths get those of a real game, hand and draft."""
    game = Play(http, target=10_000, jokers=2)
    draft = ok(http.post("/api/v1/score/photo", files={"photo": saved(noise(), "JPEG")}))["draft_id"]
    real = {"id": game.id, "hand_id": game.save(CARDS)["hands"][0]["id"], "draft_id": draft}
    (folder / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"path.{name}" = "{value}"\n' for name, value in real.items())
    )
    (folder / "openapi.json").write_text(json.dumps(document))
    options = ["--url", str(http.base_url), "--checks", checks, "--max-examples", "60", "--seed", "1"]
    options += ["--header", f"Authorization: {http.headers['Authorization']}"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", *options]
    ended = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=1500)
    print(ended.stdout)
    assert ended.returncode == 0, ended.stderr
    assert f"Tested: {sum(map(len, document['paths'].values()))}" in ended.stdout


def test_the_public_routes_answer_as_documented(http, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    document = ok(http.get("/openapi.json"))
    del document["paths"]["/api/v1/games/{id}"]["delete"]  # it would delete the game that the others need
    del document["paths"]["/api/v1/events"]  # its answer need never end
    fuzz(http, document, tmp_path, checks)


def test_the_page_s_own_routes(http, tmp_path):
    private = [
        route
        for router in (*ROUTERS, phones.router)
        for route in router.routes
        if route.path.startswith("/ui/")
    ]
    document = get_openapi(title="The page's routes", version="0", routes=private)
    fuzz(http, document, tmp_path, "not_a_server_error")
