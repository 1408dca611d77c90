"""The search behind every arrangement: which groups of cards to use, when each card can be used once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ginsight.scoring.breakdown import Layoff, Meld
from ginsight.scoring.cards import JOKER_BIT, Card
from ginsight.scoring.rules import Rules

# A point outweighs any number of layoffs, and a layoff any number of groups. So among the lowest counts
# the search keeps cards in the player's own melds, and a run of six in one piece, as a player would.
_PER_POINT = 1000
_PER_LAYOFF = 20
_PER_GROUP = 1


class Group(NamedTuple):
    """Cards that leave the deadwood together: a meld, or a chain of layoffs."""

    needs: int
    """A bit for each natural card and, for layoffs, one for the end of the meld that they take up."""
    jokers: int
    value: int
    meld: Meld | None = None
    layoffs: tuple[Layoff, ...] = ()


def measure(cards: Iterable[Card], rules: Rules) -> tuple[int, int, int]:
    """The mask of the natural cards, the number of jokers, and what they all count as deadwood."""
    bits = value = 0
    for card in cards:
        bits += card.bit
        value += rules.value_of(card)
    jokers, naturals = divmod(bits, JOKER_BIT)
    return naturals, jokers, value


class Packing:
    """Settles the lowest free bit, in a group or alone, then the rest; each remainder is solved once."""

    def __init__(self, groups: Sequence[Group], jokers: int) -> None:
        self._jokers = jokers
        self._free = 0
        self._starting_at: dict[int, list[Group]] = {}
        for group in groups:
            self._free |= group.needs
            self._starting_at.setdefault(group.needs & -group.needs, []).append(group)
        self._solved: dict[tuple[int, int], tuple[int, tuple[Group, ...]]] = {}

    def best(self) -> tuple[Group, ...]:
        """The groups that take the most points out of the deadwood."""
        return self._best(self._free, self._jokers)[1]

    def saved_without(self, bits: int, jokers: int) -> int:
        """The most points that can be taken out of the deadwood once these bits and jokers are spent."""
        return sum(group.value for group in self._best(self._free & ~bits, self._jokers - jokers)[1])

    def worth(self, points: int) -> Iterator[tuple[Group, ...]]:
        """Every choice of groups that takes at least this many points out of the deadwood."""
        return self._worth(self._free, self._jokers, points)

    def _best(self, free: int, jokers: int) -> tuple[int, tuple[Group, ...]]:
        if not free:
            return 0, ()
        if best := self._solved.get((free, jokers)):
            return best
        best = self._best(free & free - 1, jokers)
        for group in self._fitting(free, jokers):
            merit, rest = self._best(free ^ group.needs, jokers - group.jokers)
            merit += group.value * _PER_POINT - len(group.layoffs) * _PER_LAYOFF - _PER_GROUP
            if merit > best[0]:
                best = merit, (group, *rest)
        self._solved[free, jokers] = best
        return best

    def _worth(self, free: int, jokers: int, points: int) -> Iterator[tuple[Group, ...]]:
        if sum(group.value for group in self._best(free, jokers)[1]) < points:
            return
        if not free:
            yield ()
            return
        for group in self._fitting(free, jokers):
            for rest in self._worth(free ^ group.needs, jokers - group.jokers, points - group.value):
                yield group, *rest
        yield from self._worth(free & free - 1, jokers, points)

    def _fitting(self, free: int, jokers: int) -> list[Group]:
        groups = self._starting_at.get(free & -free, ())
        return [group for group in groups if group.needs & free == group.needs and group.jokers <= jokers]
