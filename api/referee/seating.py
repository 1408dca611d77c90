"""Giving piles to players, from where they lie and how many cards that leaves each. Faces play no part.

Every way of sharing out the piles gets a cost: roughly the natural logarithm of how many times rarer such a
table is than a tidy one. The cheapest is scored, and those close behind it become questions.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ginsight.api.referee.case import Seat
from ginsight.api.referee.layout import IN_LINE_GAP, Floats, Group, Layout, Spacing
from ginsight.scoring.breakdown import HAND_SIZE

# Two piles of one hand: the cost of a card width of gap or offset, and of a radian, beyond what is free.
GAP_COST = 2.5
OFFSET_COST, FREE_OFFSET, FULL_OFFSET = 2.0, 0.35, 1.6
TURN_COST, FREE_TURN, FULL_TURN = 3.0, 0.35, 1.1
HEAP_IN_HAND = 2.0
TOPLESS_IN_HAND, TOPLESS_CARD = 1.5, 0.4
"""The top card of a real pile shows whole 99 times in 100. Cards pictured on a screen or a pad never do."""

# Cards that are nobody's: one pile is usual, a second one is not, and nor is a long tidy one.
DISCARD_PILE, LOOSE_DISCARD, STRAY_PILE = 1.5, 2.0, 4.5
SPREAD_DISCARD, HEAPED_DISCARD = 0.7, 0.2
DISCARD_IN_LINE = 3.0
PILE_CUT = 3.0
"""Sharing out a pile whose parts touch but do not overlap."""

# The sizes of the hands.
MOVED_LAYOFF = 1.0
FIRST_MISSING, NEXT_MISSING = 6.0, 2.5
FIRST_EXTRA, NEXT_EXTRA = 4.0, 3.0
ONE_HAND_ONLY = 16.0
FALSE_CARD = 2.0
"""Leaving out a card that the reader was unsure of."""
MOST_SHAKY = 2

MOST_PARTS = 10
"""All 3^10 ways to share out ten parts take milliseconds. Beyond that the closest piles are joined first."""
MOST_SEATINGS = 24


@dataclass(frozen=True, slots=True)
class Seating:
    seats: dict[int, Seat | None]
    cost: float
    """Of where the piles lie. `size_cost` comes on top, since the players may yet add or remove cards."""


@cache
def size_cost(first: int, second: int) -> float:
    fewer, more = sorted((first, second))
    if fewer == 0:
        return ONE_HAND_ONLY + NEXT_MISSING * abs(more - HAND_SIZE)
    cost = MOVED_LAYOFF * max(0, min(more - HAND_SIZE, HAND_SIZE - fewer))
    extra = first + second - 2 * HAND_SIZE
    if extra > 0:
        return cost + FIRST_EXTRA + NEXT_EXTRA * (extra - 1)
    return cost + FIRST_MISSING + NEXT_MISSING * (-extra - 1) if extra else cost


@cache
def trimmed(first: int, second: int, shaky_first: int, shaky_second: int) -> tuple[float, int, int]:
    """The least cost of two hands that may each lose their shaky cards, and how many each loses for it."""
    return min(
        (size_cost(first - one, second - another) + FALSE_CARD * (one + another), one, another)
        for one in range(shaky_first + 1)
        for another in range(shaky_second + 1)
    )


def _link_cost(spacing: Spacing) -> float:
    offset = min(max(spacing.offset, FREE_OFFSET), FULL_OFFSET) - FREE_OFFSET
    turn = min(max(spacing.turn, FREE_TURN), FULL_TURN) - FREE_TURN
    return GAP_COST * max(spacing.gap, 0) + OFFSET_COST * offset + TURN_COST * turn


def _level(spacing: Spacing) -> float:
    """1 for piles in line, fading to 0 as the gap between them doubles."""
    return replace(spacing, gap=0).in_line * float(np.clip(2 - spacing.gap / IN_LINE_GAP, 0, 1))


class _Parts:
    """The groups that are shared out whole, with what each costs alone and with each other."""

    def __init__(self, layout: Layout, clumps: Sequence[Group], topless: Collection[int]) -> None:
        self.groups = list(clumps)
        heaps = np.array([layout.is_heap(clump) for clump in clumps])
        buried = np.array([len(clump) - 1 for clump in clumps])
        unreal = np.array([clump[0] in topless for clump in clumps])
        self.in_hand = HEAP_IN_HAND * heaps + unreal * (TOPLESS_IN_HAND + TOPLESS_CARD * buried)
        self.discarded = np.where(heaps | unreal, HEAPED_DISCARD, SPREAD_DISCARD) * buried
        self.link, self.stray, self.cut, self.in_line = np.zeros((4, len(clumps), len(clumps)))
        for a, b in combinations(range(len(clumps)), 2):
            spacing, touching = layout.spacing(clumps[a], clumps[b]), layout.share_pile(clumps[a], clumps[b])
            # A layoff may be put down at any angle, so long as it touches its meld.
            self.link[a, b] = self.link[b, a] = _link_cost(spacing) * (0.5 if touching else 1)
            self.stray[a, b] = self.stray[b, a] = (
                SPREAD_DISCARD
                if touching
                else min(STRAY_PILE, LOOSE_DISCARD + GAP_COST * max(spacing.gap, 0))
            )
            self.cut[a, b] = self.cut[b, a] = PILE_CUT * touching
            self.in_line[a, b] = self.in_line[b, a] = DISCARD_IN_LINE * _level(spacing)
        while len(self.groups) > MOST_PARTS:
            self._join_closest()

    def _join_closest(self) -> None:
        a, b = min(combinations(range(len(self.groups)), 2), key=self.link.__getitem__)
        self.groups[a] += self.groups.pop(b)
        self.in_hand[a] += self.in_hand[b] + self.link[a, b]
        self.discarded[a] += self.discarded[b] + self.stray[a, b] + SPREAD_DISCARD
        self.in_hand, self.discarded = np.delete(self.in_hand, b), np.delete(self.discarded, b)

        def joined(pairs: Floats, combine: np.ufunc) -> Floats:
            pairs[a] = pairs[:, a] = combine(pairs[a], pairs[b])
            return np.delete(np.delete(pairs, b, axis=0), b, axis=1)

        self.link, self.stray = joined(self.link, np.minimum), joined(self.stray, np.minimum)
        self.cut, self.in_line = joined(self.cut, np.maximum), joined(self.in_line, np.maximum)


@cache
def _subsets(count: int) -> NDArray[np.int64]:
    """A row for each subset of `count` things, in the order of their bit masks."""
    return np.arange(1 << count)[:, None] >> np.arange(count) & 1


@cache
def _sharings(count: int) -> NDArray[np.int64]:
    """Every two disjoint subsets, as two rows of bit masks."""
    masks = np.arange(1 << count, dtype=np.int16)
    return np.array(np.nonzero(masks[:, None] & masks == 0))


def _tree_costs(links: Floats) -> Floats:
    """For every subset, the cheapest links that hold it together: some member hangs on by one link alone."""
    members = _subsets(len(links)).astype(bool)
    others = members[:, None, :] & ~np.eye(len(links), dtype=bool)
    hanging = np.where(members, np.where(others, links, np.inf).min(axis=2), np.inf)
    costs, sizes = np.zeros(len(members)), members.sum(axis=1)
    for size in range(2, len(links) + 1):
        masks = np.flatnonzero(sizes == size)
        costs[masks] = (costs[masks[:, None] ^ 1 << np.arange(len(links))] + hanging[masks]).min(axis=1)
    return costs


def _parting_costs(pairs: Floats) -> Floats:
    """For every subset, the sum over pairs with one member in it and one outside."""
    members = _subsets(len(pairs))
    return np.asarray((members @ pairs * (1 - members)).sum(axis=1))


def seatings(
    layout: Layout,
    clumps: Sequence[Group],
    shaky: Collection[int],
    topless: Collection[int],
    photos: Sequence[int] | None,
) -> list[Seating]:
    """The likeliest ways to share out the clumps, best first.

    `shaky` cards may be no cards at all, and `topless` ones lie in a pile where no card shows whole.
    Given each card's photo, a card can only be that seat's or nobody's. Otherwise both hands are in one
    photo, and a seating is not listed again with its seats swapped.
    """
    if not clumps:
        return [Seating({}, 0.0)]
    parts = _Parts(layout, clumps, topless)
    count = len(parts.groups)
    members, (first, second) = _subsets(count), _sharings(count)
    if photos is None:
        allowed = first > second
    else:
        in_second = sum(photos[group[0]] << number for number, group in enumerate(parts.groups))
        allowed = (first & in_second == 0) & (second & ~in_second == 0)
    first, second = first[allowed], second[allowed]
    nobody = (1 << count) - 1 - first - second

    cuts = _parting_costs(parts.cut) / 2  # each cut is met from both sides
    as_hand = _tree_costs(parts.link) + members @ parts.in_hand + cuts
    as_discards = _tree_costs(parts.stray) + members @ parts.discarded + cuts
    as_discards += DISCARD_PILE * members.any(axis=1) + _parting_costs(parts.in_line)
    costs = as_hand[first] + as_hand[second] + as_discards[nobody]

    sizes = members @ [len(group) for group in parts.groups]
    spare = np.minimum(members @ [sum(card in shaky for card in group) for group in parts.groups], MOST_SHAKY)
    shape = (sizes.max() + 1,) * 2 + (MOST_SHAKY + 1,) * 2
    codes = np.ravel_multi_index((sizes[first], sizes[second], spare[first], spare[second]), shape)
    distinct, which = np.unique(codes, return_inverse=True)
    counted = np.array(
        [trimmed(*hands)[0] for hands in np.transpose(np.unravel_index(distinct, shape)).tolist()]
    )

    def seats(index: int) -> dict[int, Seat | None]:
        return {
            card: 0 if first[index] >> number & 1 else 1 if second[index] >> number & 1 else None
            for number, group in enumerate(parts.groups)
            for card in group
        }

    best = np.argsort(costs + counted[which], kind="stable")[:MOST_SEATINGS]
    return [Seating(seats(index), float(costs[index])) for index in best.tolist()]
