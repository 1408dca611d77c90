"""One column of the score sheet: two running totals, and the bonuses once it is won."""

from dataclasses import dataclass, replace

from ginsight.scoring.breakdown import Basis, Line
from ginsight.scoring.rules import Rules

PLAYERS = (0, 1)

Scores = tuple[int, int]
"""A number for each player."""


def add(scores: Scores, player: int, amount: int) -> Scores:
    return (scores[0] + amount, scores[1]) if player == 0 else (scores[0], scores[1] + amount)


def leader(scores: Scores) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


@dataclass(frozen=True, slots=True)
class Column:
    totals: Scores = (0, 0)
    """Hand points only: bonuses do not count toward the target."""
    boxes: Scores = (0, 0)
    """Hands won."""
    winner: int | None = None
    lines: tuple[tuple[Line, ...], ...] = ()
    """Each player's final total, itemised, once the column is won."""

    @property
    def open(self) -> bool:
        return self.winner is None

    @property
    def final(self) -> Scores | None:
        if self.open:
            return None
        first, second = (sum(line.points for line in lines) for lines in self.lines)
        return first, second

    def enter(self, player: int, points: int) -> "Column":
        return replace(self, totals=add(self.totals, player, points), boxes=add(self.boxes, player, 1))

    def close_if_won(self, rules: Rules) -> "Column":
        winner = leader(self.totals)
        if winner is None or self.totals[winner] < rules.target:
            return self
        lines = tuple(self._itemise(player, player == winner, rules) for player in PLAYERS)
        return replace(self, winner=winner, lines=lines)

    def _itemise(self, player: int, won: bool, rules: Rules) -> tuple[Line, ...]:
        boxes = self.boxes[player]
        bonuses = [
            Line("Game bonus", rules.game_bonus if won else 0, Basis.GAME_BONUS),
            Line(
                f"{boxes} {'box' if boxes == 1 else 'boxes'} at {rules.box_bonus}",
                boxes * rules.box_bonus,
                Basis.BOXES,
            ),
        ]
        if won and self.totals[1 - player] == 0:
            doubled = Line("Shutout: hand points doubled", self.totals[player], Basis.SHUTOUT)
            bonuses.append(
                doubled if rules.shutout == "double" else Line("Shutout", rules.shutout_bonus, Basis.SHUTOUT)
            )
        return (
            Line("Hand points", self.totals[player], Basis.HAND_POINTS),
            *(line for line in bonuses if line.points),
        )
