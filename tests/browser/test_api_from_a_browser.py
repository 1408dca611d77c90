"""The public routes as a programmer meets them: tried out in /docs, and called from a page of another origin."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from page_photos import photo
from paths import SAMPLE
from playwright.sync_api import expect
from servers import Server

from ginsight.api import Scorebook

pytestmark = pytest.mark.browser


class Docs:
    """Presses Try it out and Execute, filling in only the ids and files that nothing could offer."""

    def __init__(self, page, server):
        self.page, self.tried, self.ids = page, set(), {}
        page.goto(f"{server.url}/docs?key={server.key}")

    def run(self, route, file=None, body=None, media_type=None):
        method, path = route.split()
        block = self.page.locator(f'.opblock-{method.lower()}:has([data-path="{path}"])')
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Try it out").click()
        for name, value in self.ids.items():
            if f"{{{name}}}" in path:
                block.locator(f'tr[data-param-name="{name}"] input').fill(value)
        if media_type:
            block.get_by_label("Request content type").select_option(media_type)
        if file:
            block.locator("input[type=file]").first.set_input_files(file)
        if body:
            block.locator("textarea").fill(body)
        with self.page.expect_response(lambda answer: "/api/v1/" in answer.url) as waiting:
            block.get_by_role("button", name="Execute").click()
        answer = waiting.value
        assert answer.ok, f"{route}: {answer.text()}"
        expect(block.locator(".live-responses-table .response-col_status").last).to_have_text(
            str(answer.status)
        )
        block.locator(".opblock-summary-control").click()
        self.tried.add(route)
        return answer


@pytest.mark.check
def test_every_route_works_as_docs_offers_it(chromium, server, api, tmp_path):
    docs = Docs(chromium.new_page(), server)
    paths = api.client.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}

    docs.run("POST /api/v1/read", SAMPLE)
    (tmp_path / "hand.jpg").write_bytes(photo("knocker")["buffer"])
    checked = docs.run("POST /api/v1/hand", tmp_path / "hand.jpg", media_type="multipart/form-data")
    assert checked.json()["count"] == 3
    docs.page.reload()
    assert docs.run("POST /api/v1/hand").json()["count"] == 25
    assert docs.run("POST /api/v1/score/photo", SAMPLE).json()["breakdown"]["points"] == 7
    # Told that the knocker sits where no hand lies, the referee has a question to answer.
    asked = api.client.post(
        "/api/v1/score/photo", files={"photo": SAMPLE.read_bytes()}, data={"knocker": "left"}
    ).json()
    docs.ids |= {"draft_id": asked["draft_id"], "number": "0"}
    choice = asked["questions"][0]["choices"][0]["id"]
    docs.run("POST /api/v1/drafts/{draft_id}/answers", body=f'{{"choice": "{choice}"}}')

    docs.ids["id"] = docs.run("POST /api/v1/games").json()["id"]
    docs.ids["hand_id"] = docs.run("POST /api/v1/games/{id}/hands").json()["hands"][0]["id"]
    hand = "/api/v1/games/{id}/hands/{hand_id}"
    changes = (f"PUT {hand}", f"DELETE {hand}", f"POST {hand}/restore")
    assert [docs.run(route).json()["revision"] for route in changes] == [2, 3, 4]
    (tmp_path / "game.json").write_bytes(docs.run("GET /api/v1/games/{id}/export.json").body())
    docs.run("POST /api/v1/games/import", tmp_path / "game.json")

    # A hand saved on each of two copies gives the sheet a question.
    with Scorebook(tmp_path / "copy") as copy:
        copy.import_game((tmp_path / "game.json").read_bytes())
        copy.save(docs.ids["id"], dead=True)
        export = copy.export(docs.ids["id"])
    api.client.post(f"/api/v1/games/{docs.ids['id']}/hands", json={"request_id": "here", "dead": True})
    (question,) = api.client.post("/api/v1/games/import", files={"file": export}).json()["questions"]
    docs.run("POST /api/v1/answers", body=f'{{"choice": "{question["choices"][0]["id"]}"}}')

    game, docs.ids["id"] = docs.ids["id"], docs.run("POST /api/v1/payments").json()["id"]
    docs.run("DELETE /api/v1/payments/{id}")
    docs.ids["id"] = game
    for route in sorted(routes - docs.tried, key=lambda route: route.startswith("DELETE")):
        docs.run(route)
    docs.page.close()


def test_the_user_s_own_app_calls_in_only_when_its_origin_is_allowed(chromium, server, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><title>My app</title>")
    start = """([url, key]) => fetch(`${url}/api/v1/games`, {
        method: "POST", body: '{"players": ["Ann", "Bo"]}',
        headers: {"Content-Type": "application/json", Authorization: `Bearer ${key}`},
    }).then(answer => answer.json()).then(sheet => sheet.players, () => "refused")"""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as own:
        threading.Thread(target=own.serve_forever, daemon=True).start()
        origin = f"http://localhost:{own.server_port}"
        with Server(tmp_path / "data", "--allow-origin", origin) as inviting, chromium.new_page() as page:
            page.goto(origin)
            answers = [page.evaluate(start, [each.url, each.key]) for each in (inviting, server)]
        own.shutdown()
    assert answers == [["Ann", "Bo"], "refused"]


def test_the_api_docs_need_no_internet(new_phone):
    laptop = new_phone(laptop=True)
    laptop.page.goto(f"{laptop.origin}/docs")
    laptop.tap(laptop.page.get_by_text("Score typed cards"))
    laptop.sees("Try it out")
