"""Files as the commands meet them: piped in, oddly named, or on a full disk."""

import io
from pathlib import Path

import pytest
from folders import no_space
from paths import SAMPLE
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.cli.files import write_file
from ginsight.api.errors import Refusal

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
