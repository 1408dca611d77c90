"""The running record: reading it, carrying in a tally, settling up and merging names."""

from collections.abc import Callable, Sequence
from datetime import timedelta, timezone
from typing import TypeVar

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.events import Announce, RecordChanged, tell_nobody
from ginsight.api.forms.fields import time_text
from ginsight.api.log.database import new_id
from ginsight.api.log.files import IgnoreDamage
from ginsight.api.record.forms import (
    HeadToHeadJson,
    Merge,
    OpeningJson,
    Payment,
    PlayersJson,
    RecordJson,
    SettlementJson,
    StandingsJson,
)
from ginsight.api.record.rivalry import Rivalry, standings_json
from ginsight.scoring.names import Spellings, name_key
from ginsight.scoring.standings import Period

_T = TypeVar("_T")


class Records:
    """`utc_offset` is how many minutes the players' clocks are ahead of UTC, which says when tonight began."""

    def __init__(self, store: Store, announce: Announce = tell_nobody) -> None:
        self._store, self._announce = store, announce
        self._transaction = store.database.transaction

    def record(self, players: Sequence[str]) -> RecordJson:
        return self._read(lambda: self._rivalry(players).record_json())

    def head_to_head(self, players: Sequence[str], period: Period, utc_offset: int = 0) -> HeadToHeadJson:
        since = self._since(period, utc_offset)
        return self._read(lambda: self._rivalry(players, since).head_to_head_json(period))

    def standings(self, period: Period, utc_offset: int = 0) -> StandingsJson:
        since = self._since(period, utc_offset)
        return self._read(lambda: standings_json(self._rivalries(since), period))

    def players(self) -> PlayersJson:
        with self._transaction():
            merges = [merge for merge in self._store.notes.merges() if merge.name]
            return PlayersJson(players=[*self._names(self._store.notes.spellings()).values()], merges=merges)

    def carry_in(self, opening: OpeningJson) -> None:
        """Set two players' opening balance, in place of any that they had."""
        with self._transaction(write=True):
            rivalry = self._rivalry(opening.players)
            if rivalry.is_one_player:
                raise Refusal("same_player", "Those two names are one player. A tally needs two.")
            for old in rivalry.openings:
                self._store.notes.set_opening(OpeningJson(players=old.players))
            self._store.notes.set_opening(opening)
        self._announce(RecordChanged())

    def settle(self, settlement: SettlementJson) -> None:
        """Note that the debt shown was paid. If nothing is owed, the other phone has done so already."""
        debtor, amount = settlement.debt.debtor, settlement.debt.amount
        payer, payee = settlement.players[debtor], settlement.players[1 - debtor]
        with self._transaction(write=True):
            owed = self._rivalry([payee, payer]).owed
            if owed and owed != amount:
                raise Refusal("debt_changed", "What is owed has changed since. Look at it again.")
            if owed:
                at = time_text(self._store.clock.now())
                self._store.notes.add_payment(
                    Payment(id=new_id(), at=at, payer=payer, payee=payee, amount=amount)
                )
        self._announce(RecordChanged())

    def undo_payment(self, payment_id: str) -> None:
        if not self._store.notes.undo_payment(payment_id):
            raise Refusal("unknown_payment", "There is no such payment.")
        self._announce(RecordChanged())

    def merge(self, merge: Merge) -> None:
        """Count one spelling's games as another's, or with no name as its own again."""
        with self._transaction(write=True):
            if merge.name is None:
                self._store.notes.set_merge(merge)
            elif not (rivalry := self._rivalry([merge.spelling, merge.name])).is_one_player:
                if rivalry.tally.played or rivalry.owed:
                    message = (
                        f"{merge.spelling} and {merge.name} have played each other, so they are two players."
                    )
                    raise Refusal("two_players", message)
                self._store.notes.set_merge(Merge(spelling=rivalry.names[0], name=rivalry.names[1]))
        self._announce(RecordChanged())

    def _read(self, work: Callable[[], _T]) -> _T:
        with IgnoreDamage(), self._transaction():
            return work()
        with self._transaction(write=True):
            self._store.tallies.rebuild()
            return work()

    def _rivalries(self, since: str | None) -> list[Rivalry]:
        """Of every two who have finished a game, carried in a tally or paid."""
        spellings = self._store.notes.spellings()
        names, pairs = self._names(spellings), set(self._store.tallies.pairs())
        for noted in self._noted_pairs():
            first, second = sorted(map(spellings.player, noted))
            pairs.add((first, second))
        return [
            Rivalry(self._store, spellings, [names[key] for key in pair], since) for pair in sorted(pairs)
        ]

    def _noted_pairs(self) -> list[Sequence[str]]:
        notes = self._store.notes
        return [*notes.payers_and_payees(), *(opening.players for opening in notes.all_openings())]

    def _rivalry(self, players: Sequence[str], since: str | None = None) -> Rivalry:
        return Rivalry(self._store, self._store.notes.spellings(), players, since)

    def _since(self, period: Period, utc_offset: int) -> str | None:
        start = period.start(self._store.clock.now().astimezone(timezone(timedelta(minutes=utc_offset))))
        return time_text(start) if start else None

    def _names(self, spellings: Spellings) -> dict[str, str]:
        """Every known player's name by their key, those in the latest games first."""
        notes, tallies = self._store.notes, self._store.tallies
        noted = {name_key(name): name for pair in self._noted_pairs() for name in pair}
        noted |= {name_key(merge.name): merge.name for merge in notes.merges() if merge.name}
        players = dict.fromkeys(spellings.player(key) for key in (*tallies.keys(), *noted))
        return {player: tallies.name_of(player) or noted[player] for player in players}
