import json
import os
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import version

import pytest
from drawn_tables import photographed, rows
from entries import DEFENDER, KNOCKER, LOOKS_LIKE_GIN
from PIL import Image
from typer.testing import CliRunner

from ginsight.api.cli import app

TYPED = ("score", "--knocker-cards", KNOCKER, "--defender-cards", DEFENDER)
MOVED = ("--knocker-cards", LOOKS_LIKE_GIN[0], "--defender-cards", LOOKS_LIKE_GIN[1])
HEAVY = {"numpy", "cv2", "onnxruntime", "fastapi", "PIL"}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def process(*arguments, after="", **environment):
    script = f"from ginsight.api.cli import main\ntry:\n    main()\nfinally:\n    {after or 'pass'}"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def printed_without_anything_heavy(*arguments):
    """On a legacy console, which has no suit signs."""
    listing = "import sys; print(*sys.modules, file=sys.stderr)"
    result = process(*arguments, after=listing, PYTHONIOENCODING="cp1252")
    loaded = set(result.stderr.decode().split())
    assert (result.returncode, "ginsight.scoring" in loaded, loaded & HEAVY) == (0, True, set())
    return result.stdout


@pytest.fixture(scope="module")
def drawn_table():
    hands = rows("5H 6H 7H/9C 9D 9S/QC QD QS/2C", 2) + rows("KC KD KH/JC JD JH/4H 3H AS 8D", -2)
    photo, reading = photographed(hands)
    return photo.jpeg(1600), reading


@pytest.fixture
def table(drawn_table, tmp_path, monkeypatch):
    """Saves a drawn table, and has the reader read it perfectly but for its first `unread` cards."""
    jpeg, reading = drawn_table

    def save(unread=0):
        class Reader:
            def read(self, photo):
                return replace(reading, cards=reading.cards[unread:])

        monkeypatch.setattr("ginsight.vision.Reader", Reader)
        path = tmp_path / "table.jpg"
        path.write_bytes(jpeg)
        return path

    return save


def test_a_breakdown_a_player_can_follow():
    result = run(*TYPED)
    assert result.exit_code == 0
    for line in ("Knock: the knocker scores 7", "Run A     5♥ 6♥ 7♥", "4♥ 3♥ on run A", "8 + 1 = 9"):
        assert line in result.stdout


@pytest.mark.parametrize(("rules", "status"), [("classic", 0), ('{"knock_limit": 1}', 1)])
def test_json_is_what_the_route_answers(client, rules, status):
    result = run(*TYPED, "--rules", rules, "--json")
    answer = client.post("/api/v1/score", json={"knocker": KNOCKER, "defender": DEFENDER, "rules": rules})
    assert (result.exit_code, json.loads(result.stdout)) == (status, answer.json())


def test_house_rules_from_a_file(tmp_path):
    (tmp_path / "ours.toml").write_text("oklahoma = true\r\nspade_doubles = true", encoding="utf-8-sig")
    assert "the knocker scores 14" in run(*TYPED, "--rules", tmp_path / "ours.toml", "--upcard", "7s").stdout


@pytest.mark.parametrize(
    "melds",
    [
        ["5H 6H 7H 8H / KC KD KS / QC QD QS"],
        ["5H 6H 7H 8H, KC KD KS, QC QD QS"],
        ["5H,6H,7H,8H", "KC KD KS|QC QD QS"],
    ],
)
def test_declared_melds(melds):
    flags = [word for each in melds for word in ("--knocker-melds", each)]
    assert "the knocker scores 5" in run("score", *MOVED, *flags).stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((*TYPED, "--rules", "hoyle"), "standard, modern, classic"),
        ((*TYPED, "--upcard", "1S"), "'1S' is not a card"),
        (("score", *MOVED), "Use --knocker-melds."),
        (("score", "missing.jpg"), "Cannot read missing.jpg"),
        (("score", __file__), "not a picture"),
    ],
)
def test_refusals_exit_with_1(arguments, said):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("score",),
        TYPED[:3],
        (*TYPED, "table.jpg"),
        (*TYPED, "--annotate", "out.jpg"),
        ("score", "a.jpg", "b.jpg", "c.jpg"),
        ("score", "a.jpg", "--knocker", "top"),
        ("score", "a.jpg", "--annotate", "out.pdf"),
        ("read",),
    ],
)
def test_wrong_usage_exits_with_2(arguments):
    assert run(*arguments).exit_code == 2


def test_version():
    assert run("--version").stdout == f"ginsight {version('ginsight')}\n"


def test_typed_cards_load_nothing_heavy_and_print_on_a_legacy_console():
    assert b"4H 3H on run A" in printed_without_anything_heavy(*TYPED)


def test_a_usage_error_prints_on_a_legacy_console():
    result = process("score", "--knocker", "♥", PYTHONIOENCODING="cp437")
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)


@pytest.mark.parametrize(("name", "kind"), [("out.jpg", "JPEG"), ("out.PNG", "PNG")])
def test_a_photo_is_scored_and_drawn(table, tmp_path, name, kind):
    result = run("score", table(), "--knocker", "NEAR", "--annotate", tmp_path / name, "--json")
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["status"], verdict["breakdown"]["points"]) == (0, "scored", 7)
    assert (verdict["draft_id"], verdict["annotated"]) == (None, [str(tmp_path / name)])
    with Image.open(tmp_path / name) as picture:
        assert picture.format == kind


def test_an_incomplete_table_shows_its_cards_and_exits_with_1(table):
    result = run("score", table(unread=1), "--knocker", "near")
    assert result.exit_code == 1
    assert "Not scored" in result.stdout and "Knocker (near): 9 cards" in result.stdout


def test_the_picture_never_replaces_the_photo(table):
    path = table()
    before = path.read_bytes()
    assert (run("score", path, "--annotate", path).exit_code, path.read_bytes()) == (1, before)


def test_a_picture_that_cannot_be_written_does_not_cost_the_score(table, tmp_path):
    result = run("score", table(), "--annotate", tmp_path / "no folder" / "out.jpg")
    assert (result.exit_code, "scores 7" in result.stdout, "Cannot write" in result.stderr) == (1, True, True)


def test_read_keeps_one_line_for_each_file(table):
    result = run("read", "missing.jpg", table(), "--json")
    refused, reading = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, refused["error"]["code"], len(reading["cards"])) == (1, "cannot_read", 20)


def test_read_lists_piles(table):
    result = run("read", table())
    assert (result.exit_code, result.stdout.splitlines()[1]) == (0, "  5♥ 6♥ 7♥")
    assert "Lying alone: 2♣" in result.stdout


def test_melds_typed_as_ranges_are_parted_by_commas():
    assert "the knocker scores 7" in run(*TYPED, "--knocker-melds", "5-7h, 9cds, Qcds").stdout


def test_a_knock_over_the_limit_shows_its_sum_and_what_comes_next():
    result = run("score", "--knocker-cards", KNOCKER.replace("QS", "3S"), "--defender-cards", DEFENDER)
    assert result.exit_code == 1
    assert "10 + 10 + 3 + 2 = 25" in result.stderr and "play goes on" in result.stderr


def test_one_photographed_hand_shows_its_melds_while_it_waits(table):
    assert "Count     8 + 4 + 3 + 1 = 16" in run("score", table(unread=10)).stdout


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_typed_hand_is_checked_without_loading_anything_heavy(flags):
    printed = printed_without_anything_heavy("hand", *KNOCKER.split(), "3s", *flags)
    assert (b'"count": 2' if flags else b"Count 2 after discarding 3S: you may knock") in printed


def test_a_hand_s_json_is_the_route_s(client):
    printed = json.loads(run("hand", KNOCKER, "--rules", "classic", "--json").stdout)
    assert printed == client.post("/api/v1/hand", json={"cards": KNOCKER, "rules": "classic"}).json()


def test_a_photographed_hand_is_checked(table):
    result = run("hand", table(unread=10), "--json")
    assert (result.exit_code, json.loads(result.stdout)["count"]) == (0, 16)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.jpg"], "Cannot read missing.jpg"),
        (["5H 6H " * 200], "5♥ is in the hand twice"),
        ([KNOCKER, "--rules", '{"oklahoma": true}'], "Use --upcard"),
    ],
)
def test_what_is_no_hand_is_refused(arguments, said):
    result = run("hand", *arguments)
    assert result.exit_code == 1 and said in result.stderr
