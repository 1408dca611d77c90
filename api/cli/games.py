"""`ginsight games`: list, show, export and import the games kept on this laptop."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ginsight.api.cli.console import refusals, say_json
from ginsight.api.cli.serve import DataOption
from ginsight.api.errors import Refusal

if TYPE_CHECKING:
    from ginsight.api.store.folder import Store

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
    context.obj = data
    if not context.invoked_subcommand:
        list_games(context, data, limit, as_json)


@app.command("list")
def list_games(
    context: typer.Context, data: DataOption = None, limit: _Limit = 20, as_json: _Json = False
) -> None:
    """List saved games, the last played first."""
    from ginsight.api.cli.games_text import print_games
    from ginsight.api.games.sheet import summary_json

    with refusals(as_json), _store(context, data) as store:
        found, following = store.games.page(limit)
    summaries = [summary_json(game) for game in found]
    if as_json:
        say_json({"games": summaries})
    else:
        print_games(summaries, more=following is not None)


@app.command()
def show(context: typer.Context, game: _Game, data: DataOption = None, as_json: _Json = False) -> None:
    """Print a game's sheet."""
    from ginsight.api.cli.games_text import print_sheet
    from ginsight.api.games.sheet import sheet_json

    with refusals(as_json), _store(context, data) as store:
        sheet = sheet_json(store.games.get(game.strip().lower()))
    if as_json:
        say_json(sheet)
    else:
        print_sheet(sheet)


@app.command()
def export(
    context: typer.Context,
    game: _Game,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Else it is printed.")] = None,
    form: Annotated[
        _Format | None,
        typer.Option("--format", case_sensitive=False, show_default="the file's suffix, or else json"),
    ] = None,
    data: DataOption = None,
) -> None:
    """Write a game as CSV for a spreadsheet, or as JSON that can be imported."""
    from ginsight.api.games.export import to_csv, to_json

    as_csv = form is _Format.CSV if form else file is not None and file.suffix.lower() == ".csv"
    with _store(context, data) as store:
        content = (to_csv if as_csv else to_json)(store.games.get(game.strip().lower()))
    if file is None:
        sys.stdout.buffer.write(content)
        return
    try:
        with file.open("xb") as out:
            out.write(content)
    except OSError as error:
        raise Refusal("cannot_write", f"Cannot write {file}: {error.strerror}.") from error


@app.command("import")
def import_game(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JSON export.", show_default=False)],
    data: DataOption = None,
) -> None:
    """Add a game from its JSON export, and print its sheet."""
    from ginsight.api.cli.games_text import print_sheet
    from ginsight.api.games.export import from_json
    from ginsight.api.games.scorebook import Scorebook
    from ginsight.api.games.sheet import sheet_json
    from ginsight.api.limits import MAX_EXPORT_BYTES

    try:
        with file.open("rb") as source:
            game = from_json(source.read(MAX_EXPORT_BYTES + 1))
    except OSError as error:
        raise Refusal("cannot_read", f"Cannot read {file}: {error.strerror}.") from error
    with _store(context, data) as store:
        print_sheet(sheet_json(Scorebook(store).take_in(game)))


@contextmanager
def _store(context: typer.Context, data: Path | None) -> Iterator["Store"]:
    """--data may stand before the subcommand or after it."""
    from ginsight.api.store.folder import Store, data_folder

    with closing(Store(data_folder(data or context.obj))) as store:
        yield store
