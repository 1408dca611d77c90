"""Which cards lie together: one fan, one meld, the discard pile."""

from collections.abc import Sequence

import cv2
import numpy as np

from ginsight.vision.reading import CARD_LENGTH, Place

# Shares of a card's area that two cards have in common.
TOUCHING = 0.06
"""Less is within the error of an estimated outline, and melds are often laid that close."""
SPREAD = 0.3
"""Neighbours in a fan, row or column share at least this, and run nearly parallel."""
HEAPED = 0.6
"""Cards that share this much lie together at any angle."""
PARALLEL = np.radians(32)
STRAY = 2
"""So few cards join whatever they touch, as a layoff laid crosswise does. Larger groups that touch stay apart."""


def _overlap(first: Place, second: Place) -> float:
    shapes = [
        ((place.x, place.y), (CARD_LENGTH, 1.0), float(np.degrees(place.angle))) for place in (first, second)
    ]
    common = cv2.rotatedRectangleIntersection(shapes[0], shapes[1])[1]
    return 0.0 if common is None else cv2.contourArea(cv2.convexHull(common)) / CARD_LENGTH


def group_piles(places: Sequence[Place]) -> list[int]:
    """A pile's number for each card, counting from 0 in the order given."""
    centres = np.array([complex(place.x, place.y) for place in places])
    near = np.argwhere(np.triu(abs(centres[:, None] - centres) < np.hypot(1, CARD_LENGTH), 1)).tolist()
    firm, loose = [], []
    for first, second in near:
        shared = _overlap(places[first], places[second])
        parallel = abs(np.sin(places[first].angle - places[second].angle)) < np.sin(PARALLEL)
        if shared > (SPREAD if parallel else HEAPED):
            firm.append((shared, first, second))
        elif shared > TOUCHING:
            loose.append((shared, first, second))
    piles = np.arange(len(places))
    for _, first, second in firm:
        piles[piles == piles[second]] = piles[first]
    for _, first, second in sorted(loose, reverse=True):
        if min((piles == piles[first]).sum(), (piles == piles[second]).sum()) <= STRAY:
            piles[piles == piles[second]] = piles[first]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(pile, len(numbers)) for pile in piles.tolist()]
