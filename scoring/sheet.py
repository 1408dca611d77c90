"""The score sheet, as a pure function of the rules and the hands played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from ginsight.scoring.breakdown import Kind
from ginsight.scoring.cards import Card
from ginsight.scoring.columns import Column, Scores, add, count_wins, leader
from ginsight.scoring.rules import Rules


class Result(NamedTuple):
    """All that the sheet needs to know of a hand. The players are 0 and 1."""

    winner: int | None
    points: int
    dead: bool = False
    game: int = 1
    """The game of a match that it was played in. No correction moves a hand into another game."""
    kind: Kind | None = None
    """None for a dead hand or an agreed score."""
    upcard: Card | None = None
    knocker: int | None = None
    knocker_count: int | None = None
    deal: int = 0
    """Under two hands, results are paired only within the same number here."""

    @property
    def is_gin(self) -> bool:
        return self.kind in (Kind.GIN, Kind.BIG_GIN)

    def extra_boxes(self, rules: Rules) -> int:
        """The boxes that its winner gets besides the one for the hand."""
        if not (rules.gin_boxes or rules.undercut_boxes):
            return 0
        boxes = rules.gin_boxes if self.is_gin else rules.undercut_boxes if self.kind is Kind.UNDERCUT else 0
        return boxes * 2 if rules.doubles(self.upcard) else boxes

    def box_points(self, rules: Rules) -> int:
        """What its boxes add to the running total at once, which they do only under `boxes_count`."""
        counted = rules.boxes_count and self.winner is not None
        return (1 + self.extra_boxes(rules)) * rules.box_bonus if counted else 0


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
class GameScore:
    """One game of a match, or the only one, added up."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    pairs: tuple[Pair, ...]
    next_dealer: int

    @property
    def final(self) -> Scores | None:
        """Each player's final totals over all the columns, once every one is closed."""
        finals = [column.final for column in self.columns if column.final]
        if len(finals) < len(self.columns):
            return None
        return sum(final[0] for final in finals), sum(final[1] for final in finals)

    @property
    def winner(self) -> int | None:
        """Once every column is closed: who has more points over all of them, or else won more of them."""
        if self.final is None:
            return None
        if len(self.columns) == 1:
            return self.columns[0].winner  # even if the other player's boxes add up to more
        richer = leader(self.final)
        return (
            richer if richer is not None else leader(count_wins([column.winner for column in self.columns]))
        )


@dataclass(frozen=True, slots=True)
class Sheet:
    games: tuple[GameScore, ...]
    """One, unless it is a match. The last is the one in play, which may have no hand yet."""
    wins: Scores
    winner: int | None
    stopped: bool = False
    """The players ended it before the rules did. It may then be drawn."""

    @property
    def over(self) -> bool:
        return self.stopped or self.winner is not None

    @property
    def points(self) -> Scores:
        """Over all games and columns, with the bonuses of those that are closed."""
        scores = [column.final or column.totals for game in self.games for column in game.columns]
        return sum(each[0] for each in scores), sum(each[1] for each in scores)


def keep_score(rules: Rules, results: Sequence[Result], first_dealer: int = 0, ended: bool = False) -> Sheet:
    """Add up the hands. Those after the end of their game, or in a game not yet reached, get no row.

    If the players have `ended` play, the game that is still open is closed as it stands.
    """
    games: list[GameScore] = []
    while True:
        hands = {index: result for index, result in enumerate(results) if result.game == len(games) + 1}
        games.append(_play(rules, hands, games[-1].next_dealer if games else first_dealer))
        wins = count_wins([game.winner for game in games])
        if max(wins) == rules.match_games:
            return Sheet(tuple(games), wins, leader(wins))
        if games[-1].winner is None:
            return _stop(rules, games) if ended else Sheet(tuple(games), wins, None)


def _stop(rules: Rules, games: list[GameScore]) -> Sheet:
    *finished, last = games
    # A match that is ended between two games has no last game to close.
    if last.rows or not finished:
        finished.append(replace(last, columns=tuple(column.stop(rules) for column in last.columns)))
    wins = count_wins([game.winner for game in finished])
    return Sheet(tuple(finished), wins, leader(wins), stopped=True)


def _play(rules: Rules, hands: dict[int, Result], dealer: int) -> GameScore:
    columns = (
        [Column(), Column(), Column(doubled=rules.third_game_doubles)] if rules.hollywood else [Column()]
    )
    reach = [0, 0]  # how many columns from the left each player's wins go into
    rows: list[Row] = []
    paired = _paired(hands) if rules.two_hands else []
    firsts, alone = {pair[0] for pair in paired}, {pair[0] for pair in paired[:-1] if len(pair) == 1}
    still_open = list(range(len(columns)))
    for index, result in hands.items():
        if not still_open:
            break
        entered = still_open
        if result.winner is not None:
            # A player shut out of the closed columns starts in the first open one.
            reach[result.winner] = max(reach[result.winner], entered[0]) + 1
            entered = [number for number in entered if number < reach[result.winner]]
            points, extra_boxes = result.points + result.box_points(rules), result.extra_boxes(rules)
            for number in entered:
                columns[number] = columns[number].enter(result.winner, points, extra_boxes)
        totals = [column.totals if number in entered else None for number, column in enumerate(columns)]
        rows.append(Row(index, dealer, tuple(totals)))
        if index in alone:
            dealer = _next_dealer(1 - dealer, result, rules)  # its other hand was deleted, and play went on
        elif index in firsts:
            dealer = 1 - dealer  # the same deal again, sides swapped, whatever the first hand brought
        else:
            if not rules.endless:
                columns = [column.close_if_won(rules) for column in columns]
                still_open = [number for number in still_open if columns[number].open]
            dealer = _next_dealer(dealer, result, rules)
    counted = {row.index for row in rows}
    pairs = tuple(_pair(pair, hands, rules) for pair in paired if pair[0] in counted)
    return GameScore(tuple(columns), tuple(rows), pairs, dealer)


def _next_dealer(dealer: int, result: Result, rules: Rules) -> int:
    if result.dead:
        return dealer
    if result.winner is None or rules.next_dealer == "alternate":
        return 1 - dealer
    return result.winner if rules.next_dealer == "winner" else 1 - result.winner


def _paired(hands: dict[int, Result]) -> list[tuple[int, ...]]:
    deals = [tuple(indices) for _, indices in groupby(hands, lambda index: hands[index].deal)]
    return [indices[start : start + 2] for indices in deals for start in range(0, len(indices), 2)]


def _pair(indices: tuple[int, ...], hands: dict[int, Result], rules: Rules) -> Pair:
    points = (0, 0)
    for result in (hands[index] for index in indices):
        if result.winner is not None:
            points = add(points, result.winner, result.points + result.box_points(rules))
    return Pair(indices, points)
