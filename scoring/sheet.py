"""The score sheet, as a pure function of the rules and the hands played."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginsight.scoring.columns import Column, Scores, add, leader
from ginsight.scoring.rules import Rules

HOLLYWOOD_COLUMNS = 3


@dataclass(frozen=True, slots=True)
class Result:
    """All that the sheet needs to know of a hand. The players are 0 and 1."""

    winner: int | None
    points: int
    dead: bool = False
    game: int = 1
    """The game of a match that it was played in. No correction moves a hand into another game."""


@dataclass(frozen=True, slots=True)
class Row:
    """A hand that counts."""

    index: int
    """Its place among the results."""
    dealer: int
    totals: tuple[Scores | None, ...]
    """The running totals after it in each column, or None where it was not entered."""


@dataclass(frozen=True, slots=True)
class Pair:
    """Under two hands: one deal, played once or twice so far."""

    indices: tuple[int, ...]
    points: Scores

    @property
    def complete(self) -> bool:
        return len(self.indices) == 2

    @property
    def margin(self) -> int:
        return abs(self.points[0] - self.points[1])


@dataclass(frozen=True, slots=True)
class Game:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    pairs: tuple[Pair, ...]
    next_dealer: int

    @property
    def winner(self) -> int | None:
        """Once every column is closed: who has more points over all of them, or else won more of them."""
        finals = [column.final for column in self.columns if column.final]
        if len(finals) < len(self.columns):
            return None
        if len(finals) == 1:
            return self.columns[0].winner  # even if the other player's boxes add up to more
        richer = leader((sum(final[0] for final in finals), sum(final[1] for final in finals)))
        return richer if richer is not None else leader(_wins([column.winner for column in self.columns]))


@dataclass(frozen=True, slots=True)
class Sheet:
    games: tuple[Game, ...]
    """One, unless it is a match. The last is the one in play, which may have no hand yet."""
    wins: Scores
    winner: int | None

    @property
    def over(self) -> bool:
        return self.winner is not None


def keep_score(rules: Rules, results: Sequence[Result], first_dealer: int = 0) -> Sheet:
    """Add up the hands. Those after the end of their game, or in a game not yet reached, get no row."""
    games: list[Game] = []
    while True:
        hands = {index: result for index, result in enumerate(results) if result.game == len(games) + 1}
        games.append(_play(rules, hands, games[-1].next_dealer if games else first_dealer))
        wins = _wins([game.winner for game in games])
        if max(wins) == rules.match_games:
            return Sheet(tuple(games), wins, leader(wins))
        if games[-1].winner is None:
            return Sheet(tuple(games), wins, None)


def _play(rules: Rules, hands: dict[int, Result], dealer: int) -> Game:
    columns = [Column()] * (HOLLYWOOD_COLUMNS if rules.hollywood else 1)
    reach = [0, 0]  # how many columns from the left each player's wins go into
    rows: list[Row] = []
    for index, result in hands.items():
        entered = [number for number, column in enumerate(columns) if column.open]
        if not entered:
            break
        if result.winner is not None:
            # A player shut out of the closed columns starts in the first open one.
            reach[result.winner] = max(reach[result.winner], entered[0]) + 1
            entered = [number for number in entered if number < reach[result.winner]]
            for number in entered:
                columns[number] = columns[number].enter(result.winner, result.points)
        totals = tuple(column.totals if number in entered else None for number, column in enumerate(columns))
        rows.append(Row(index, dealer, totals))
        if rules.two_hands and len(rows) % 2:
            dealer = 1 - dealer  # the same deal again, sides swapped, whatever the first hand brought
        else:
            columns = [column.close_if_won(rules) for column in columns]
            dealer = _next_dealer(dealer, result, rules)
    pairs = _pair_up([row.index for row in rows], hands) if rules.two_hands else ()
    return Game(tuple(columns), tuple(rows), pairs, dealer)


def _next_dealer(dealer: int, result: Result, rules: Rules) -> int:
    if result.dead:
        return dealer
    if result.winner is None or rules.next_dealer == "alternate":
        return 1 - dealer
    return result.winner if rules.next_dealer == "winner" else 1 - result.winner


def _pair_up(indices: list[int], hands: dict[int, Result]) -> tuple[Pair, ...]:
    pairs = []
    for start in range(0, len(indices), 2):
        pair, points = tuple(indices[start : start + 2]), (0, 0)
        for result in (hands[index] for index in pair):
            if result.winner is not None:
                points = add(points, result.winner, result.points)
        pairs.append(Pair(pair, points))
    return tuple(pairs)


def _wins(winners: list[int | None]) -> Scores:
    return winners.count(0), winners.count(1)
