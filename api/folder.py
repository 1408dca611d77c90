"""The data folder: one SQLite file and the photos beside it."""

import os
from contextlib import suppress
from pathlib import Path
from shutil import disk_usage

from platformdirs import user_data_path

from ginsight.api.clock import Clock
from ginsight.api.drafts.store import DraftStore
from ginsight.api.games.store import GameStore
from ginsight.api.live.store import WatchedStore
from ginsight.api.log.database import Database
from ginsight.api.log.files import write_whole
from ginsight.api.record.store import NoteStore
from ginsight.api.record.tallies import TallyStore
from ginsight.api.sharing.saved_drafts import SavedDraftStore

RESERVE_BYTES = 2 * 2**20
"""SQLite first copies the pages that it will change. For a game of a thousand hands that is about this much."""
_PLENTY_BYTES = 4 * RESERVE_BYTES
"""With less free room than this, the reserve itself would help to fill the disk."""


def data_folder(chosen: Path | None) -> Path:
    return chosen.expanduser().absolute() if chosen else user_data_path("ginsight", appauthor=False)


class Store:
    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.database = Database(folder, derive=lambda: self.tallies.catch_up())
        self.games = GameStore(self.database)
        self.notes = NoteStore(self.database)
        self.tallies: TallyStore = TallyStore(self.database, self.games, self.notes)
        self.saved_drafts = SavedDraftStore(self.database)
        self.drafts = DraftStore(self.database, self.clock)
        self.watched = WatchedStore(self.database)
        self._reserve = folder / "reserve"
        self.database.open()

    def keep_reserve(self) -> None:
        """Set a little room aside, if there is plenty: on a full disk even deleting a game needs some."""
        with suppress(OSError):
            if not self._reserve.exists() and disk_usage(self._reserve.parent).free > _PLENTY_BYTES:
                # Not zeros, which a disk that compresses would shrink.
                write_whole(self._reserve, os.urandom(RESERVE_BYTES))

    def release_reserve(self) -> None:
        with suppress(OSError):
            self._reserve.unlink()

    def close(self) -> None:
        self.database.close()
