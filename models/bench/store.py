"""Saving a hand and opening a game, with 10,000 games stored against 10."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ginsight.api.schemas.events import tell_nobody
from ginsight.api.schemas.game import NewGameJson
from ginsight.api.schemas.hand import SavedHandJson
from ginsight.api.store.database import new_id
from ginsight.api.store.folder import Store
from ginsight.api.usecases.all_together import UseCases
from ginsight.models.bench.row import Row
from ginsight.models.bench.turns import medians
from ginsight.scoring import Rules

FEW, MANY = 10, 10_000
HANDS = 8
"""In each stored game: about as many as a game to 100 takes."""

_HAND = SavedHandJson.model_validate(
    {
        "request_id": "first",
        "knocked_by": 0,
        "knocker": "5H 6H 7H 9C 9D 9S QC QD QS 2C",
        "defender": "JC JD JH KC KD KH 4H 3H 8D AS",
    }
)


class _Club:
    """A data folder with so many games in it."""

    def __init__(self, store: Store, games: int) -> None:
        self._store, self._do = store, UseCases(store, tell_nobody)
        first = self._do.games.start(NewGameJson(players=["Ann", "Bo"], rules=Rules(target=10_000))).id
        for _ in range(HANDS):
            self._save_to(first)
        played, ids = store.games.get(first).game, [first, *(new_id() for _ in range(games - 1))]
        with store.database.transaction(write=True):
            for game_id in ids[1:]:
                store.games.add(played.model_copy(update={"id": game_id}))
        # As many games are used in either folder, so that they grow alike.
        self._used = ids[:: games // FEW]

    def open(self, turn: int) -> None:
        self._do.games.sheet(self._used[turn % FEW])

    def save(self, turn: int) -> None:
        self._save_to(self._used[turn % FEW])

    def _save_to(self, game_id: str) -> None:
        self._do.hands.save(game_id, _HAND.model_copy(update={"request_id": new_id()}))

    def list(self, _: int) -> None:
        self._store.games.page(FEW)


def measure() -> list[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder, "few"))) as small,
        closing(Store(Path(folder, "many"))) as large,
    ):
        few, many = _Club(small, FEW), _Club(large, MANY)
        return [
            _compare("Open a game", many.open, few.open),
            _compare("List the latest games", many.list, few.list),
            _compare("Save a hand", many.save, few.save),
        ]


def _compare(work: str, with_many: Callable[[int], None], with_few: Callable[[int], None]) -> Row:
    ours, theirs = medians(with_many, with_few)
    return Row(f"{work}, {MANY:,} games stored", ours, f"{FEW} games stored", theirs, "ms", target=2)
