import json
import sys

import pytest
from playing import CARDS, Play, knock

from ginsight.api.cli import main


@pytest.fixture
def games(data, monkeypatch, capsys):
    """Run `ginsight games` on the test's data folder, and return all that it printed."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["ginsight", "games", "--data", str(data), *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = "".join(capsys.readouterr())
        assert ended.value.code == status, printed
        return printed

    return run


@pytest.fixture
def game(client):
    game = Play(client, ["[red]Zoë", ":cat:"])
    game.save(CARDS, knock(1, 12), knock(0, 93))
    return game


def test_no_games_yet(games):
    assert "No games yet" in games() == games("list")


def test_list_and_show(games, game):
    line = " ".join(games().splitlines()[-1].split())
    assert line.startswith(game.id) and line.endswith("[red]Zoë v :cat: 3 240-32 [red]Zoë")
    assert "[red]Zoë 240 (Hand points: 100, Game bonus: 100, 2 boxes at 20: 40)" in games("show", game.id)
    assert json.loads(games("show", game.id, "--json")) == game.sheet
    assert "no such game" in games("show", "nothing", status=1)


def test_export_and_import_into_another_folder(games, game, tmp_path):
    file, elsewhere = tmp_path / "game.json", ("--data", tmp_path / "elsewhere")
    games("export", game.id, file)
    assert games("import", file, *elsewhere) == games("show", game.id)
    assert games("export", game.id, *elsewhere) == file.read_text("utf-8")

    games("export", game.id, tmp_path / "game.CSV")
    assert (tmp_path / "game.CSV").read_bytes() == game.client.get(f"{game.url}/export.csv").content
    assert "exists" in games("export", game.id, file, status=1)
    assert "Cannot read" in games("import", tmp_path / "missing.json", status=1)
