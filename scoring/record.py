"""The record between two players, as a pure function of their sheets.

Tallies add and subtract, so the record of any run of games is the difference of two running totals.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import add, sub
from typing import Any, NamedTuple

from ginsight.scoring.breakdown import Kind
from ginsight.scoring.columns import Column, Scores, count_wins
from ginsight.scoring.sheet import Result, Sheet
from ginsight.scoring.stakes import NOTHING

PLOTTED_GAMES = 60
"""The most steps in a plot of the lead. On a phone each is then five pixels wide."""


class Knock(NamedTuple):
    player: int
    knocker_count: int
    undercut: bool


@dataclass(frozen=True, slots=True)
class Tally:
    """What some finished games came to. Each pair holds player 0's figure and then player 1's."""

    played: int = 0
    """Drawn games included."""
    games: Scores = (0, 0)
    points: Scores = (0, 0)
    """Final totals, with their bonuses."""
    gins: Scores = (0, 0)
    undercuts: Scores = (0, 0)
    """Those that the player scored, as the defender."""
    winnings: Decimal = NOTHING
    """What player 0 won at the stakes; negative if player 1 did."""
    knocks: Counter[Knock] = field(default_factory=Counter)

    @property
    def lead(self) -> int:
        """Player 0's points less player 1's."""
        return self.points[0] - self.points[1]

    def __add__(self, other: "Tally") -> "Tally":
        return self._combine(other, add)

    def __sub__(self, other: "Tally") -> "Tally":
        return self._combine(other, sub)

    def swapped(self) -> "Tally":
        """The same, from the other player's side."""
        games, points, gins, undercuts = ((second, first) for first, second in self._pairs)
        knocks = Counter({knock._replace(player=1 - knock.player): n for knock, n in self.knocks.items()})
        return Tally(self.played, games, points, gins, undercuts, -self.winnings, knocks)

    @property
    def knock_counts(self) -> list[int]:
        """Every count that either player knocked with, lowest first. Gin is 0."""
        return sorted({knock.knocker_count for knock in self.knocks})

    def knocks_of(self, player: int, count: int | None = None) -> tuple[int, int]:
        """How often the player knocked with this count, or with any, and how often that was undercut."""
        own = [
            knock for knock in self.knocks if knock.player == player and count in (None, knock.knocker_count)
        ]
        return sum(self.knocks[knock] for knock in own), sum(
            self.knocks[knock] for knock in own if knock.undercut
        )

    @property
    def _pairs(self) -> tuple[Scores, ...]:
        return self.games, self.points, self.gins, self.undercuts

    def _combine(self, other: "Tally", by: Callable[[Any, Any], Any]) -> "Tally":
        games, points, gins, undercuts = (
            (by(ours[0], theirs[0]), by(ours[1], theirs[1]))
            for ours, theirs in zip(self._pairs, other._pairs, strict=True)
        )
        winnings, knocks = by(self.winnings, other.winnings), by(self.knocks, other.knocks)
        return Tally(by(self.played, other.played), games, points, gins, undercuts, winnings, knocks)


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """A single game, one game of a match or one column of Hollywood."""

    last_hand: int
    """An index into the results. The game belongs to the evening on which that hand was played."""
    tally: Tally


def finished_games(
    sheet: Sheet, results: Sequence[Result], stake: Decimal = NOTHING
) -> Iterator[FinishedGame]:
    """What a sheet adds to the record, at so much a point."""
    for game in sheet.games:
        seen: set[int] = set()
        for number, column in enumerate(game.columns):
            # A column that was stopped before anybody won a hand in it was never a game.
            if column.open or column.boxes == (0, 0):
                continue
            entered = [row.index for row in game.rows if row.totals[number]]
            # A Hollywood hand is in up to three columns, and its gin or undercut counts with the first.
            hands = [results[index] for index in entered if index not in seen]
            seen.update(entered)
            yield FinishedGame(entered[-1], _tally(column, hands, stake))


def opening_balance(games: Scores, points: Scores, owed: Decimal = NOTHING) -> Tally:
    """A tally kept on paper until now. `owed` is what player 1 owes player 0, and may be negative."""
    return Tally(sum(games), games, points, winnings=owed)


def plotted_games(played: int) -> list[int]:
    """After how many games to plot the lead: from 0 to all of them, evenly thinned if they are many."""
    steps = min(played, PLOTTED_GAMES)
    return [0, *(played * step // steps for step in range(1, steps + 1))]


def _tally(column: Column, hands: list[Result], stake: Decimal) -> Tally:
    points = column.final or column.totals
    return Tally(
        played=1,
        games=count_wins([column.winner]),
        points=points,
        gins=count_wins([hand.winner for hand in hands if hand.is_gin]),
        undercuts=count_wins([hand.winner for hand in hands if hand.kind is Kind.UNDERCUT]),
        winnings=(points[0] - points[1]) * stake,
        knocks=Counter(
            Knock(hand.knocker, hand.knocker_count, hand.kind is Kind.UNDERCUT)
            for hand in hands
            if hand.kind and hand.knocker is not None and hand.knocker_count is not None
        ),
    )
