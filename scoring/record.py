"""The record between two players, as a pure function of their sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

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
    knocks: tuple[Knock, ...] = ()

    @property
    def lead(self) -> int:
        """Player 0's points less player 1's."""
        return self.points[0] - self.points[1]

    @staticmethod
    def total(tallies: Sequence["Tally"]) -> "Tally":
        columns = zip(Tally()._pairs, *(tally._pairs for tally in tallies), strict=True)
        games, points, gins, undercuts = (
            (sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)) for pairs in columns
        )
        winnings = sum((tally.winnings for tally in tallies), NOTHING)
        knocks = tuple(knock for tally in tallies for knock in tally.knocks)
        return Tally(sum(tally.played for tally in tallies), games, points, gins, undercuts, winnings, knocks)

    def swapped(self) -> "Tally":
        """The same, from the other player's side."""
        games, points, gins, undercuts = ((second, first) for first, second in self._pairs)
        knocks = tuple(Knock(1 - player, count, undercut) for player, count, undercut in self.knocks)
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
        return len(own), sum(knock.undercut for knock in own)

    @property
    def _pairs(self) -> tuple[Scores, ...]:
        return self.games, self.points, self.gins, self.undercuts


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """A single game, one game of a match or one column of Hollywood."""

    game: int
    column: int
    """Each is counted from 0."""
    last_hand: int
    """An index into the results. The game belongs to the evening on which that hand was played."""
    tally: Tally


def finished_games(
    sheet: Sheet, results: Sequence[Result], stake: Decimal = NOTHING
) -> Iterator[FinishedGame]:
    """What a sheet adds to the record, at so much a point."""
    for game_number, game in enumerate(sheet.games):
        seen: set[int] = set()
        for number, column in enumerate(game.columns):
            # A column that was stopped before anybody won a hand in it was never a game.
            if column.open or column.boxes == (0, 0):
                continue
            entered = [row.index for row in game.rows if row.totals[number]]
            # A Hollywood hand is in up to three columns, and its gin or undercut counts with the first.
            hands = [results[index] for index in entered if index not in seen]
            seen.update(entered)
            yield FinishedGame(game_number, number, entered[-1], _tally(column, hands, stake))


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
        knocks=tuple(
            Knock(hand.knocker, hand.knocker_count, hand.kind is Kind.UNDERCUT)
            for hand in hands
            if hand.kind and hand.knocker is not None and hand.knocker_count is not None
        ),
    )
