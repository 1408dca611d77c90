"""Looking into a data folder, and spoiling it, behind the store's back."""

import errno
import os
import sqlite3
from contextlib import closing

from paths import ROOT

from ginsight.api.log.database import FILE_NAME

VERSION_1 = ROOT / "tests/api/log/version-1"
"""Written by the first release. Never write it again: every later version must open it as it is."""


def on_disk(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run_sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as sql:
        return sql.execute(statement, values).fetchall()


def no_space(*_):
    """Stands in for anything that writes to a full disk."""
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
