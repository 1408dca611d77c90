"""The data folder: one SQLite file and the photos beside it."""

from pathlib import Path

from platformdirs import user_data_path

from ginsight.api.clock import Clock
from ginsight.api.drafts.store import DraftStore
from ginsight.api.forms.fields import time_text
from ginsight.api.games.store import GameStore
from ginsight.api.live.store import WatchedStore
from ginsight.api.log.database import Database
from ginsight.api.log.store import Log
from ginsight.api.record.facts import RecordFact

_FIRST_WITH_A_LOG = 3


def data_folder(chosen: Path | None) -> Path:
    return chosen.expanduser().absolute() if chosen else user_data_path("ginsight", appauthor=False)


class Store:
    def __init__(self, folder: Path, clock: Clock | None = None, *, only_read: bool = False) -> None:
        """With `only_read`, the folder is neither made nor upgraded: an older one is read through a copy in memory."""
        self.clock = clock or Clock()
        self.database = Database(folder, self._upgrade, only_read)
        self.games = GameStore(self.database, self.clock)
        self.record = Log(self.database, self.clock, RecordFact)
        self.drafts = DraftStore(self.database, self.clock)
        self.watched = WatchedStore(self.database)
        self.database.open()

    def close(self) -> None:
        self.database.close()

    def _upgrade(self, version: int) -> None:
        from ginsight.api.old_formats.folder import upgrade  # few starts need it

        if version < _FIRST_WITH_A_LOG:
            with self.database.transaction(write=True) as sql:
                upgrade(sql, version, self.games, self.record, time_text(self.clock.now()))
