"""The `ginsight` command. Each subcommand imports the heavy libraries it needs only when it runs."""

import io
import sys
from typing import Annotated

import typer

from ginsight.api.cli import games
from ginsight.api.cli.backup import backup, restore
from ginsight.api.cli.console import NOT_SCORED, refuse, say
from ginsight.api.cli.hand import hand
from ginsight.api.cli.read import read
from ginsight.api.cli.record import record
from ginsight.api.cli.score import score
from ginsight.api.cli.serve import serve
from ginsight.api.cli.watch import watch
from ginsight.api.errors import Refusal
from ginsight.scoring import ScoringError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(score)
app.command()(hand)
app.command()(read)
app.command()(watch)
app.command()(serve)
app.command()(record)
app.command()(backup)
app.command()(restore)
app.add_typer(games.app, name="games")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"ginsight {version('ginsight')}")
        raise typer.Exit


@app.callback()
def _ginsight(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Score Gin Rummy from a photo of the table."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Usage errors repeat what was typed, which a legacy console may have no letters for.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="ginsight")
    except (Refusal, ScoringError) as error:
        refuse(error)
        sys.exit(NOT_SCORED)
