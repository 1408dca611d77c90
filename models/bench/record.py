"""Opening two players' record, with 5,000 games between them against 50."""

import random
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from ginsight.api.folder import Store
from ginsight.api.forms.fields import time_text
from ginsight.api.games.game import Change, Game
from ginsight.api.games.hand import EnteredHand
from ginsight.api.games.hand_score import score_entered
from ginsight.api.games.sheet import add_up
from ginsight.api.log.database import new_id
from ginsight.api.record.actions import Records
from ginsight.api.record.forms import Payment
from ginsight.models.bench.row import Row
from ginsight.models.bench.turns import medians
from ginsight.scoring import Rules
from ginsight.scoring.standings import Period

FEW, MANY = 50, 5_000
GAMES_AN_EVENING = 3
"""They settle up after each evening, so the payments grow with the games."""
PLAYERS = ["Ann", "Bo"]


def measure() -> list[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder, "few"))) as small,
        closing(Store(Path(folder, "many"))) as large,
    ):
        few, many = _rivals(small, FEW), _rivals(large, MANY)

        def compare(work: str, ask: Callable[[Records], object]) -> Row:
            ours, theirs = medians(lambda _: ask(many), lambda _: ask(few))
            return Row(work, ours, f"{FEW} games", theirs, "ms", target=3)

        return [
            compare(
                f"Open a record of {MANY:,} games, with its plot",
                lambda records: records.head_to_head(PLAYERS, Period.ALL),
            ),
            compare(f"Its public figures alone, {MANY:,} games", lambda records: records.record(PLAYERS)),
        ]


def _rivals(store: Store, games: int) -> Records:
    rng = random.Random(games)
    # Scoring each game afresh would take longer than everything else here.
    played = [_game(rng) for _ in range(FEW)]
    with store.database.transaction(write=True):
        for number in range(games):
            at = time_text(store.clock.now() - timedelta(days=(games - number) / GAMES_AN_EVENING))
            game = played[number % FEW]
            changes = [change.model_copy(update={"at": at}) for change in game.changes]
            store.games.add(game.model_copy(update={"id": new_id(), "created_at": at, "changes": changes}))
            if number % GAMES_AN_EVENING == 0:
                payer, payee = rng.sample(PLAYERS, 2)
                store.notes.add_payment(
                    Payment(id=new_id(), at=at, payer=payer, payee=payee, amount=Decimal(5))
                )
    records = Records(store)
    if records.record(PLAYERS).played != games:
        raise RuntimeError("The record does not hold the games that were stored.")
    return records


def _game(rng: random.Random) -> Game:
    at = "2026-01-01T20:00:00Z"
    game = Game(
        id=new_id(), players=PLAYERS, rules=Rules(), first_dealer=0, stake=Decimal("0.05"), created_at=at
    )
    while not add_up(game).over:
        entered = EnteredHand(
            knocked_by=rng.randrange(2), knocker_count=rng.randrange(11), defender_count=rng.randrange(1, 40)
        )
        hand = score_entered(entered, game.rules, game=1)
        change = Change(request_id=new_id(), at=at, action="add", hand_id=new_id(), hand=hand)
        game = game.model_copy(update={"changes": [*game.changes, change]})
    return game
