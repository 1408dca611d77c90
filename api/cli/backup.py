"""`ginsight backup` and `ginsight restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.cli.console import refusals, say
from ginsight.api.cli.serve import DataOption
from ginsight.api.errors import Refusal

_Zip = Annotated[Path, typer.Argument(metavar="FILE.zip", help="The backup.", show_default=False)]


def backup(file: _Zip, data: DataOption = None) -> None:
    """Write every game, photo and record into one new zip file. The server may be running."""
    from ginsight.api.folder import Store, data_folder
    from ginsight.api.log.database import FILE_NAME
    from ginsight.api.log.files import write_whole
    from ginsight.api.sharing.backup import Backup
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
        with closing(Store(folder)) as store:
            made = Backup(store)
            try:
                write_whole(file, made.pieces())
            except OSError as error:
                raise Refusal("cannot_write", f"Cannot write {file}: {error.strerror}.") from None
    say(f"Backed up {counted(len(made.games), 'game')} and {counted(made.photos, 'photo')} to {file}.")
    for warning in made.warnings:
        say(warning, err=True)


def restore(file: _Zip, data: DataOption = None) -> None:
    """Add what a backup holds and the data folder lacks. Nothing is overwritten."""
    from ginsight.api.folder import Store, data_folder
    from ginsight.api.sharing import restore as restoring
    from ginsight.api.sharing.checked_backup import CheckedBackup

    with refusals():
        try:
            with file.open("rb") as source:
                checked = CheckedBackup(source)
                with closing(Store(data_folder(data))) as store:
                    report = restoring.restore(store, checked)
        except OSError as error:
            raise Refusal(
                "cannot_read", f"Cannot read {file}: {error.strerror or 'it is no ordinary file'}."
            ) from None
    for sentence in report.summary:
        say(sentence)
