"""How piles lie, whoever owns them: each one's shape, and each two as neighbours. Lengths are card widths."""

from collections.abc import Sequence
from math import radians

import numpy as np

from ginsight.api.referee.geometry import FAR, OVERLAPPING, Floats, Geometry, Pile, turn_between
from ginsight.vision.reading import CARD_LENGTH

LONGEST_MELD = 6
"""Cards. A longer pile is most of a hand."""
HEAP_TURN = radians(17)
"""Neighbours in the widest fan differ by less; cards thrown on a discard pile mostly differ by more."""


def ramp(value: Floats, start: float, end: float) -> Floats:
    """0 at `start` and 1 at `end`, and no more or less beyond them."""
    return np.minimum(np.maximum((value - start) / (end - start), 0), 1)


class Piles:
    """The arrays have a row for each of `members`."""

    def __init__(self, geometry: Geometry, members: Sequence[Pile]) -> None:
        self.members = members
        self.sizes = np.array([len(pile) for pile in members])
        self.lone = self.sizes == 1
        self.centres = np.array([geometry.centres[list(pile)].mean() for pile in members])
        self._order, self._starts = np.concatenate(members), np.cumsum(self.sizes) - self.sizes
        self.gaps = self.least(self.least(geometry.gaps).T) + FAR * np.eye(len(members))
        firsts = self._order[self._starts]
        self.touching = geometry.same_pile[firsts][:, firsts]
        """Whether the reader took two for one pile."""
        self.in_one_photo = len(set(geometry.photos[firsts])) == 1
        self.heap = np.array([_is_heap(geometry, pile) for pile in members])
        self.spread = np.array([_is_spread(geometry, pile) for pile in members])

    def least(self, by_card: Floats) -> Floats:
        """The least value in each pile, along the last axis."""
        return np.minimum.reduceat(by_card[..., self._order], self._starts, axis=-1)


def links(geometry: Geometry, piles: Piles) -> tuple[dict[str, Floats], Floats]:
    """For each two piles, how odd they are as neighbours in a hand, and how well they lie in line."""
    directions = np.array([_direction(geometry, pile) for pile in piles.members])
    turn, each = turn_between(directions[:, None], directions), np.arange(len(piles.members))

    def offset(direction: Floats) -> Floats:
        """Zero when one pile's extent that way lies within the other's, as a card's does beside a column."""
        depths = (geometry.centres * np.exp(-1j * direction)[..., None]).real
        ends = [least[each[:, None], each, each] - least[each[:, None], each, each[:, None]]
                for least in (piles.least(depths), -piles.least(-depths))]  # fmt: skip
        return np.where(ends[0] * ends[1] > 0, np.minimum(abs(ends[0]), abs(ends[1])), 0)

    # The larger pile sets the line. Along an arc, the line runs halfway between two piles' directions.
    larger = np.where(piles.sizes[:, None] >= piles.sizes, each[:, None], each)
    long = piles.sizes[larger] > LONGEST_MELD
    halfway = np.where(long | (abs(turn) > 0.7), directions[larger], directions[:, None] + turn / 2)
    off_line = ramp(np.minimum(offset(directions[larger]), offset(halfway)), 0.3, 1.1)
    # The line of a hand laid as one column runs down it, so a card beside it is off the line.
    depths = (geometry.centres * np.exp(-1j * directions)[:, None]).real
    column = -np.diag(piles.least(-depths) + piles.least(depths)) > CARD_LENGTH
    off_line = np.where(long & column[larger], 1, off_line)
    off_line = np.minimum(off_line, off_line.T)
    askew = np.minimum(off_line, ramp(offset(directions[larger] + np.pi / 2), 0.3, 1.3))

    gaps, apart = piles.gaps, ~piles.touching
    lone = np.add.outer(piles.lone * 1, piles.lone * 1)
    turned = ramp(abs(turn), 0.25, 0.9) * apart
    oddities = {
        "wide_gap": ramp(gaps, 0.8, 1.4),
        "wider_gap": np.maximum(gaps - 1.4, 0),
        "off_line": off_line * apart,
        "askew": np.minimum(askew, askew.T) * apart,
        "pile_turned": turned * (lone == 0),
        "lone_card_turned": turned * (lone > 0),
        "crosswise": ramp(abs(turn), 0.8, 1.2) * apart,
    }
    return oddities, ramp(off_line, 0.7, 0.3) * ramp(turned, 0.8, 0.4) * ramp(gaps, 1.6, 1.2)


def _direction(geometry: Geometry, pile: Pile) -> float:
    """The mean angle of the pile's cards, leaving out any that lie crosswise."""
    angles = geometry.angles[list(pile)]
    if len(pile) == 1:
        return float(angles[0])
    turns = turn_between(angles[:, None], angles)
    typical = abs(turns).sum(axis=1).argmin()
    return float(angles[typical] + turns[typical][abs(turns[typical]) < np.pi / 3].mean())


def _is_spread(geometry: Geometry, pile: Pile) -> bool:
    """Whether the cards were put down together, rather than tossed so that their corners overlap."""
    gaps = geometry.gaps[list(pile)][:, pile] + FAR * np.eye(len(pile))
    return bool(gaps.min() < 2 * OVERLAPPING)


def _is_heap(geometry: Geometry, pile: Pile) -> bool:
    """Whether the cards were thrown down, rather than spread or fanned."""
    if len(pile) == 1:
        return False
    angles, centres = geometry.angles[list(pile)], geometry.centres[list(pile)]
    distances = abs(centres[:, None] - centres) + FAR * np.eye(len(pile))
    neighbours = distances < distances.min(axis=1, keepdims=True) - OVERLAPPING
    to_nearest = np.where(neighbours, abs(turn_between(angles[:, None], angles)), np.pi).min(axis=1)
    return bool(np.mean(to_nearest > HEAP_TURN) > 0.5)
