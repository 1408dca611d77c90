"""The worker's Python, given a stand-in for the browser's storage. tests/site has the real thing."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from paths import ROOT

from ginsight.api.phone import engine
from ginsight.api.phone.services import MOST_TRIES, HeldEvents, PhoneServices

VERSION_2 = ROOT / "tests/api/log/version-2"
HAND = {"knocked_by": 0, "knocker_count": 1, "defender_count": 21}


class Folder:
    """`storage` is what tabs share. `before_commit` can refuse a write, or let another tab in first."""

    def __init__(self, path, storage):
        path.mkdir()
        self.path, self._file, self._storage, self._known = (
            str(path),
            path / "ginsight.sqlite3",
            storage,
            None,
        )
        self.before_commit = None

    async def refresh(self):
        if self._known == self._storage.content:
            return "same"
        self._file.unlink(missing_ok=True)
        if self._storage.content:
            self._file.write_bytes(self._storage.content)
        self._known = self._storage.content
        return "changed"

    async def rehearse(self):
        return await self.before_commit() if self.before_commit else "stored"

    async def commit(self, deleting):
        content = self._file.read_bytes()
        if content == self._known:
            return "stored"
        known, self._known = self._known, None
        if self.before_commit and not deleting and (outcome := await self.before_commit()):
            return outcome
        if known != self._storage.content:
            return "overtaken"
        self._known = self._storage.content = content
        return "stored"


class Tab:
    async def open(self, path, storage, before_commit=None):
        self.folder, self.told = Folder(path, storage), []
        self.folder.before_commit = before_commit
        self.engine = await engine.start(self.folder, self.told.append)
        return self

    async def ask(self, method, path, body=None):
        unread, got = [json.dumps(body).encode()] if body else [], {"body": b""}
        exchange = SimpleNamespace(
            method=method,
            path=f"/api/v1{path}",
            query="",
            headers=json.dumps([["content-type", "application/json"]]),
            abandoned=False,
            read=lambda: SimpleNamespace(to_bytes=lambda: unread.pop() if unread else b""),
            begin=lambda status, headers: got.update(status=status),
            write=lambda part: got.update(body=got["body"] + part),
        )
        assert await self.engine.answer(exchange)
        return got["status"], json.loads(got["body"] or "null")

    async def start_game(self):
        return (await self.ask("POST", "/games", {"players": ["Ann", "Bo"]}))[1]["id"]

    async def save(self, game, request_id, **changes):
        return await self.ask("POST", f"/games/{game}/hands", {"request_id": request_id, **HAND, **changes})

    async def points(self, game):
        return [hand["points"] for hand in (await self.ask("GET", f"/games/{game}"))[1]["hands"]]


@pytest.fixture
def storage():
    return SimpleNamespace(content=b"")


@pytest.fixture
def new_tab(tmp_path, storage, monkeypatch):
    # It would change Starlette for every later test.
    monkeypatch.setattr(engine, "keep_uploads_in_memory", lambda: None)
    return lambda name, **more: Tab().open(tmp_path / name, storage, **more)


def test_a_save_is_stored_by_the_time_it_is_answered(new_tab):
    async def play():
        tab = await new_tab("first")
        game = await tab.start_game()
        await tab.save(game, "a")
        assert await (await new_tab("after a kill")).points(game) == [20]
        assert game in tab.told[-1]

    asyncio.run(play())


@pytest.mark.parametrize(
    ("outcome", "status", "words"), [("full", 507, "no room"), ("refused", 500, "storage")]
)
def test_a_save_that_cannot_be_stored_is_refused_and_leaves_no_trace(new_tab, outcome, status, words):
    async def fail():
        return outcome

    async def play():
        tab = await new_tab("only")
        game = await tab.start_game()
        tab.folder.before_commit = fail
        tab.told.clear()
        got, body = await tab.save(game, "a")
        assert got == status and words in body["error"]["message"]
        assert await tab.points(game) == [] and tab.told == []
        tab.folder.before_commit = None
        await tab.save(game, "a")
        assert await tab.points(game) == [20]

    asyncio.run(play())


def test_a_full_storage_still_shows_its_games_and_lets_one_be_deleted(new_tab, storage):
    async def full():
        return "full"

    async def play():
        storage.content = (VERSION_2 / "ginsight.sqlite3").read_bytes()
        tab = await new_tab("only", before_commit=full)
        status, listed = await tab.ask("GET", "/games")
        assert status == 200
        game = listed["games"][0]["id"]
        assert (await tab.ask("POST", "/games", {"players": ["Ann", "Bo"]}))[0] == 507
        assert (await tab.ask("DELETE", f"/games/{game}"))[0] < 300
        assert (await (await new_tab("later")).ask("GET", f"/games/{game}"))[0] == 404

    asyncio.run(play())


def test_a_countdown_whose_save_cannot_be_stored_makes_the_page_look_again(tmp_path, storage):
    async def full():
        return "full"

    async def play():
        folder = Folder(tmp_path / "only", storage)
        services = await PhoneServices.open(folder, HeldEvents(lambda _: None))
        stream, calls = services.events.stream(seconds=30), services.calls
        await anext(stream)
        folder.before_commit = full
        services.run_later(0, calls.save_due)  # the new folder itself is still to be stored
        assert b"hello" in await anext(stream)
        assert services.calls is not calls, "no countdown may outlast it"

    asyncio.run(play())


def test_a_tab_that_is_overtaken_does_its_work_again(new_tab):
    async def play():
        first, second = await new_tab("first"), await new_tab("second")
        game = await first.start_game()

        async def overtake():
            first.folder.before_commit = None
            await second.save(game, "b", defender_count=6)

        first.folder.before_commit = overtake
        await first.save(game, "a")
        assert await first.points(game) == await second.points(game) == [5, 20]

    asyncio.run(play())


def test_a_tab_that_is_always_overtaken_says_so(new_tab):
    tries = []

    async def overtake():
        tries.append(1)
        return "overtaken"

    async def play():
        tab = await new_tab("only")
        game = await tab.start_game()
        tab.folder.before_commit = overtake
        status, body = await tab.save(game, "a")
        assert (status, body["error"]["code"], len(tries)) == (503, "data_busy", MOST_TRIES)

    asyncio.run(play())


def test_a_tab_whose_storage_is_cleared_starts_afresh(new_tab, storage):
    async def play():
        tab = await new_tab("only")
        game = await tab.start_game()
        storage.content = b""
        assert (await tab.ask("GET", f"/games/{game}"))[0] == 404
        assert await tab.points(await tab.start_game()) == []

    asyncio.run(play())


def test_damaged_games_are_left_alone_and_explained_without_flags(new_tab, storage):
    storage.content = b"not a database" * 100
    message = asyncio.run(new_tab("only")).engine
    assert "damaged" in message and "--data" not in message
    assert storage.content == b"not a database" * 100
