"""One column of the score sheet: two running totals, and the bonuses once it is won."""

from typing import NamedTuple

from ginsight.scoring.breakdown import Basis, Line
from ginsight.scoring.rules import Rules

PLAYERS = (0, 1)

Scores = tuple[int, int]
"""A number for each player."""


def add(scores: Scores, player: int, amount: int) -> Scores:
    return (scores[0] + amount, scores[1]) if player == 0 else (scores[0], scores[1] + amount)


def leader(scores: Scores) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


def count_wins(winners: list[int | None]) -> Scores:
    return winners.count(0), winners.count(1)


class Column(NamedTuple):
    totals: Scores = (0, 0)
    """What counts toward the target: hand points, and their boxes under `boxes_count`."""
    boxes: Scores = (0, 0)
    """One for each hand won, and the extra ones for gin and undercuts."""
    winner: int | None = None
    lines: tuple[tuple[Line, ...], ...] = ()
    """Each player's final total, itemised, once the column is closed."""
    extra_boxes: Scores = (0, 0)
    """Those of `boxes` that were given for gin and undercuts."""
    stopped: bool = False
    """The players ended the game before anybody reached the target. Only then can it be drawn."""
    doubled: bool = False
    """Both final totals are, as in Hollywood's third column at some clubs."""

    @property
    def open(self) -> bool:
        return not self.lines

    @property
    def final(self) -> Scores | None:
        if self.open:
            return None
        first, second = (sum(line.points for line in lines) for lines in self.lines)
        return first, second

    def enter(self, player: int, points: int, extra_boxes: int = 0) -> "Column":
        """Add a won hand to an open column."""
        return self._replace(
            totals=add(self.totals, player, points),
            boxes=add(self.boxes, player, 1 + extra_boxes),
            extra_boxes=add(self.extra_boxes, player, extra_boxes),
        )

    def close_if_won(self, rules: Rules) -> "Column":
        """For a game that has a target."""
        if max(self.totals) < rules.target or (winner := leader(self.totals)) is None:
            return self
        lines = tuple(self._itemise(player, player == winner, rules) for player in PLAYERS)
        return self._replace(winner=winner, lines=lines)

    def stop(self, rules: Rules) -> "Column":
        """Close it as it stands. Boxes are added, but the other bonuses are for reaching the target."""
        if not self.open:
            return self
        lines = tuple(self._itemise(player, False, rules) for player in PLAYERS)
        closed = self._replace(lines=lines, stopped=True)
        return closed._replace(winner=leader(closed.final or self.totals))

    def _itemise(self, player: int, reached_target: bool, rules: Rules) -> tuple[Line, ...]:
        boxes = self.boxes[player]
        lines = [Line("Hand points", self.totals[player], Basis.HAND_POINTS)]
        if reached_target:
            lines.append(Line("Game bonus", rules.game_bonus, Basis.GAME_BONUS))
        if not rules.boxes_count:
            reason = f"{boxes} {'box' if boxes == 1 else 'boxes'} at {rules.box_bonus}"
            lines.append(Line(reason, boxes * rules.box_bonus, Basis.BOXES))
        if reached_target and self.totals[1 - player] == 0:
            lines.append(_shutout(lines, rules))
        if self.doubled:
            lines.append(Line("Third game doubled", sum(line.points for line in lines), Basis.THIRD_GAME))
        return tuple(line for line in lines if line.points or line.basis is Basis.HAND_POINTS)


def _shutout(lines: list[Line], rules: Rules) -> Line:
    if rules.shutout == "double_all":
        return Line("Shutout: whole total doubled", sum(line.points for line in lines), Basis.SHUTOUT)
    if rules.shutout == "double":
        return Line("Shutout: hand points doubled", lines[0].points, Basis.SHUTOUT)
    return Line("Shutout", rules.shutout_bonus, Basis.SHUTOUT)
