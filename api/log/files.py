"""Writing files so that a crash leaves all or nothing, and saying what is wrong with the data folder."""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ginsight.api.errors import Refusal

_ELSEWHERE = "choose another folder with --data"


def write_whole(path: Path, data: bytes | Iterable[bytes], *, replace: bool = True) -> None:
    """Write a file that only this user can read. Without `replace`, one that is there already is left."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            # Linking cannot overwrite what another process has just written, but not every disk has links.
            with suppress(OSError, AttributeError):
                os.link(partial, path)
        if replace or not path.exists():
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_only(folder: Path) -> Refusal:
    message = f"Ginsight may not write to {folder}. Make it writable, or {_ELSEWHERE}."
    return Refusal("data_read_only", message)


def damaged(folder: Path) -> Refusal:
    message = (
        f"The games in {folder} are damaged, or were not written by Ginsight. "
        f"They were left as they are: rename the folder and restore a backup, or {_ELSEWHERE}."
    )
    return Refusal("data_damaged", message)


def lost(folder: Path) -> Refusal:
    message = (
        f"The games in {folder} are gone: ginsight.sqlite3 is empty or missing, though the folder has been used. "
        f"Rename the folder, and then restore a backup or start afresh. Or {_ELSEWHERE}."
    )
    return Refusal("data_damaged", message)


def moved(folder: Path) -> Refusal:
    message = (
        f"The folder {folder} was moved, replaced or deleted while Ginsight was running, so nothing was saved. "
        "Put it back, or start Ginsight again with its new place after --data."
    )
    return Refusal("data_unusable", message)


def too_new(folder: Path) -> Refusal:
    message = (
        f"The games in {folder} were written by a newer Ginsight, and were left as they are. "
        f"Upgrade Ginsight, or {_ELSEWHERE}."
    )
    return Refusal("data_too_new", message)


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _full(folder: Path) -> Refusal:
    message = f"The disk that holds {folder} is full, so nothing was saved. Free some space and try again."
    return Refusal("data_full", message)


def _unusable(folder: Path, reason: object) -> Refusal:
    return Refusal("data_unusable", f"Ginsight cannot use {folder} ({reason}). Mend that, or {_ELSEWHERE}.")


@contextmanager
def folder_errors(folder: Path) -> Iterator[None]:
    """Turn the disk's and SQLite's complaints into refusals that say what to do."""
    try:
        yield
    except OSError as error:
        if is_full(error):
            raise _full(folder) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise read_only(folder) from error
        in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
        raise _unusable(folder, "it is a file, not a folder" if in_the_way else error.strerror) from error
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            raise moved(folder) from error
        # The low byte is the kind of error; the rest is detail.
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise _full(folder) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                raise read_only(folder) from error
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(folder) from error
            case sqlite3.SQLITE_BUSY:
                raise Refusal("data_busy", f"Another program has locked the games in {folder}.") from error
            case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
                raise _unusable(folder, error) from error
        raise
