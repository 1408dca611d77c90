"""Stored data needs the key from everyone. A stranger here is on loopback, as a relay or another account is."""

import re
import time

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from picture_files import noise, saved
from playing import CARDS, Play, ok, refused

from ginsight.api.server import key as keys
from ginsight.api.server.access import Access
from ginsight.vision import Reading

STORE_NO_GAME = {
    "GET /docs",
    "GET /openapi.json",
    "HEAD /openapi.json",
    "GET /static/{name:path}",
    "GET /static/@{stamp}/{name:path}",
    "GET /api/v1/health",
    "POST /api/v1/score",
    "POST /api/v1/hand",
    "POST /api/v1/read",
    "POST /api/v1/score/photo",
}
OF_ITS_OWN_DRAFT = {
    "GET /api/v1/drafts/{draft_id}",
    "POST /api/v1/drafts/{draft_id}/answers",
    "GET /api/v1/drafts/{draft_id}/{number}/picture.jpg",
}
PHOTO = {"photo": saved(noise(), "JPEG")}
LAN = "http://192.0.2.1:8000"


@pytest.fixture
def reader():
    class EmptyTable:
        def read(self, photo):
            return Reading(photo.width, photo.height, ())

    return EmptyTable()


def stranger(client, origin="http://localhost", address="127.0.0.1"):
    return TestClient(client.app, origin, client=(address, 50000), follow_redirects=True)


def phone(client):
    return stranger(client, LAN, "192.0.2.7")


def answering(asker, **ids):
    """Those of all the server's routes that do not ask for the key."""
    asker.app.state.services.events.close()  # so that a stream which is wrongly let in ends
    asker.app.openapi = dict  # the real document takes a second
    routes = [(way, route.path) for route in iter_route_contexts(asker.app.routes) for way in route.methods]
    assert {("GET", "/ui/connect"), ("GET", "/api/v1/events"), ("GET", "/")} <= {*routes}
    return {
        f"{method} {path}"
        for method, path in routes
        if asker.request(method, re.sub(r"{(\w+).*?}", lambda name: ids.get(name[1], "0"), path)).status_code
        != 401
    }


def test_no_route_that_touches_stored_data_answers_without_the_key(client):
    game, anyone = Play(client), stranger(client)
    draft = ok(anyone.post("/api/v1/score/photo", files=PHOTO))["draft_id"]
    ids = {"id": game.id, "hand_id": game.save(CARDS)["hands"][0]["id"], "draft_id": draft}
    assert answering(anyone, **ids) == STORE_NO_GAME | OF_ITS_OWN_DRAFT
    assert answering(phone(client), **ids) == set()
    game.save({**CARDS, "draft_id": draft})
    assert answering(anyone, **ids) == STORE_NO_GAME


def test_require_key_closes_every_route(new_client, data):
    with new_client(data, Access(everyone_needs_key=True)) as client:
        draft = ok(client.post("/api/v1/score/photo", files=PHOTO))["draft_id"]
        assert answering(stranger(client), draft_id=draft) == set()


@pytest.mark.parametrize("in_a_game", [False, True])
def test_the_page_s_drafts_need_the_key(client, in_a_game):
    fields = {"game": Play(client).id} if in_a_game else {}
    draft = ok(client.post("/ui/drafts", files=PHOTO, data=fields))["draft_id"]
    refused(stranger(client).get(f"/api/v1/drafts/{draft}"), 401, "key_needed")


def test_a_keyless_draft_outlasts_a_restart_and_one_that_is_gone_says_so(new_client, data):
    with new_client(data) as client:
        verdict = ok(stranger(client).post("/api/v1/score/photo", files=PHOTO))
    with new_client(data) as client:
        assert stranger(client).get(verdict["annotated"][0]).status_code == 200
        refused(stranger(client).get("/api/v1/drafts/0"), 404, "unknown_draft")


@pytest.mark.parametrize("path", ["/", "/docs"])
@pytest.mark.parametrize("device", [stranger, phone])
def test_a_page_leaves_no_key_in_the_address_or_the_cookie(client, path, device):
    browser, key = device(client), client.app.state.key.text
    page = browser.get(path, params={"key": key})
    assert (page.status_code, page.url.path) == (200, path)
    assert key not in f"{page.url} {dict(browser.cookies)}"
    ok(browser.get("/api/v1/games"))


def test_a_scanner_hands_its_address_to_one_browser(client):
    scanner, safari = phone(client), phone(client)
    address = scanner.get("/", params={"key": client.app.state.key.text}).url
    refused(phone(client).get(address.copy_with(path="/api/v1/games")), 401, "key_needed")
    assert safari.get(address).url == f"{LAN}/"
    ok(safari.get("/api/v1/games"))
    refused(phone(client).get(address), 401, "key_needed")


@pytest.mark.parametrize("reset", [False, True])
def test_the_address_lets_nobody_in_after_ten_minutes_or_a_reset(client, monkeypatch, reset):
    address = phone(client).get("/", params={"key": client.app.state.key.text}).url
    if reset:
        ok(client.post("/ui/connect/reset"))
    else:
        later = time.time() + 600
        monkeypatch.setattr(keys.time, "time", lambda: later)
    refused(phone(client).get(address), 401, "key_needed")


def test_two_servers_on_one_host_keep_their_own_cookies(client, new_client, tmp_path):
    with new_client(tmp_path / "other") as other:
        first, second = stranger(client), stranger(other, "http://localhost:8001")
        first.get("/", params={"key": client.app.state.key.text})
        second.cookies = first.cookies
        refused(second.get("/api/v1/games"), 401, "key_needed")
        second.get("/", params={"key": other.app.state.key.text})
        first.cookies = second.cookies
        ok(first.get("/api/v1/games"))
