"""What a program needs in order to keep score, beyond what the page's own tests cover."""

import asyncio
import threading

import httpx
import pytest
from fastapi.testclient import TestClient
from picture_files import noise, saved
from playing import Play, knock, ok, refused
from readings import DEFENDER, table
from starlette.formparsers import MultiPartParser

from ginsight.api.folder import Store
from ginsight.api.routes.app import ROUTERS, create_api
from ginsight.api.routes.bodies import keep_uploads_in_memory
from ginsight.api.routes.services import Services
from ginsight.api.server.access import Access

APP = "http://localhost:5173"


class Unsure:
    def read(self, photo):
        return table(far=DEFENDER.replace("8D", "8D?8H"))


@pytest.fixture
def reader():
    return Unsure()


def photo(side=320):
    return {"photo": saved(noise((side, side)), "PNG")}


def test_a_question_is_answered_once_however_often_its_choice_is_sent(client):
    verdict = ok(client.post("/api/v1/score/photo", files=photo(), data={"knocker": "near"}))
    draft = f"/api/v1/drafts/{verdict['draft_id']}"
    as_read, other = verdict["questions"][0]["choices"][:2]
    answered = ok(client.post(f"{draft}/answers", json={"choice": other["id"]}))
    assert (answered["status"], answered["breakdown"]["points"]) == ("scored", other["points"])
    assert other["points"] != as_read["points"]
    assert ok(client.post(f"{draft}/answers", json={"choice": other["id"]})) == answered
    refused(client.post(f"{draft}/answers", json={"choice": as_read["id"]}), 409, "stale_choice")
    assert ok(client.get(draft))["entry"] == other["entry"]


def test_striking_out_and_restoring_need_no_body(client):
    game = Play(client)
    hand = f"{game.url}/hands/{game.save(knock(0, 5))['hands'][0]['id']}"
    struck = ok(client.delete(hand))
    assert (struck["hands"], len(struck["deleted_hands"]), struck["revision"]) == ([], 1, 2)
    assert ok(client.delete(hand)) == struck
    assert ok(client.post(f"{hand}/restore"))["columns"][0]["totals"] == [5, 0]
    refused(client.request("DELETE", hand, json={"revision": 2}), 409, "stale_revision")


def test_the_stream_of_changes_can_be_told_when_to_end(client):
    answer = client.get("/api/v1/events", params={"seconds": 0})
    assert answer.headers["content-type"].startswith("text/event-stream")
    assert answer.text.count("event:") == 1 and "event: hello" in answer.text


def test_every_handler_is_a_coroutine_since_fastapi_runs_any_other_on_a_thread():
    def calls(dependant):
        yield dependant.call
        for inner in dependant.dependencies:
            yield from calls(inner)

    handlers = [call for router in ROUTERS for route in router.routes for call in calls(route.dependant)]
    assert handlers
    assert [call.__name__ for call in handlers if not asyncio.iscoroutinefunction(call)] == []


def test_a_photo_is_scored_and_saved_where_no_thread_can_start(data, reader, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)  # to put it back
    keep_uploads_in_memory()
    services = Services(Store(data), lambda: reader)

    async def play():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(create_api(services)), base_url="http://x"
        ) as http:
            game = ok(await http.post("/api/v1/games", json={"players": ["Ann", "Bo"]}))["id"]
            # Over a megabyte, from which an upload would usually wait in a file.
            verdict = ok(await http.post("/api/v1/score/photo", files=photo(1200), data={"knocker": "near"}))
            assert (await http.get(verdict["annotated"][0])).content.startswith(b"\xff\xd8")
            hand = {"request_id": "1", "knocked_by": 0, "draft_id": verdict["draft_id"], **verdict["entry"]}
            return ok(await http.post(f"/api/v1/games/{game}/hands", json=hand))

    assert asyncio.run(play())["columns"][0]["totals"] == [7, 0]
    services.close()


@pytest.fixture
def inviting(new_client, data):
    with new_client(data, Access(apps=(APP,))) as laptop:
        yield laptop


def test_an_allowed_origin_may_call_the_public_routes_and_no_other(inviting):
    headers = {"Origin": APP, "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "empty"}
    answer = inviting.post("/api/v1/games", json={"players": ["Ann", "Bo"]}, headers=headers)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, APP)
    refused(inviting.get("/ui/connect", headers=headers), 403, "foreign_origin")
    stranger = inviting.get("/api/v1/games", headers={"Origin": "http://localhost:5174"})
    refused(stranger, 403, "foreign_origin")
    assert "access-control-allow-origin" not in stranger.headers


def test_an_allowed_origin_on_another_device_still_needs_the_key(inviting):
    phone = TestClient(inviting.app, "http://localhost", client=("192.0.2.7", 5), headers={"Origin": APP})
    asking = {
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    assert phone.options("/api/v1/games", headers=asking).is_success
    turned_away = phone.get("/api/v1/games")
    refused(turned_away, 401, "key_needed")
    assert turned_away.headers["access-control-allow-origin"] == APP
    ok(phone.get("/api/v1/games", headers={"Authorization": f"Bearer {inviting.app.state.key.text}"}))
