"""Which cards lie together: one fan, one meld, the discard pile."""

from cmath import rect
from collections.abc import Sequence
from math import sin

import numpy as np

from ginsight.vision.geometry import common_area
from ginsight.vision.reading import CARD_LENGTH, Place

# Shares of a card's area that two cards have in common.
TOUCHING = 0.06
"""Less is within the error of an estimated outline, and melds are often laid that close."""
SPREAD = 0.3
"""Neighbours in a fan, row or column share at least this, and run nearly parallel."""
HEAPED = 0.6
"""Cards that share this much lie together at any angle."""
PARALLEL = np.radians(32)
PLAINLY_SPREAD = 0.55
"""Card widths between centres, within which parallel cards always share more than `SPREAD`."""
STRAY = 2
"""So few cards join whatever they touch, as a layoff laid crosswise does. Larger groups that touch stay apart."""


def _outline(place: Place) -> list[complex]:
    corners = (
        complex(along * CARD_LENGTH, across) / 2 for along, across in ((1, 1), (-1, 1), (-1, -1), (1, -1))
    )
    return [complex(place.x, place.y) + corner * rect(1, place.angle) for corner in corners]


def group_piles(places: Sequence[Place]) -> list[int]:
    """A pile's number for each card, counting from 0 in the order given."""
    centres = np.array([complex(place.x, place.y) for place in places])
    apart = abs(centres[:, None] - centres)
    near = np.argwhere(np.triu(apart < np.hypot(1, CARD_LENGTH), 1))
    outlines, piles, loose = [_outline(place) for place in places], np.arange(len(places)), []
    # The nearest pairs come first, so that most of the others are in one pile before their overlap is worked out.
    for first, second in near[apart[*near.T].argsort()].tolist():
        if piles[first] == piles[second]:
            continue
        parallel = abs(sin(places[first].angle - places[second].angle)) < sin(PARALLEL)
        plainly = parallel and apart[first, second] < PLAINLY_SPREAD
        shared = 1 if plainly else common_area(outlines[first], outlines[second]) / CARD_LENGTH
        if shared > (SPREAD if parallel else HEAPED):
            piles[piles == piles[second]] = piles[first]
        elif shared > TOUCHING:
            loose.append((shared, first, second))
    for _, first, second in sorted(loose, reverse=True):
        if min((piles == piles[first]).sum(), (piles == piles[second]).sum()) <= STRAY:
            piles[piles == piles[second]] = piles[first]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(pile, len(numbers)) for pile in piles.tolist()]
