"""The SQLite file: checked before it is touched, brought up to date, and used a transaction at a time."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock

from ginsight.api.errors import Refusal
from ginsight.api.log import migrations
from ginsight.api.log.files import damaged, folder_errors, lost, moved, read_only, too_new, write_whole

FILE_NAME = "ginsight.sqlite3"
SYNCHRONOUS = "EXTRA"
"""How long SQLite waits for the disk. With less, a power cut could undo a save that has been answered."""


def new_id() -> str:
    return secrets.token_hex(6)


class Database:
    def __init__(self, folder: Path, derive: Callable[[], None]) -> None:
        """`derive` ends every writing transaction, and brings up to date what is worked out from the facts."""
        self.folder, self._derive = folder, derive
        self._path = folder / FILE_NAME
        self._setbacks = 0
        """How often rows that had been read may have gone again: by a rollback, or with a replaced file."""
        self.lock = RLock()
        """Held by each transaction. Hold it across several, and no other use case comes between them."""

    def open(self) -> None:
        """Apart from `__init__`, since a migration already needs `derive`, which needs this object."""
        with folder_errors(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connect()
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def require_writable(self) -> None:
        if not all(os.access(path, os.W_OK) for path in (self.folder, self._path) if path.exists()):
            raise read_only(self.folder)

    def reopen(self) -> None:
        """After the file has been replaced by another, which SQLite would not notice."""
        with self.lock, folder_errors(self.folder):
            self._connection.close()
            self._setbacks += 1
            self._connect()
            self._prepare()

    def generation(self) -> tuple[int, int | str]:
        """It stays the same while only this connection's own committed writes change the database."""
        with self.transaction():
            return self._setbacks, self._one("PRAGMA data_version")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk by the time it ends. One begun inside another is part of it."""
        with self.lock, folder_errors(self.folder):
            if self._connection.in_transaction:
                yield self._connection
                return
            if write and not self._path.exists():
                raise moved(self.folder)
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield self._connection
                if write:
                    self._derive()
                self._connection.commit()
            except BaseException:
                self._setbacks += write
                self._connection.rollback()
                raise

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    def _connect(self) -> None:
        if not self._path.exists():
            self._create()
        self._connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)

    def _create(self) -> None:
        """The file appears with its mark already in it, so one that is found empty has been emptied."""
        if any(self.folder.glob("photos/*.jpg")):
            raise lost(self.folder)
        self.require_writable()
        with closing(sqlite3.connect(":memory:")) as blank:
            blank.execute(f"PRAGMA application_id = {migrations.APPLICATION_ID}")
            write_whole(self._path, blank.serialize(), replace=False)

    def _prepare(self) -> None:
        self._connection.row_factory = sqlite3.Row
        self._connection.text_factory = self._text
        self._connection.execute("PRAGMA foreign_keys = ON")
        self._connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        self._connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
        with self.transaction():
            version = self._version()
            if self._one("PRAGMA quick_check(1)") != "ok":
                raise damaged(self.folder)
        if version == len(migrations.MIGRATIONS):
            return
        try:
            self.require_writable()
            self._migrate()
        except Refusal as refusal:
            if refusal.code != "data_read_only":
                raise
            self._read_from_a_copy()

    def _read_from_a_copy(self) -> None:
        """An older folder that may not be written, such as a backup, is brought up to date in memory."""
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        copy.row_factory, copy.text_factory = sqlite3.Row, self._text
        self._connection.backup(copy)
        self._connection.close()
        self._connection = copy
        self._migrate()
        copy.execute("PRAGMA query_only = ON")

    def _version(self) -> int:
        version = int(self._one("PRAGMA user_version"))
        if self._one("PRAGMA application_id") != migrations.APPLICATION_ID:
            raise damaged(self.folder) if self._path.stat().st_size else lost(self.folder)
        if version > len(migrations.MIGRATIONS):
            raise too_new(self.folder)
        return version

    def _migrate(self) -> None:
        with self.transaction(write=True) as sql:
            # Asked again under the lock: another Ginsight may have just done it.
            for migration in migrations.MIGRATIONS[self._version() :]:
                for statement in migration:
                    sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {len(migrations.MIGRATIONS)}")

    def _text(self, stored: bytes) -> str:
        try:
            return stored.decode()
        except UnicodeDecodeError as error:
            raise damaged(self.folder) from error

    def _one(self, query: str) -> int | str:
        value: int | str = self._connection.execute(query).fetchone()[0]
        return value
