"""The manual's examples work in an empty folder, and give what they show."""

import argparse
import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from manual import README, page
from paths import ROOT, SAMPLE
from playing import Play, ok
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.games.facts import GameFact
from ginsight.scoring import MalformedInput, parse_cards
from ginsight.scoring.rules_parser import rules_from_toml

COMMANDS = page("programmers/commands")

CURL = argparse.ArgumentParser()
CURL.add_argument("address")
CURL.add_argument("--json", type=json.loads)
CURL.add_argument("-H", action="append", default=[])
CURL.add_argument("-F", action="append", default=[])
CURL.add_argument("-o")


@pytest.fixture(autouse=True)
def outside_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def table():
    shutil.copy(SAMPLE, "table.jpg")


@pytest.fixture
def reader(shipped_reader):
    return shipped_reader


def curls(text, client):
    """The JSON answer to each curl command, which has no key but the one that it shows."""
    values = {"$KEY": client.headers.pop("Authorization").removeprefix("Bearer ")}
    for command in re.findall(r"^curl (.*)", text, re.MULTILINE):
        asked = CURL.parse_args(shlex.split(re.sub(r"\$\w+", lambda name: values[name[0]], command)))
        form = dict(field.split("=") for field in asked.F)
        answer = client.request(
            "POST" if asked.json or form else "GET",
            asked.address.removeprefix("localhost:8000"),
            json=asked.json,
            headers=dict(header.split(": ") for header in asked.H),
            data={name: value for name, value in form.items() if value[0] != "@"},
            files={name: Path(value[1:]).read_bytes() for name, value in form.items() if value[0] == "@"},
        )
        if asked.o:
            Path(asked.o).write_bytes(answer.raise_for_status().content)
        else:
            values["$ID"] = ok(answer).get("id")
            yield answer.json()


@pytest.mark.parametrize("path", [README, ROOT / "docs/programmers/python.md"], ids=lambda path: path.name)
def test_python(path, table):
    failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_curl_in_the_readme(client):
    (verdict,) = curls(README.read_text("utf-8"), client)
    assert (verdict["status"], verdict["breakdown"]["points"]) == ("scored", 7)


def test_curl_in_the_reference(client, table):
    scored, checked, read, verdict, game, saved, record, standings = curls(page("programmers/api"), client)
    assert (scored["points"], checked["count"], verdict["breakdown"]["points"]) == (7, 25, 7)
    assert len(read["cards"]) >= 20
    assert (game["stake"], saved["columns"][0]["totals"]) == ("0.05", [18, 0])
    assert (record["games"], record["owed"], standings["standings"]) == ([0, 0], "0", [])


def test_the_command_prints_what_it_shows(table):
    command, shown = re.search(r"```console\n\$ ginsight (.*?)\n(.*?)```", COMMANDS, re.DOTALL).groups()
    assert CliRunner().invoke(app, shlex.split(command)).stdout == shown
    assert Path("scored.jpg").exists()


def test_the_other_commands_work(new_client, table, tmp_path):
    with new_client(tmp_path / "games") as client:
        Play(client)
    commands = re.findall(r"^ginsight (.*)", COMMANDS, re.MULTILINE)
    assert (
        commands and [each for each in commands if CliRunner().invoke(app, shlex.split(each)).exit_code] == []
    )


def test_the_ways_of_typing_cards_agree_and_the_ambiguous_ones_are_refused():
    _, spellings, ambiguous, _ = COMMANDS.partition("### Typing cards\n\n")[2].split("\n\n", 3)
    for row in spellings.splitlines()[2:]:
        assert len({parse_cards(text) for text in re.findall("`(.*?)`", row)}) == 1, row
    for text in re.findall("`(.*?)`", ambiguous):
        with pytest.raises(MalformedInput):
            parse_cards(text)


def test_the_rules_file_loads():
    assert (
        rules_from_toml(re.search(r"```toml\n(.*?)```", page("programmers/rules"), re.DOTALL)[1]).target
        == 150
    )


def test_the_fact_is_one():
    shown = re.search(r"```json\n(.*?)```", page("contributors/log"), re.DOTALL)[1]
    assert json.loads(GameFact.model_validate_json(shown).text()) == json.loads(shown)
