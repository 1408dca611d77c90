"""The data folder: one SQLite file and the photos beside it."""

from pathlib import Path

from platformdirs import user_data_path

from ginsight.api.store.database import Database
from ginsight.api.store.drafts import Drafts
from ginsight.api.store.games import Games


def data_folder(chosen: Path | None) -> Path:
    return chosen.expanduser().absolute() if chosen else user_data_path("ginsight", appauthor=False)


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.games = Games(self.database)
        self.drafts = Drafts(self.database)

    def close(self) -> None:
        self.database.close()
