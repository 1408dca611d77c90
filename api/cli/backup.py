"""`ginsight backup` and `ginsight restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.cli.console import refusals, say
from ginsight.api.cli.files import opened_folder
from ginsight.api.cli.serve import DataOption
from ginsight.api.errors import Refusal

_Zip = Annotated[Path, typer.Argument(metavar="FILE.zip", help="The backup.", show_default=False)]
_LEFT_SOMETHING_OUT = 1


def backup(
    file: _Zip,
    scores_only: Annotated[bool, typer.Option("--scores-only", help="Leave out the photos.")] = False,
    data: DataOption = None,
) -> None:
    """Write every game, photo and payment into one new zip file. The server may be running."""
    from ginsight.api.cli.new_file import write_new
    from ginsight.api.folder import data_folder
    from ginsight.api.log.database import FILE_NAME
    from ginsight.api.wording import counted

    with refusals():
        folder = data_folder(data)
        # A mistyped folder would otherwise give an empty backup that looks like a good one.
        if not (folder / FILE_NAME).exists():
            raise Refusal(
                "no_data", f"Ginsight has kept nothing in {folder}, so there is nothing to back up."
            )
        if file.exists():
            raise Refusal(
                "cannot_write", f"{file} exists, and a backup never replaces a file. Choose another name."
            )
        with opened_folder(data, only_read=True) as do:
            made = do.sharing.begin_backup(scores_only)
            try:
                write_new(file, made.pieces())
            except OSError as error:
                raise Refusal("cannot_write", f"Cannot write {file}: {error.strerror}.") from None
    say(f"Backed up {counted(made.games, 'game')} and {counted(made.photos, 'photo')} to {file}.")
    for warning in made.warnings:
        say(warning, err=True)
    if made.warnings:
        raise typer.Exit(_LEFT_SOMETHING_OUT)


def restore(file: _Zip, data: DataOption = None) -> None:
    """Join a backup, or one game's export, to the data folder. Nothing is lost or counted twice."""
    from ginsight.api.sharing.actions import open_file

    with refusals():
        try:
            with file.open("rb") as source:
                opened = open_file(source)
                with opened_folder(data) as do:
                    report = do.sharing.join(opened)
        except OSError as error:
            raise Refusal(
                "cannot_read", f"Cannot read {file}: {error.strerror or 'it is no ordinary file'}."
            ) from None
    for sentence in report.summary:
        say(sentence)
    if report.left_out:
        raise typer.Exit(_LEFT_SOMETHING_OUT)
