"""Old, new and broken data folders."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from folders import VERSION_1, no_space, on_disk, run_sql
from laptops import Laptop, shown
from playing import CARDS, Play, ok, refused

from ginsight.api import Scorebook
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.entry import CardsJson
from ginsight.api.log import migrations
from ginsight.api.log.database import FILE_NAME
from ginsight.api.referee import Case
from ginsight.api.server.app import create_app
from ginsight.scoring import Rules


@pytest.fixture
def data(tmp_path):
    return Path(shutil.copytree(VERSION_1, tmp_path / "Zoë's games #1"))


def assert_refused_and_untouched(folder, code):
    before = on_disk(folder)
    with pytest.raises(Refusal) as refusal:
        create_app(folder)
    assert refusal.value.code == code
    assert str(folder) in refusal.value.message
    assert on_disk(folder) == before


def test_version_1_opens_and_can_be_played_on(client):
    listed = {game["players"][0]: game for game in ok(client.get("/api/v1/games"))["games"]}
    finished = ok(client.get(f"/api/v1/games/{listed['Zoë']['id']}"))
    assert [hand["kind"] for hand in finished["hands"]] == ["knock", "dead", "override", "gin"]
    assert finished["columns"][0]["final"] == [7 + 95 + 100 + 2 * 25, 12 + 25]
    assert len(finished["deleted_hands"]) == 1

    photographed = ok(client.get(f"/ui/games/{finished['id']}/hands/{finished['hands'][0]['id']}"))
    assert photographed["corrections"] == ["6♦ changed to 6♥"]
    verdict = ok(client.get(f"/api/v1/drafts/{photographed['draft_id']}"))
    assert verdict["breakdown"]["points"] == photographed["breakdown"]["points"] == 7
    assert client.get(verdict["annotated"][0]).content.startswith(b"\xff\xd8")

    hand = {"request_id": "later", **CARDS}
    hollywood = ok(client.post(f"/api/v1/games/{listed['Ann']['id']}/hands", json=hand))
    assert [column["totals"] for column in hollywood["columns"]] == [[80 + 7, 62], [62 + 7, 50], [37 + 7, 20]]


@pytest.mark.parametrize("spoilt", ["'{'", "CAST(x'7bff' AS TEXT)"])
def test_one_damaged_game_does_not_stop_the_migration_or_the_record(data, spoilt):
    run_sql(
        data,
        f"UPDATE changes SET hand = {spoilt} WHERE game IN (SELECT id FROM games WHERE players LIKE '%Ann%')",
    )
    with Scorebook(data) as book:
        assert book.record("zoë", "bo").points == [7 + 95 + 100 + 2 * 25, 12 + 25]
        assert [game.damaged for game in sorted(book.games(), key=lambda game: game.players)] == [True, False]
        assert (book.record("Ann", "Bo").owed, book.record("Ann", "Bo").questions[0].code) == (
            None,
            "game_damaged",
        )


def test_a_migration_keeps_the_games_and_runs_once(data, monkeypatch):
    monkeypatch.setattr(
        migrations, "MIGRATIONS", (*migrations.MIGRATIONS, ("ALTER TABLE games ADD COLUMN place TEXT",))
    )
    for _ in range(2):
        Store(data).close()
    assert run_sql(data, "SELECT count(*), max(place) FROM games") == [(2, None)]
    assert run_sql(data, "PRAGMA user_version") == [(len(migrations.MIGRATIONS),)]


def test_a_migration_that_fails_half_way_changes_nothing(data, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, ("DROP TABLE facts", "NONSENSE")))
    before = on_disk(data)
    with pytest.raises(sqlite3.OperationalError):
        Store(data)
    assert on_disk(data) == before


def test_a_newer_version(data):
    run_sql(data, f"PRAGMA user_version = {len(migrations.MIGRATIONS) + 1}")
    assert_refused_and_untouched(data, "data_too_new")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: b"Dear diary, " * 100,
        lambda db: db[: len(db) // 2],
        lambda db: db[:8192] + b"\xff" * (len(db) - 8192),
    ],
    ids=["no database", "cut short", "overwritten"],
)
def test_a_corrupt_database(data, spoil):
    (data / FILE_NAME).write_bytes(spoil((data / FILE_NAME).read_bytes()))
    assert_refused_and_untouched(data, "data_damaged")


def test_another_program_s_database(tmp_path):
    run_sql(tmp_path, "CREATE TABLE recipes (name)")
    assert_refused_and_untouched(tmp_path, "data_damaged")


def test_a_file_in_place_of_the_folder(data):
    with pytest.raises(Refusal, match="a file, not a folder"):
        Store(data / FILE_NAME)


@contextmanager
def ordinary_user():
    """Root may write anywhere, so as root the test gives up its rights for a moment."""
    if os.getuid() != 0:
        yield
        return
    nobody = 65534
    os.setresuid(nobody, nobody, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no read-only folders")
def test_a_read_only_folder_can_be_read_but_not_served():
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        shutil.copyfile(VERSION_1 / FILE_NAME, folder / FILE_NAME)
        (folder / FILE_NAME).chmod(0o444)
        folder.chmod(0o555)
        with ordinary_user():
            assert_refused_and_untouched(folder, "data_read_only")
            assert_refused_and_untouched(folder / "new", "data_read_only")
            with closing(Store(folder)) as store:
                games, _ = store.games.page(5)
                with pytest.raises(Refusal, match="may not write"):
                    store.games.remove(games[0].id)
    assert len(games) == 2


def test_a_full_disk_refuses_the_hand_and_takes_it_once_there_is_room(client):
    game = Play(client, target=10_000)
    with client.app.state.services.store.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the pages that it has
    answers = [game.post(CARDS, request_id=str(number)) for number in range(10)]
    assert "full" in refused(answers[-1], 507, "data_full")
    saved = sum(answer.status_code == 200 for answer in answers)
    assert game.totals == [7 * saved, 0]

    with client.app.state.services.store.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1000")
    ok(game.post(CARDS, request_id="9"))
    assert game.totals == [7 * (saved + 1), 0]


def test_a_photo_that_does_not_fit_leaves_no_file(data, monkeypatch):
    before = on_disk(data / "photos")
    monkeypatch.setattr(os, "fsync", no_space)
    with closing(Store(data)) as store, pytest.raises(Refusal, match="is full"):
        store.drafts.create([b"table"], CardsJson(), Case((), Rules()))
    assert on_disk(data / "photos") == before


def test_a_draft_of_version_1_that_was_never_saved_can_be_corrected_undone_and_saved(data):
    """The fixture's one draft, as it lay before its hand was saved."""
    run_sql(data, "UPDATE drafts SET game = NULL, touched_at = strftime('%Y-%m-%dT%H:%M:%fZ')")
    (draft_id, record), *_ = run_sql(data, "SELECT id, record FROM drafts")
    with closing(Laptop(data)) as laptop:
        draft = laptop.do.drafts.get(draft_id)
        assert (draft.state.stage, draft.state.can_undo, draft.verdict.breakdown.points) == (
            "open",
            False,
            7,
        )
        assert run_sql(data, "SELECT record FROM drafts") == [(record,)]
        changed = laptop.change_card(laptop.correct(draft, knocked_by=1), "8D", "6D")
        assert shown(changed) == (1, 5)
        assert laptop.save_draft(laptop.undo(changed)).columns[0].totals == [0, 7]
