"""Where a tag goes: close to its card, and clear of every index and every other tag."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ginsight.api.picture.framing import Floats
from ginsight.vision.reading import Point

GAP = 4
"""Pixels kept clear round a tag: its rim and a hair more."""
_STEM = 20
"""Pixels from an index to its tag."""

Spot = tuple[Floats, Floats | None]
"""Where a tag stands, and the point that its stem leads to if it needs one."""

_TURNS = np.arange(12) * np.pi / 6
_REACHES = np.array([0.15, 0.3, 0.6, 0.9, 1.2, 1.6, 2.3, 3.2, 4.5])
_NUDGES = np.vstack([[0, 0], *(np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * _REACHES[:, None, None])])
"""Places to try round the best one, nearest first, in heights of the tag."""
_GRID = np.indices((9, 9)).reshape(2, -1).T / 8
"""Places to try all over the picture, in its widths and heights."""


@dataclass(frozen=True, slots=True)
class CardShape:
    """A card in the picture's pixels."""

    pile: int
    indices: Floats
    """A row of left, top, right, bottom for each index."""
    outline: Floats

    @property
    def centre(self) -> Floats:
        return np.asarray(self.outline.mean(axis=0))

    @property
    def sides(self) -> tuple[Floats, Floats]:
        """Vectors along a short side and a long one."""
        first, second = self.outline[1] - self.outline[0], self.outline[2] - self.outline[1]
        return (first, second) if np.hypot(*first) < np.hypot(*second) else (second, first)


def middles(boxes: Floats) -> Floats:
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def lined_up(cards: Sequence[CardShape]) -> list[Floats]:
    """One index of each card, chosen so that those of a pile run along the same edge."""
    chosen: dict[int, Floats] = {}
    in_pile: dict[int, list[Floats]] = {}
    for at in sorted(range(len(cards)), key=lambda at: len(cards[at].indices)):
        card = cards[at]
        options = middles(card.indices)
        if mates := in_pile.setdefault(card.pile, []):
            best = np.linalg.norm(options[:, None] - np.array(mates), axis=2).min(axis=1).argmin()
        else:
            best = options.sum(axis=1).argmin()
        chosen[at] = card.indices[best]
        mates.append(options[best])
    return [chosen[at] for at in range(len(cards))]


def _off_the_edge(card: CardShape, index: Floats, size: Point) -> Floats:
    """The step from the middle of an index, along the card and away from it, to where its tag stands."""
    long = card.sides[1]
    outward = long / (np.hypot(*long) or 1) * (1 if np.dot(long, middles(index) - card.centre) > 0 else -1)
    return np.asarray(outward * (np.abs(outward) @ ((index[2:] - index[:2] + size) / 2) + _STEM))


def _spread(points: Floats, sizes: Sequence[Point]) -> Floats:
    """Push a line of tags apart, in order, until neighbours just clear each other."""
    if len(points) < 2:
        return points
    steps = np.diff(points, axis=0)
    # Cards are laid unevenly, so the line's own direction counts for more than one step's.
    ways = steps + (points[-1] - points[0]) / len(steps)
    ways /= np.maximum(np.hypot(*ways.T), 1e-6)[:, None]
    # A tag much wider than tall would push the line off the pile: those take turns in two rows.
    room = np.array([(width if width < 1.45 * height else width / 2, height) for width, height in sizes])
    needed = (((room[1:] + room[:-1]) / 2 + GAP + 1) / np.maximum(np.abs(ways), 1e-6)).min(axis=1)
    extra = np.maximum(needed - (steps * ways).sum(axis=1), 0)
    shifts = np.vstack([[0, 0], np.cumsum(ways * extra[:, None], axis=0)])
    return np.asarray(points + shifts - shifts.mean(axis=0))


class FreeSpace:
    """The picture, and the parts of it that are taken."""

    def __init__(self, width: int, height: int, cards: Sequence[CardShape], indices: Floats) -> None:
        self._size = np.array([width, height])
        self._taken = indices
        self._outlines = np.array([card.outline for card in cards]).reshape(-1, 4, 2)

    def for_pile(
        self, cards: Sequence[CardShape], indices: Sequence[Floats], sizes: Sequence[Point]
    ) -> list[Spot]:
        """Take a place for the tag of each card in a pile, given the index that each should stand by.

        A card that shows its face carries its tag. The tags of a fan or a row stand in a line off the edge
        by the indices or, if other cards lie there, across the cards' own strips.
        """
        spots: dict[int, Spot] = {
            at: (self.near(np.clip(card.outline, 0, self._size).mean(axis=0), sizes[at]), None)
            for at, card in enumerate(cards)
            if self._shows_its_face(card)
        }
        if in_line := [at for at in range(len(cards)) if at not in spots]:
            roots = middles(np.array(indices))
            along = np.ptp(roots[in_line], axis=0).argmax()
            in_line.sort(key=lambda at: roots[at, along])
            steps = np.array([_off_the_edge(cards[at], indices[at], sizes[at]) for at in in_line])
            beyond = roots[in_line] + steps * 1.2
            blocked = (self._cards_at(beyond) > 0) | ((beyond < 0) | (beyond > self._size)).any(axis=1)
            steps *= -1 if blocked.mean() > 0.5 else 1
            wishes = _spread(roots[in_line] + steps, [sizes[at] for at in in_line])
            for at, wish, step in zip(in_line, wishes, steps, strict=True):
                spots[at] = self.near(wish, sizes[at], step / (np.hypot(*step) or 1)), roots[at]
        return [spots[at] for at in range(len(cards))]

    def near(self, wish: Floats, size: Point, onward: Floats | None = None) -> Floats:
        """Take the free place nearest to `wish`, rather moving `onward` than aside."""
        nudges, costs = _NUDGES, np.hypot(*_NUDGES.T)
        if onward is not None:
            nudges = _NUDGES @ np.array([onward, (-onward[1], onward[0])])
            costs = costs + 2 * np.abs(_NUDGES[:, 1]) - np.minimum(_NUDGES[:, 0], 0)
        return self._take(wish + nudges * size[1], costs, size)

    def on_the_table(self, wish: Floats, size: Point) -> Floats:
        """Take a place near `wish` that is, if possible, on no card."""
        places = self._kept_in(np.vstack([wish + _NUDGES[::2] * size[1] * 2, _GRID * self._size]), size)
        ends = np.array([(x, y) for x in (-0.5, 0, 0.5) for y in (-0.6, 0.6)]) * size
        covered = self._cards_at((places[:, None] + ends).reshape(-1, 2)).reshape(len(places), -1) > 0
        return self._take(places, np.hypot(*(places - wish).T) / size[1] + 3 * covered.sum(axis=1), size)

    def _take(self, places: Floats, costs: Floats, size: Point) -> Floats:
        places, half = self._kept_in(places, size), np.array(size) / 2 + GAP
        (left, top), (right, bottom) = (places - half).T[..., None], (places + half).T[..., None]
        taken = self._taken.T
        clashes = ((left < taken[2]) & (right > taken[0]) & (top < taken[3]) & (bottom > taken[1])).sum(
            axis=1
        )
        place: Floats = places[np.lexsort((costs, clashes))[0]]
        # Rims may touch, so a tag takes less room than it asks for.
        self._taken = np.vstack([self._taken, [*(place - half + GAP), *(place + half - GAP)]])
        return place

    def _kept_in(self, places: Floats, size: Point) -> Floats:
        half = np.array(size) / 2 + GAP
        return np.asarray(np.clip(places, half, self._size - half))

    def _shows_its_face(self, card: CardShape) -> bool:
        across = card.centre + np.array([[0.3], [0], [-0.3]]) * card.sides[0]
        return bool(self._cards_at(across).max() <= 1)

    def _cards_at(self, points: Floats) -> Floats:
        """How many cards lie at each point."""
        edges = np.roll(self._outlines, -1, axis=1) - self._outlines
        x, y = points.T[:, :, None, None]
        left_of = edges[..., 0] * (y - self._outlines[..., 1]) > edges[..., 1] * (x - self._outlines[..., 0])
        return np.asarray((left_of.sum(axis=2) % 4 == 0).sum(axis=1))
