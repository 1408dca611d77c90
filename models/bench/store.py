"""Saving a hand and opening a game, with 10,000 games stored against 10, and in a long game against a short one."""

import random
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ginsight.api.folder import Store
from ginsight.api.forms.events import tell_nobody
from ginsight.api.games.game import NewGameJson
from ginsight.api.games.hand import SavedHandJson
from ginsight.api.log.database import new_id
from ginsight.api.use_cases import UseCases
from ginsight.models.bench.row import Row
from ginsight.models.bench.turns import ROUNDS, medians
from ginsight.scoring import DECK, Rules
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.melds import OF_RANK

FEW, MANY = 10, 10_000
HANDS = 8
"""In each stored game: about as many as a game to 100 takes."""
EARLY, LATE = 10, 1000
"""The numbers of the two hands whose saving is compared."""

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


def _varied_hand(rng: random.Random) -> SavedHandJson:
    """Two in three are given as cards, and the others as counts."""
    hand: dict[str, object] = {"request_id": new_id(), "knocked_by": rng.randrange(2)}
    if rng.randrange(3) == 0:
        return SavedHandJson.model_validate(
            hand | {"knocker_count": rng.randrange(11), "defender_count": rng.randrange(60)}
        )
    knocker = [card for rank in rng.sample(sorted(OF_RANK), 3) for card in rng.sample(OF_RANK[rank], 3)]
    last, *defender = rng.sample([card for card in DECK if card not in knocker], 1 + HAND_SIZE)
    return SavedHandJson.model_validate(hand | {"knocker": [*knocker, last], "defender": defender})


class _Evenings:
    """Games with no target, each some hands long. Every hand was saved as a player would save it."""

    def __init__(self, store: Store) -> None:
        self._do = UseCases(store, tell_nobody)
        rng = random.Random(0)
        self._hands = [_varied_hand(rng) for _ in range(LATE + ROUNDS)]

    def start(self, hands: int) -> str:
        game_id = self._do.games.start(NewGameJson(players=["Ann", "Bo"], rules=Rules(endless=True))).id
        for number in range(hands):
            self.save(game_id, number)
        return game_id

    def save(self, game_id: str, number: int) -> bytes:
        """As far as the JSON that the route answers with."""
        return self._do.hands.save(game_id, self._hands[number]).as_json()


def _late_against_early(store: Store) -> Row:
    """Each turn saves the same hand to the long game, which so grows a little, and to a short game of its own."""
    evenings = _Evenings(store)
    long, short = evenings.start(LATE - 1), [evenings.start(EARLY - 1) for _ in range(ROUNDS)]
    ours, theirs = medians(
        lambda turn: evenings.save(long, LATE + turn), lambda turn: evenings.save(short[turn], LATE + turn)
    )
    return Row(f"Save hand {LATE:,} of a game", ours, f"Hand {EARLY}", theirs, "ms", target=5)


def measure() -> list[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder, "few"))) as small,
        closing(Store(Path(folder, "many"))) as large,
        closing(Store(Path(folder, "long"))) as endless,
    ):
        few, many = _Club(small, FEW), _Club(large, MANY)
        return [
            _compare("Open a game", many.open, few.open),
            _compare("List the latest games", many.list, few.list),
            _compare("Save a hand", many.save, few.save),
            _late_against_early(endless),
        ]


def _compare(work: str, with_many: Callable[[int], None], with_few: Callable[[int], None]) -> Row:
    ours, theirs = medians(with_many, with_few)
    return Row(f"{work}, {MANY:,} games stored", ours, f"{FEW} games stored", theirs, "ms", target=2)
