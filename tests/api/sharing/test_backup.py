"""Backing up, restoring, and refusing what is no sound backup."""

import io
import json
import random
import shutil
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from folders import VERSION_1, no_space, on_disk, run_sql
from playing import Play, knock, ok, refused
from records import carry_in, head_to_head, mend, merge, settle, won
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.log.database import FILE_NAME
from ginsight.api.sharing import archive
from ginsight.api.sharing.backup import Backup, Backups


@pytest.fixture
def data(tmp_path):
    """It holds a hand with its photo, corrections and a Hollywood game in play."""
    return Path(shutil.copytree(VERSION_1, tmp_path / "data"))


@pytest.fixture
def other(new_client, tmp_path):
    """Another laptop, with nothing on it."""
    with new_client(tmp_path / "other") as laptop:
        yield laptop


@pytest.fixture
def backup(client):
    game = won(client, ("Anne", "Bo"), stake="0.05")
    mend(game, rules={"gin_bonus": 30, "oklahoma": False})
    rematch = ok(client.post(f"{game.ui}/rematch"))["id"]
    ok(client.post(f"/ui/games/{rematch}/mending", json={"rules": {"oklahoma": True}}))
    ok(client.put(f"/ui/games/{rematch}/upcard", json={"upcard": "7S"}))
    merge(client, "Anne", "Ann")
    settle(client, head_to_head(client)["debt"])
    carry_in(client, games=[3, 4], debt={"debtor": 0, "amount": "1.25"})
    return zipped(client)


def zipped(client):
    return client.get("/ui/backup").raise_for_status().content


def restore(client, content):
    return client.post("/ui/restore", files={"file": ("backup.zip", content)})


def everything(client):
    """All that a player can open."""
    seen = [
        client.get(path).json()
        for path in ("/ui/players", "/ui/standings", "/ui/record?player=Ann&opponent=Bo")
    ]
    for game in ok(client.get("/api/v1/games"))["games"]:
        sheet = ok(client.get(f"/api/v1/games/{game['id']}"))
        seen += [sheet, ok(client.get(f"/ui/games/{game['id']}/history"))]
        for draft_id in filter(None, (hand["draft_id"] for hand in sheet["hands"])):
            seen.append(ok(client.get(f"/api/v1/drafts/{draft_id}")))
    return [*seen, photos(client)]


def photos(client):
    folder = client.app.state.services.store.database.folder
    return {path.name: path.read_bytes() for path in folder.glob("photos/*")}


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as made:
        for name, file in files.items():
            made.writestr(name, file)
    return content.getvalue()


def test_a_restore_reproduces_every_sheet_history_photo_and_record(client, other, backup, tmp_path):
    report = ok(restore(other, backup))
    assert report["summary"] == ["Added 4 games, 1 photo, 1 merged name, 1 opening balance and 1 payment."]
    assert everything(other) == everything(client)
    assert len(photos(other)) == 1
    before = on_disk(tmp_path / "other")
    assert ok(restore(other, backup))["summary"] == [
        "Nothing was added.",
        "4 games needed nothing from the backup.",
    ]
    assert on_disk(tmp_path / "other") == before


def test_the_commands_do_the_same_while_the_server_runs(client, other, backup, data, tmp_path):
    def run(command, file, folder):
        return CliRunner().invoke(app, [command, str(tmp_path / file), "--data", str(folder)])

    assert "4 games and 1 photo" in run("backup", "b.zip", data).stdout
    assert "Added 4 games" in run("restore", "b.zip", tmp_path / "other").stdout
    assert everything(other) == everything(client)
    assert "never replaces" in run("backup", "b.zip", data).stderr
    assert "nothing to back up" in run("backup", "c.zip", tmp_path / "mistyped").stderr
    assert "Cannot read" in run("restore", "c.zip", data).stderr
    assert run("restore", f"data/{FILE_NAME}", tmp_path / "new").exit_code == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.zip", "data", "other"]


def test_games_go_on_and_are_deleted_while_a_backup_is_made(client, other, data):
    going, playing = won(client), Play(client)
    with closing(Store(data)) as store:
        pieces = Backup(store).pieces()
        content = next(pieces) + next(pieces)
        client.delete(going.url)
        playing.save(knock(0, 5))
        content += b"".join(pieces)
    ok(restore(other, content))
    assert everything(other) == everything(client)


def test_a_newer_copy_is_taken_only_if_it_just_adds_hands(client, other):
    games = grown, corrected, mended, diverged, behind = [Play(client) for _ in range(5)]
    first = [game.save(knock(0, 5))["hands"][0]["id"] for game in games]
    ok(restore(other, zipped(client)))
    for game in (grown, diverged):
        game.save(knock(1, 7))
    ok(corrected.edit(first[1], knock(0, 6)))
    mend(mended, stake="1")
    newer = zipped(client)
    for game in games:
        game.client = other
    diverged.save(knock(1, 8))
    ok(behind.edit(first[4], knock(0, 9)))

    report = ok(restore(other, newer))
    assert (report["extended"], sorted(report["kept"])) == (
        [grown.id],
        sorted([corrected.id, mended.id, diverged.id]),
    )
    assert [game.totals for game in games] == [[5, 7], [5, 0], [5, 0], [5, 8], [9, 0]]
    assert diverged.id in " ".join(report["summary"])


def test_what_was_taken_back_since_stays_taken_back(client, backup):
    client.delete(f"/ui/record/payments/{head_to_head(client)['payments'][0]['id']}")
    carry_in(client)
    merge(client, "Anne", None)
    before = everything(client)
    assert (
        "Ann and Bo keep the opening balance that they have here." in ok(restore(client, backup))["summary"]
    )
    assert everything(client) == before


def test_a_lost_photo_and_a_deleted_game_come_back(client, backup, data):
    before = everything(client)
    shutil.rmtree(data / "photos")
    zipped(client)
    assert "files are gone" in ok(client.get("/ui/backup/last"))["warnings"][0]
    assert ok(restore(client, backup))["summary"][0] == "Added 1 photo."
    for game in ok(client.get("/api/v1/games"))["games"]:
        client.delete(f"/api/v1/games/{game['id']}")
    ok(restore(client, backup))
    assert everything(client) == before


def test_a_damaged_game_is_named_and_the_others_are_backed_up(client, other, data):
    spoilt = won(client).id
    run_sql(data, "UPDATE changes SET hand = '{' WHERE game = ?", spoilt)
    assert len(ok(restore(other, zipped(client)))["added"]) == 2
    assert spoilt in ok(client.get("/ui/backup/last"))["warnings"][0]


def test_rematches_that_lead_in_a_circle_are_not_all_linked(client, other):
    ids = [won(client).id for _ in range(2)]
    files = members(zipped(client))
    for game_id, rematch in zip(ids, ids[::-1], strict=True):
        files[archive.beside_file(game_id)] = json.dumps({"upcard": None, "rematch": rematch, "drafts": []})
    ok(restore(other, zip_of(files)))
    assert sum(ok(other.get(f"/api/v1/games/{game_id}"))["rematch"] is None for game_id in ids) == 1


def test_a_backup_that_a_mac_unpacked_and_zipped_again(client, other, backup):
    files = {f"backup/{name}": file for name, file in members(backup).items()}
    ok(
        restore(
            other,
            zip_of({"backup/": b"", **files, "__MACOSX/backup/._record.json": b"x", "backup/.DS_Store": b""}),
        )
    )
    assert everything(other) == everything(client)


def without(files, ending):
    return {name: file for name, file in files.items() if not name.endswith(ending)}


def with_photo(files, content):
    return {name: content if name.endswith(".jpg") else file for name, file in files.items()}


def newer(files):
    contents = json.loads(files[archive.CONTENTS]) | {"version": 99, "more": 1}
    return zip_of({**files, archive.CONTENTS: json.dumps(contents)})


REFUSED = {
    "not a zip": lambda files: b"Dear diary",
    "cut short": lambda files: zip_of(files)[:-40],
    "not a Ginsight backup": lambda files: zip_of({"holiday.jpg": b"sun"}),
    "newer Ginsight": newer,
    "jpg is missing": lambda files: zip_of(without(files, ".jpg")),
    "is not a photo": lambda files: zip_of(with_photo(files, b"<script>")),
    "damaged at photos/": lambda files: zip_of(files, zipfile.ZIP_STORED).replace(b"JFIF", b"JFIG"),
    "damaged at record.json": lambda files: zip_of({**files, archive.NOTES: b'{"openings": 3}'}),
    "far more values": lambda files: zip_of({**files, archive.NOTES: json.dumps({"merges": [[0] * 60_000]})}),
    "no part of a backup": lambda files: zip_of({**files, "key.txt": b"mine"}),
    "packed in a way": lambda files: zip_of(files, zipfile.ZIP_BZIP2),
    "far more than": lambda files: zip_of(with_photo(files, archive.JPEG_START + bytes(20_000_000))),
    "larger than 16 MB": lambda files: zip_of(
        {**files, archive.NOTES: bytes(17 * 2**20)}, zipfile.ZIP_STORED
    ),
}


def test_each_refusal_names_its_cause_and_changes_nothing(other, backup, tmp_path):
    files, before = members(backup), on_disk(tmp_path)
    for cause, spoil in REFUSED.items():
        answer = restore(other, spoil(files))
        assert answer.status_code in (413, 422) and cause in answer.json()["error"]["message"], answer.text
    for path in ("../escaped", "photos/../../escaped", f"{tmp_path}/escaped", "..\\escaped", "C:escaped"):
        assert "outside its own folder" in refused(
            restore(other, zip_of({**files, path: b"x"})), 422, "bad_backup"
        )
    assert on_disk(tmp_path) == before


def test_a_file_that_lies_about_its_size_is_not_unpacked_far(other, backup, monkeypatch):
    class Counting:
        def __init__(self, *options, usual=zlib.decompressobj):
            self.usual = usual(*options)

        def __getattr__(self, name):
            return getattr(self.usual, name)

        def decompress(self, *given):
            unpacked.append(self.usual.decompress(*given))
            return unpacked[-1]

        def flush(self):
            unpacked.append(self.usual.flush())
            return unpacked[-1]

    bomb, unpacked = zip_of({**members(backup), archive.NOTES: bytes(50_000_000)}), []
    liar = bomb.replace((50_000_000).to_bytes(4, "little"), (500).to_bytes(4, "little"))
    monkeypatch.setattr(zlib, "decompressobj", Counting)
    assert f"damaged at {archive.NOTES}" in refused(restore(other, liar), 422, "bad_backup")
    assert 500 <= sum(map(len, unpacked)) < 1_000_000


def test_a_zip_that_lists_endless_files_is_refused(other, monkeypatch):
    monkeypatch.setattr(archive, "MAX_LISTING_BYTES", 10_000)
    assert "more files" in refused(
        restore(other, zip_of(dict.fromkeys(map(str, range(300)), b""))), 413, "too_large"
    )


def test_a_disk_that_fills_half_way_leaves_nothing_behind(other, backup, tmp_path, monkeypatch):
    before = on_disk(tmp_path / "other")
    monkeypatch.setattr(other.app.state.services.store.games, "set_rematch_if_none", no_space)
    refused(restore(other, backup), 507, "data_full")
    assert on_disk(tmp_path / "other") == before


def test_a_game_that_packs_like_a_zip_bomb_still_restores():
    files = [(archive.CONTENTS, b" " * 5_000_000)]
    content = b"".join(archive.zip_files(iter(files), datetime(2026, 1, 1)))
    assert archive.Archive(io.BytesIO(content)).read(archive.CONTENTS) == files[0][1]


ODD_VALUES = [None, True, -1, 0, 1, 10**30, 1e308, "", "x", "../..", "JK", "0" * 12, [], [[]], {}, {"a": 1}]


def spoil_a_value(document, rng):
    """Replace, drop or repeat one value at any depth."""
    while True:
        key = rng.choice(list(document) if isinstance(document, dict) else range(len(document)))
        if not (isinstance(document[key], dict | list) and document[key] and rng.random() < 0.85):
            break
        document = document[key]
    if rng.random() < 0.7:
        document[key] = rng.choice(ODD_VALUES)
    elif isinstance(document, list) and rng.random() < 0.5:
        document.append(document[key])
    else:
        del document[key]


def spoilt(backup, rng):
    if rng.random() < 0.3:
        content = bytearray(backup)
        for _ in range(rng.randint(1, 3)):
            # The zip's listing, at its end, is where a wrong byte does most harm.
            content[-rng.randint(1, rng.choice([900, len(content)]))] = rng.randrange(256)
        return bytes(content)
    files = members(backup)
    documents = [name for name in files if name.endswith(".json")]
    (name,) = rng.choices(documents, [len(files[name]) ** 0.5 for name in documents])
    spoil_a_value(document := json.loads(files[name]), rng)
    return zip_of({**files, name: json.dumps(document)})


@pytest.mark.parametrize("rounds", [60, pytest.param(600, marks=pytest.mark.check)])
def test_a_spoilt_backup_is_refused_whole_or_restores_games_that_open(other, backup, tmp_path, rounds):
    rng, store, restored = random.Random(rounds), other.app.state.services.store, 0
    for _ in range(rounds):
        before = on_disk(tmp_path / "other")
        try:
            report = Backups(store).restore(io.BytesIO(spoilt(backup, rng)))
        except Refusal as refusal:
            assert refusal.code in ("bad_backup", "too_large")
            assert on_disk(tmp_path / "other") == before
            continue
        restored += 1
        everything(other)
        for game_id in report.added:
            other.get(f"/api/v1/games/{game_id}/export.csv").raise_for_status()
            other.delete(f"/api/v1/games/{game_id}").raise_for_status()
    assert 0 < restored < rounds / 2
