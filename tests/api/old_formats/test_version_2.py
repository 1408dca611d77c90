"""What the release that brought the record wrote. Never write these files again: every later one must open them."""

import shutil
from pathlib import Path

import pytest
from playing import ok
from records import head_to_head

TESTS = Path(__file__).parents[1]
FOLDER = TESTS / "log" / "version-2"
FINAL = [20 + 45 + 30 + 5 * 20, 0]
"""Of an endless game: a knock with a missed layoff and a bonus, gin with two extra boxes, and an undercut."""


def assert_the_record_is_whole(client):
    record = head_to_head(client, "Zoe")
    assert (record["players"], record["games"]) == (["Zoë", "Bo"], [12 + 2, 9])
    assert record["points"] == [4000 + 252 + FINAL[0], 3500 + 37]
    assert (record["debt"], [payment["amount"] for payment in record["payments"]]) == (None, ["7.25"])
    sheets = [
        ok(client.get(f"/api/v1/games/{game['id']}")) for game in ok(client.get("/api/v1/games"))["games"]
    ]
    (draft_id,) = [hand["draft_id"] for sheet in sheets for hand in sheet["hands"] if hand["draft_id"]]
    assert client.get(f"/api/v1/drafts/{draft_id}/0/picture.jpg").content.startswith(b"\xff\xd8")


class TestTheFolder:
    @pytest.fixture
    def data(self, tmp_path):
        return Path(shutil.copytree(FOLDER, tmp_path / "data"))

    def test_it_opens_with_its_record_and_its_unsaved_hand(self, client):
        assert_the_record_is_whole(client)
        (game,) = ok(client.get("/ui/home"))["in_play"]
        assert len(ok(client.get(f"/ui/games/{game['id']}/unsaved"))["hands"]) == 1


def test_the_backup_restores(client):
    content = (TESTS / "sharing" / "backup-version-1.zip").read_bytes()
    assert len(ok(client.post("/ui/restore", files={"file": content}))["added"]) == 3
    assert_the_record_is_whole(client)


def test_the_export_imports_whole(client):
    content = (TESTS / "sharing" / "version-2.json").read_bytes()
    sheet = ok(client.post("/api/v1/games/import", files={"file": content}))
    assert (sheet["columns"][0]["final"], sheet["winnings"]["amount"]) == (FINAL, "9.75")
