"""Where the cards lie on the flattened table, and how far apart. Lengths are card widths, angles radians."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import pi

import numpy as np
from numpy.typing import NDArray

from ginsight.vision.reading import CARD_LENGTH, Box, Doubt, Place, Reading

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Pile = tuple[int, ...]
"""Cards that lie together, by their numbers."""

OVERLAPPING = -0.2
"""A gap below this is a true overlap: an outline estimated from one index is off by about half as much."""
LAID_OFF_BESIDE = 0.7
"""A card this close to a meld that it fits may be a layoff, which is put down across the table and less neatly."""
FAR = 8.0
"""Farther than this makes no difference. Things in different photos are this far apart."""


def turn_between(first: Floats | float, second: Floats | float) -> Floats:
    """From the first card's direction to the second's, signed. A card looks the same after a half turn."""
    return np.asarray((second - first + pi / 2) % pi - pi / 2)


class Geometry:
    """Cards are numbered as their places were given, each with its photo and the pile that the reader gave it."""

    def __init__(self, places: Sequence[Place], photos: Sequence[int], piles: Sequence[int]) -> None:
        self.centres = np.array([complex(place.x, place.y) for place in places], complex)
        self.angles: Floats = np.array([place.angle for place in places], float)
        self.photos = np.array(photos, int)
        same_photo = np.equal.outer(photos, photos)
        self.same_pile: Bools = same_photo & np.equal.outer(piles, piles)
        self.gaps: Floats = np.where(same_photo, np.minimum(self._outline_gaps(), FAR), FAR)

    def _outline_gaps(self) -> Floats:
        """The widest empty band between each two cards along an edge of either; negative if they overlap."""
        apart = (self.centres - self.centres[:, None]) * np.exp(-1j * self.angles)[:, None]
        turn = self.angles - self.angles[:, None]
        along, across = abs(np.cos(turn)), abs(np.sin(turn))
        lengthwise = abs(apart.real) - (CARD_LENGTH + CARD_LENGTH * along + across) / 2
        sideways = abs(apart.imag) - (1 + CARD_LENGTH * across + along) / 2
        gaps = np.maximum(lengthwise, sideways)
        return np.asarray(np.maximum(gaps, gaps.T))

    def gap(self, first: Pile, second: Pile) -> float:
        return float(self.gaps[list(first)][:, second].min())

    def distances_to(self, spot: complex, photo: int) -> Floats:
        """From the edge of each card to this spot; zero for a card that it lies on."""
        apart = (spot - self.centres) * np.exp(-1j * self.angles)
        beyond = np.maximum([abs(apart.real) - CARD_LENGTH / 2, abs(apart.imag) - 0.5], 0)
        return np.where(self.photos == photo, np.minimum(np.hypot(*beyond), FAR), FAR)

    def piles(self, cards: Iterable[int]) -> list[Pile]:
        """These cards in the reader's piles."""
        return _joined(cards, self.same_pile)

    def piles_within(self, cards: Iterable[int], gap: float = OVERLAPPING) -> list[Pile]:
        """These cards, piled wherever two are closer than `gap`."""
        return _joined(cards, self.gaps < gap)


def _joined(cards: Iterable[int], linked: Bools) -> list[Pile]:
    pile_of: dict[int, Pile] = {}
    for card in cards:
        links = linked[card].tolist()
        touched = {pile for member, pile in pile_of.items() if links[member]}
        joined = tuple(sorted(chain([card], *touched)))
        pile_of |= dict.fromkeys(joined, joined)
    return sorted(set(pile_of.values()))


def box_centres(reading: Reading, boxes: Sequence[Box]) -> list[complex]:
    """Where on the table these boxes lie, by the perspective that takes the cards' outlines to their places."""
    cards = [seen for seen in reading.cards if seen.doubt is not Doubt.PICTURE and len(seen.outline) == 4]
    if not cards or not boxes:
        return []
    scale = max(reading.width, reading.height, 1)
    pixels = np.array([seen.outline for seen in cards], float) @ (1, 1j) / scale
    centres = np.array([[complex(seen.place.x, seen.place.y)] for seen in cards])
    corners = np.array([-1 - 1j, -1 + 1j, 1 + 1j, 1 - 1j])
    corners = (corners.real * CARD_LENGTH + 1j * corners.imag) / 2
    # An outline may start at any corner and run either way. The table is not turned, so the best match is it.
    orders = np.array([np.roll(corners[::way], start) for way in (1, -1) for start in range(4)])
    orders = orders * np.exp(1j * np.array([seen.place.angle for seen in cards]))[:, None, None]
    best = (orders.conj() * pixels[:, None]).real.sum(axis=2).argmax(axis=1)
    table, pixels = (centres + orders[np.arange(len(cards)), best]).ravel(), pixels.ravel()

    # table = (a x + b y + c) / (1 + g x + h y), where a, b and c are complex, is linear in all five.
    plain = np.column_stack([pixels.real, pixels.imag, np.ones(len(pixels))])
    terms = np.hstack([plain, 1j * plain, -table[:, None] * plain[:, :2]])
    fit = np.linalg.lstsq(np.vstack([terms.real, terms.imag]), np.append(table.real, table.imag))[0]
    middles = np.array(boxes, float).reshape(-1, 2, 2).mean(axis=1) / scale
    spots = middles @ (fit[:2] + 1j * fit[3:5]) + fit[2] + 1j * fit[5]
    return list((spots / np.maximum(1 + middles @ fit[6:], 0.05)).tolist())
