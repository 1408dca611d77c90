"""Files as the commands meet them: piped in, oddly named, or on a full disk."""

import io
from pathlib import Path

import pytest
import typer
from folders import no_space
from paths import SAMPLE
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.cli.console import STYLES, say
from ginsight.api.cli.files import write_file
from ginsight.api.cli.tables import plain_console, plain_table
from ginsight.api.errors import Refusal
from ginsight.api.server import start
from ginsight.vision import Reader, Reading

ESCAPE = "\x1b]0;title\x07"


def test_a_dash_is_standard_input(tmp_path):
    (out := tmp_path / "out.jpg").touch()
    result = CliRunner().invoke(app, ["score", "-", "--annotate", str(out)], input=SAMPLE.read_bytes())
    assert "the knocker scores 7" in result.stdout and out.stat().st_size > 10_000


@pytest.mark.parametrize("command", ["read", "score", "watch"])
def test_an_escape_sequence_in_a_missing_file_s_name_does_not_reach_the_terminal(command):
    output = CliRunner().invoke(app, [command, f"{ESCAPE}table.jpg"]).output
    assert "\\x1b]0;title\\x07table.jpg" in output and "\x1b" not in output


def test_nor_does_one_in_the_name_of_a_file_that_is_read(tmp_path):
    (photo := tmp_path / f"{ESCAPE}table.jpg").write_bytes(SAMPLE.read_bytes())
    output = CliRunner().invoke(app, ["read", str(photo)]).output
    assert "title\\x07table.jpg: 2" in output and "\x1b" not in output


def test_whatever_is_printed_is_text_and_only_our_own_styles_steer(capsys):
    hostile, spelt = f"{ESCAPE}\x1b[1m\x9b\r\u202e\udcff", r"\x1b]0;title\x07\x1b[1m\x9b\r\u202e\udcff"
    with typer.Context(typer.main.get_command(app), color=True):
        say(f"{STYLES.heading(hostile)}\nZoë\u202f{hostile}")
    assert capsys.readouterr().out == f"\x1b[1m{spelt}\x1b[0m\nZoë\u202f{spelt}\n"
    table = plain_table()
    table.add_row(hostile)
    plain_console().print(hostile, table)
    assert capsys.readouterr().out.split().count(spelt) == 2


def test_the_commands_that_name_the_data_folder_or_a_backup_print_them_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr(start, "run", lambda served, *_: served.state.services.close())
    for command in (["serve", "--port", "0"], ["backup", str(tmp_path / f"{ESCAPE}.zip")]):
        ended = CliRunner().invoke(app, [*command, "--data", str(tmp_path / ESCAPE)])
        assert (ended.exit_code, "title\\x07" in ended.output, "\x1b" in ended.output) == (0, True, False)


def test_a_refusal_of_several_lines_keeps_them():
    over = ["--knocker-cards", "5-7h 9cds QC QD 3S 2C", "--defender-cards", "Jcdh Kcdh 4H 3H 8D AS"]
    assert "the limit is 10.\n\n  Run" in CliRunner().invoke(app, ["score", *over]).stderr


def test_read_mentions_the_cards_that_it_could_not_name(monkeypatch):
    reading = Reading(100, 100, (), unread=((0, 0, 9, 9), (20, 20, 29, 29)))
    monkeypatch.setattr(Reader, "read", lambda *_: reading)
    assert "2 face-up cards could not be read." in CliRunner().invoke(app, ["read", str(SAMPLE)]).stdout


def test_a_file_that_does_not_fit_is_not_left_behind_to_block_the_retry(tmp_path, monkeypatch):
    class OnAFullDisk(io.FileIO):
        write = no_space

    with monkeypatch.context() as full, pytest.raises(Refusal) as refusal:
        full.setattr(Path, "open", lambda path, mode: OnAFullDisk(path, mode))
        write_file(tmp_path / "game.json", b"{}", replace=False)
    assert (refusal.value.code, list(tmp_path.iterdir())) == ("data_full", [])
    write_file(tmp_path / "game.json", b"{}", replace=False)
    with pytest.raises(Refusal, match="exists"):
        write_file(tmp_path / "game.json", b"other", replace=False)
    assert (tmp_path / "game.json").read_bytes() == b"{}"
