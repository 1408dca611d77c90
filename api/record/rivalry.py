"""Two players' record, put together from their running totals, opening balance and payments."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from ginsight.api.folder import Store
from ginsight.api.games.sheet import owed_json
from ginsight.api.record.forms import (
    CarriedJson,
    HeadToHeadJson,
    KnocksJson,
    KnocksWithCountJson,
    LeadJson,
    OpeningJson,
    PaymentJson,
    RecordJson,
    StandingJson,
    StandingsJson,
)
from ginsight.scoring.columns import PLAYERS, leader
from ginsight.scoring.names import Spellings, name_key
from ginsight.scoring.record import Tally
from ginsight.scoring.stakes import amount_text
from ginsight.scoring.standings import Period, standings

SHOWN_PAYMENTS = 10
"""Enough to find a slip and undo it. Older ones still count."""


class Rivalry:
    """From the side of the first name. Use it within one transaction, so that its parts agree."""

    def __init__(
        self, store: Store, spellings: Spellings, names: Sequence[str], since: str | None = None
    ) -> None:
        self._store, self._since, self._given = store, since, names
        self._players = [spellings.player(name) for name in names]
        self._keys = [spellings.keys_of(player) for player in self._players]
        self._pair = min(self._players), max(self._players)
        self._in_order = self._players[0] == self._pair[0]
        self._totals = store.tallies.totals(self._pair, since)

    @property
    def is_one_player(self) -> bool:
        return self._players[0] == self._players[1]

    @cached_property
    def openings(self) -> list[OpeningJson]:
        """There may be several, from before their spellings were merged."""
        return [] if self.is_one_player else self._store.notes.openings(*self._keys)

    @cached_property
    def names(self) -> list[str]:
        noted = {name_key(name): name for opening in self.openings for name in opening.players}
        return [
            self._store.tallies.name_of(player) or noted.get(player, given)
            for player, given in zip(self._players, self._given, strict=True)
        ]

    @cached_property
    def tally(self) -> Tally:
        return self._facing(self._totals.tally) + self._start

    @property
    def owed(self) -> Decimal:
        """By the second player to the first, and negative if it is the other way round."""
        won = self._facing(self._totals.after).winnings + self._opening.winnings
        return won - self._store.notes.paid(*self._keys[::-1]) + self._store.notes.paid(*self._keys)

    def record_json(self) -> RecordJson:
        tally = self.tally
        return RecordJson(
            players=self.names,
            games=tally.games,
            points=tally.points,
            gins=tally.gins,
            undercuts=tally.undercuts,
            played=tally.played,
            leader=leader(tally.points),
            margin=abs(tally.lead),
            debt=owed_json(self.owed),
        )

    def head_to_head_json(self, period: Period) -> HeadToHeadJson:
        opening, sign = self._opening, 1 if self._in_order else -1
        carried = CarriedJson(games=opening.games, points=opening.points, debt=owed_json(opening.winnings))
        return HeadToHeadJson(
            **dict(self.record_json()),
            period=period,
            lead=[
                LeadJson(games=games, lead=self._start.lead + sign * lead)
                for games, lead in self._store.tallies.leads(self._pair, self._totals)
            ],
            knocks=[
                KnocksWithCountJson(count=count, by=self._knocks(count)) for count in self.tally.knock_counts
            ],
            all_knocks=self._knocks(None),
            opening=None if opening == Tally() else carried,
            payments=self._payments(),
        )

    @cached_property
    def _opening(self) -> Tally:
        total = Tally()
        for opening in self.openings:
            total += (
                opening.tally if name_key(opening.players[0]) in self._keys[0] else opening.tally.swapped()
            )
        return total

    @property
    def _start(self) -> Tally:
        """A paper tally has no dates, so it counts only toward all time."""
        return Tally() if self._since else self._opening

    def _facing(self, tally: Tally) -> Tally:
        return tally if self._in_order else tally.swapped()

    def _knocks(self, count: int | None) -> list[KnocksJson]:
        figures = (self.tally.knocks_of(player, count) for player in PLAYERS)
        return [KnocksJson(knocks=knocks, undercut=undercut) for knocks, undercut in figures]

    def _payments(self) -> list[PaymentJson]:
        payments = [
            PaymentJson(id=payment.id, at=payment.at, payer=payer, amount=amount_text(payment.amount))
            for payer in (() if self.is_one_player else PLAYERS)
            for payment in self._store.notes.latest_payments(
                self._keys[payer], self._keys[1 - payer], SHOWN_PAYMENTS
            )
        ]
        return sorted(payments, key=lambda payment: payment.at, reverse=True)[:SHOWN_PAYMENTS]


def standings_json(rivalries: Sequence[Rivalry], period: Period) -> StandingsJson:
    table = standings({(each.names[0], each.names[1]): each.tally for each in rivalries})
    rows = [
        StandingJson(
            place=row.place,
            name=row.name,
            played=row.tally.played,
            won=row.tally.games[0],
            margin=row.tally.lead,
        )
        for row in table
    ]
    pairs = (rivalry.record_json() for rivalry in rivalries)
    rivals = [
        pair for pair in pairs if pair.played or any(pair.points) or (pair.debt and period is Period.ALL)
    ]
    return StandingsJson(period=period, standings=rows, rivals=sorted(rivals, key=lambda pair: -pair.played))
