"""The data folder: one SQLite file and the photos beside it."""

from pathlib import Path

from platformdirs import user_data_path

from ginsight.api.clock import Clock
from ginsight.api.store.database import Database
from ginsight.api.store.drafts import DraftStore
from ginsight.api.store.games import GameStore
from ginsight.api.store.kept import KeptStore
from ginsight.api.store.notes import NoteStore
from ginsight.api.store.tallies import TallyStore
from ginsight.api.store.watched import WatchedStore


def data_folder(chosen: Path | None) -> Path:
    return chosen.expanduser().absolute() if chosen else user_data_path("ginsight", appauthor=False)


class Store:
    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.database = Database(folder, lambda database: TallyStore(database).catch_up())
        self.games = GameStore(self.database)
        self.tallies = TallyStore(self.database)
        self.notes = NoteStore(self.database)
        self.kept = KeptStore(self.database)
        self.drafts = DraftStore(self.database, self.clock)
        self.watched = WatchedStore(self.database)

    def close(self) -> None:
        self.database.close()
