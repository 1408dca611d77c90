"""How the cards lie: the gaps between them, which overlap, and which lie in line. Lengths are card widths."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import pi, radians

import numpy as np
from numpy.typing import NDArray

from ginsight.vision.reading import CARD_LENGTH, Place

Floats = NDArray[np.float64]
Group = tuple[int, ...]

OVERLAPPING = -0.2
"""A gap below this is a true overlap: an outline estimated from one index is off by about half as much."""

IN_LINE_GAP = 1.4
"""Deadwood is set apart by up to a card's length. Farther off, a card could be anything."""
IN_LINE_OFFSET = 0.7
"""Half a card's length: more than half of each card is level with the other."""
IN_LINE_TURN = radians(35)
LONGEST_MELD = 6
"""Cards. A longer pile is most of a hand, and sets the line by itself."""
HEAP_TURN = radians(17)
"""Neighbours in the widest fan differ by less; cards thrown on a discard pile mostly differ by more."""


def turn_between(first: Floats | float, second: Floats | float) -> Floats:
    """The angle between two cards, which look the same after a half turn."""
    return np.asarray(abs((first - second + pi / 2) % pi - pi / 2))


@dataclass(frozen=True, slots=True)
class Spacing:
    """How one group of cards lies from another."""

    gap: float
    offset: float
    """How far one stands before or behind the other, instead of beside it."""
    turn: float

    @property
    def in_line(self) -> bool:
        return self.gap <= IN_LINE_GAP and self.offset <= IN_LINE_OFFSET and self.turn <= IN_LINE_TURN


class Layout:
    """Cards are numbered as their places were given. Those of different photos are never near each other."""

    def __init__(self, places: Sequence[Place], photos: Sequence[int], piles: Sequence[int]) -> None:
        self.centres: Floats = np.array([(place.x, place.y) for place in places], float).reshape(-1, 2)
        self._angles: Floats = np.array([place.angle for place in places], float)
        same_photo = np.equal.outer(photos, photos)
        self._same_pile = same_photo & np.equal.outer(piles, piles)
        self._gaps = np.where(same_photo, self._outline_gaps(), np.inf)

    def _outline_gaps(self) -> Floats:
        """The widest empty band between each two cards along an edge of either; negative if they overlap."""
        x, y = np.moveaxis(self.centres[None] - self.centres[:, None], -1, 0)
        cos, sin = np.cos(self._angles)[:, None], np.sin(self._angles)[:, None]
        turn = self._angles[None] - self._angles[:, None]
        along, across = abs(np.cos(turn)), abs(np.sin(turn))
        lengthwise = abs(x * cos + y * sin) - (CARD_LENGTH + CARD_LENGTH * along + across) / 2
        sideways = abs(y * cos - x * sin) - (1 + CARD_LENGTH * across + along) / 2
        gaps = np.maximum(lengthwise, sideways)
        return np.asarray(np.maximum(gaps, gaps.T))

    def gap(self, first: Group, second: Group) -> float:
        return float(self._gaps[list(first)][:, second].min())

    def share_pile(self, first: Group, second: Group) -> bool:
        return bool(self._same_pile[first[0], second[0]])

    def piles(self, cards: Iterable[int]) -> list[Group]:
        """These cards in the reader's piles."""
        return _joined(cards, self._same_pile)

    def clumps(self, cards: Iterable[int], gap: float = OVERLAPPING) -> list[Group]:
        """These cards, joined wherever two are closer than `gap`."""
        return _joined(cards, self._gaps < gap)

    def direction(self, group: Group) -> float:
        """The mean angle of the group's cards, leaving out any that lie crosswise."""
        angles = self._angles[list(group)]
        typical = angles[turn_between(angles[:, None], angles[None]).sum(axis=1).argmin()]
        turns = (angles - typical + pi / 2) % pi - pi / 2
        return float(typical + turns[abs(turns) < pi / 3].mean())

    def is_heap(self, group: Group) -> bool:
        """Whether the cards were thrown down, rather than spread or fanned."""
        if len(group) < 2:
            return False
        angles = self._angles[list(group)]
        turns = turn_between(angles[:, None], angles[None])
        distances = np.linalg.norm(self.centres[list(group), None] - self.centres[None, list(group)], axis=2)
        np.fill_diagonal(distances, np.inf)
        neighbours = distances < distances.min(axis=1, keepdims=True) - OVERLAPPING
        to_nearest = np.where(neighbours, turns, pi).min(axis=1)
        return bool(np.mean(to_nearest > HEAP_TURN) > 0.5)

    def spacing(self, first: Group, second: Group) -> Spacing:
        larger, smaller = sorted((first, second), key=len, reverse=True)
        own = self.direction(larger)
        turn = (self.direction(smaller) - own + pi / 2) % pi - pi / 2
        # Melds along an arc are level in neither's direction, but they are in the one halfway between.
        on_arc = abs(turn) <= IN_LINE_TURN and len(larger) <= LONGEST_MELD
        directions = (own, own + turn / 2) if on_arc else (own,)
        offset = min(self._offset(first, second, direction) for direction in directions)
        return Spacing(self.gap(first, second), offset, abs(turn))

    def on_line(self, card: int, hand: Sequence[Group]) -> bool:
        """Whether a lone card continues the line of these piles. Stricter than lying in line with one of them."""
        if not hand:
            return False
        direction = self.direction(tuple(member for pile in hand for member in pile))
        return any(
            self.spacing((card,), pile).in_line
            and self._offset((card,), pile, direction) <= IN_LINE_OFFSET
            and not self._is_long_column(pile)
            for pile in hand
        )

    def _is_long_column(self, group: Group) -> bool:
        """Such a hand's line runs down the column, so that a card beside it is off the line."""
        direction = self.direction(group)
        depths = self.centres[list(group)] @ (np.cos(direction), np.sin(direction))
        return len(group) > LONGEST_MELD and float(np.ptp(depths)) > CARD_LENGTH

    def _offset(self, first: Group, second: Group, direction: float) -> float:
        """Zero when one group's depth lies within the other's, as a card does beside a column."""
        depths = self.centres @ (np.cos(direction), np.sin(direction))
        one, another = depths[list(first)], depths[list(second)]
        top, bottom = one.min() - another.min(), one.max() - another.max()
        return float(min(abs(top), abs(bottom))) if top * bottom > 0 else 0.0


def _joined(cards: Iterable[int], linked: NDArray[np.bool_]) -> list[Group]:
    groups: list[Group] = []
    for card in cards:
        links = linked[card].tolist()
        touched = [group for group in groups if any(links[member] for member in group)]
        groups = [group for group in groups if group not in touched]
        groups.append((*(member for group in touched for member in group), card))
    return sorted(tuple(sorted(group)) for group in groups)
