"""The periods that a record is kept for, and one table that ranks everybody who played in a period."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from ginsight.scoring.names import name_key
from ginsight.scoring.record import Tally

DAYBREAK_HOUR = 5
"""Local time. A game that ends after midnight still belongs to the evening before."""


class Period(StrEnum):
    TONIGHT = "tonight"
    YEAR = "year"
    ALL = "all"

    def start(self, now: datetime) -> datetime | None:
        """When it began, in the time zone of `now`. The year too begins at daybreak, so no evening is split."""
        if self is Period.ALL:
            return None
        day = (now - timedelta(hours=DAYBREAK_HOUR)).replace(
            hour=DAYBREAK_HOUR, minute=0, second=0, microsecond=0
        )
        return day if self is Period.TONIGHT else day.replace(month=1, day=1)


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """From 1. Players who are level on games won and on margin share a place."""
    name: str
    tally: Tally
    """Against everybody else together, with this player as player 0."""


def standings(records: Mapping[tuple[str, str], Tally]) -> list[Standing]:
    """Rank the players of these pairs by games won, and then by their margin in points."""
    tallies: dict[str, list[Tally]] = {}
    for (player, opponent), tally in records.items():
        if tally.played or any(tally.points) or tally.winnings:
            tallies.setdefault(player, []).append(tally)
            tallies.setdefault(opponent, []).append(tally.swapped())
    totals = {name: Tally.total(own) for name, own in tallies.items()}
    merits = {name: (-tally.games[0], -tally.lead) for name, tally in totals.items()}
    order = sorted(merits.values())
    names = sorted(totals, key=lambda name: (merits[name], name_key(name)))
    return [Standing(order.index(merits[name]) + 1, name, totals[name]) for name in names]
