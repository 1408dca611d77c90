"""`ginsight games`: list, show, export and import the games kept on this laptop."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.cli.console import refusals, say_json
from ginsight.api.cli.files import opened_folder, read_file, write_file
from ginsight.api.cli.serve import DataOption

app = typer.Typer(help="List, show, export and import saved games. With no command, list them.")

_Game = Annotated[str, typer.Argument(metavar="ID", help="As `ginsight games` lists it.", show_default=False)]
_Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_Limit = Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many games to list.")]


class _Format(StrEnum):
    CSV = "csv"
    JSON = "json"


@app.callback(invoke_without_command=True)
def games(
    context: typer.Context, data: DataOption = None, limit: _Limit = 20, as_json: _Json = False
) -> None:
    context.obj = data  # --data may stand before the subcommand or after it
    if not context.invoked_subcommand:
        list_games(context, data, limit, as_json)


@app.command("list")
def list_games(
    context: typer.Context, data: DataOption = None, limit: _Limit = 20, as_json: _Json = False
) -> None:
    """List saved games, the last played first."""
    from ginsight.api.cli.games_text import print_games

    with refusals(as_json), opened_folder(data or context.obj, only_read=True) as do:
        found = do.games.page(limit)
    if as_json:
        say_json(found)
    else:
        print_games(found)


@app.command()
def show(context: typer.Context, game: _Game, data: DataOption = None, as_json: _Json = False) -> None:
    """Print a game's sheet."""
    from ginsight.api.cli.games_text import print_sheet

    with refusals(as_json), opened_folder(data or context.obj, only_read=True) as do:
        sheet = do.games.sheet(game.strip().lower())
    if as_json:
        say_json(sheet)
    else:
        print_sheet(sheet)


@app.command()
def export(
    context: typer.Context,
    game: Annotated[
        str | None, typer.Argument(metavar="ID", help="As `ginsight games` lists it.", show_default=False)
    ] = None,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Else it is printed.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every game, with no ID, as CSV with a row for each hand.")
    ] = False,
    form: Annotated[
        _Format | None,
        typer.Option("--format", case_sensitive=False, help="csv or json. Else the file's suffix says."),
    ] = None,
    data: DataOption = None,
) -> None:
    """Write a game as CSV for a spreadsheet, or as JSON that can be imported."""
    if every and not file:  # the one argument is then the file
        game, file = None, Path(game) if game else None
    if every == bool(game):
        raise typer.BadParameter("Give a game's ID, or --all with no ID.")
    suffix = file.suffix.lower() if file else ""
    if every and (form or suffix.lstrip(".")) == _Format.JSON:
        raise typer.BadParameter("--all writes CSV. For a file that can be joined, use ginsight backup.")
    as_csv = form is _Format.CSV if form else suffix == ".csv"
    with opened_folder(data or context.obj, only_read=True) as do:
        if game:
            content = do.sharing.export(game.strip().lower(), "csv" if as_csv else "json").content
        else:
            content = do.sharing.all_as_csv()
    if file is None:
        sys.stdout.buffer.write(content)
    else:
        write_file(file, content, replace=False)


@app.command("import")
def import_game(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JSON export.", show_default=False)],
    data: DataOption = None,
) -> None:
    """Join a game's JSON export to the games here, and print its sheet."""
    from ginsight.api.cli.games_text import print_sheet
    from ginsight.api.limits import MAX_EXPORT_BYTES
    from ginsight.api.sharing.export import from_json

    game = from_json(read_file(file, MAX_EXPORT_BYTES))
    with opened_folder(data or context.obj) as do:
        print_sheet(do.sharing.import_game(game))
