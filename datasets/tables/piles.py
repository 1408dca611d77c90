"""One player's cards as they get put down: in rows, fans and columns, never quite straight.

The player sits at the bottom, so x runs to their right and y towards them. Lengths are card widths.
"""

from cmath import rect
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Rng, log_uniform, pick, project
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.scoring import Card

Pile = list[Placed]
TIGHTEST = 0.72
"""The share of a corner's width that shows in the tightest plucked fan. That covers about two fifths of the rank."""


def moved(things: Sequence[Placed], x: float, y: float, turn: float = 0) -> Pile:
    """Turned about the origin, then shifted."""
    spots = [complex(each.x, each.y) * rect(1, turn) + complex(x, y) for each in things]
    return [
        replace(each, x=spot.real, y=spot.imag, angle=each.angle + turn)
        for each, spot in zip(things, spots, strict=True)
    ]


def length_of(thing: Placed, deck: Deck) -> float:
    return deck.length if thing.picture is None else thing.picture.shape[0] / thing.picture.shape[1]


def corners(things: Sequence[Placed], deck: Deck) -> Floats:
    spots = [
        complex(each.x, each.y)
        + complex(across, down * length_of(each, deck)) * rect(each.scale / 2, each.angle)
        for each in things
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return np.array([(spot.real, spot.imag) for spot in spots])


def centred(things: Sequence[Placed], deck: Deck) -> Pile:
    points = corners(things, deck)
    x, y = (points.min(axis=0) + points.max(axis=0)) / 2
    return moved(things, -x, -y)


def _hull(things: Sequence[Placed], deck: Deck) -> Floats:
    return cv2.convexHull(corners(things, deck).astype(np.float32))


def _distance(one: Floats, another: Floats) -> float:
    if cv2.intersectConvexConvex(one, another)[0] > 0:
        return 0.0
    return min(
        -cv2.pointPolygonTest(hull, point, True)
        for hull, points in ((one, another), (another, one))
        for point in points[:, 0].tolist()
    )


def clearance(first: Sequence[Placed], second: Sequence[Placed], deck: Deck) -> float:
    """The distance between two groups' outlines; zero or less if they overlap."""
    return _distance(_hull(first, deck), _hull(second, deck))


def pushed_clear(pile: Pile, way: complex, others: Sequence[Pile], gap: float, deck: Deck) -> complex:
    """How far the pile must slide that way to lie `gap` from all the others."""
    step, hull, hulls = 0j, _hull(pile, deck), [_hull(other, deck) for other in others]
    while True:
        there = hull + np.array([step.real, step.imag], np.float32)
        distance = min(_distance(there, other) for other in hulls)
        if distance >= gap:
            return step
        step += way / abs(way) * (max(gap - distance, 0.03) if distance > 0 else gap)


def indices_showing(things: Sequence[Placed], deck: Deck, share: float = 1) -> list[int]:
    """For each thing, how many of its two opposite index corners show for this share of their width."""
    across, down = deck.index_reach
    probes = (np.indices((3, 4)).reshape(2, -1).T / (2, 3) * 0.9 + 0.1) * (across * share, down)
    both = np.stack([probes, (1, deck.length) - probes])
    spots = np.stack([project(each.to_table(deck.length), both) for each in things])
    covered = np.zeros(spots.shape[:2], bool)
    for number, each in enumerate(things):
        length = length_of(each, deck)
        local = project(np.linalg.inv(each.to_table(length)), spots[:number])
        covered[:number] |= ((local > 0) & (local < (1, length))).all(axis=-1).any(axis=-1)
    return [int(showing) for showing in (~covered).sum(axis=1)]


def _line(rng: Rng, cards: Sequence[Card], step: tuple[float, float], mess: float) -> Pile:
    steps = step * rng.uniform(0.85, 1.25, (len(cards), 1)) + rng.normal(0, mess, (len(cards), 2)) * (0.4, 1)
    return [
        Placed(card, x, y, rng.normal(0, mess))
        for card, (x, y) in zip(cards, np.cumsum(steps, axis=0).tolist(), strict=True)
    ]


def row(rng: Rng, deck: Deck, cards: Sequence[Card]) -> Pile:
    step = min(deck.index_reach[0] * log_uniform(rng, 1.35, 3), 0.6)
    return _line(rng, cards, (step, rng.normal(0, 0.025)), rng.uniform(0.01, 0.06))


def column(rng: Rng, deck: Deck, cards: Sequence[Card]) -> Pile:
    step = deck.index_reach[1] * rng.uniform(1.25, 1.5)
    return _line(rng, cards, (rng.normal(0, 0.05), step), rng.uniform(0.01, 0.04))


def fan(rng: Rng, deck: Deck, cards: Sequence[Card]) -> Pile:
    reach = rng.uniform(0.5, 2.2)  # from a card's centre down to the pivot
    step = deck.index_reach[0] * rng.uniform(1.3, 1.9) / (reach + deck.length / 2 - deck.index_reach[1])
    angles = np.cumsum(step * rng.uniform(0.85, 1.25, len(cards)))
    return [
        Placed(card, reach * np.sin(angle), reach * (1 - np.cos(angle)), angle)
        for card, angle in zip(cards, (angles - angles.mean()).tolist(), strict=True)
    ]


def plucked(rng: Rng, deck: Deck, cards: Sequence[Card], squeezed: Card | None = None) -> Pile:
    """A small fan as it comes from the hand. Its gaps are uneven, and the one after `squeezed` covers its index."""
    reach = rng.uniform(0.3, 1.1)
    gaps = [
        rng.uniform(TIGHTEST, 0.95) if card == squeezed else max(TIGHTEST, rng.lognormal(0.33, 0.27))
        for card in cards
    ]
    angles = (
        np.cumsum([0, *gaps[:-1]]) * deck.index_reach[0] / (reach + deck.length / 2 - deck.index_reach[1] / 2)
    )
    slips = rng.normal(0, (0.008, 0.04), (len(cards), 2)).tolist()
    return [
        Placed(card, reach * np.sin(angle) + x, reach * (1 - np.cos(angle)) + y, angle)
        for card, angle, (x, y) in zip(cards, (angles - angles.mean()).tolist(), slips, strict=True)
    ]


def heap(rng: Rng, cards: Sequence[Card]) -> Pile:
    """A discard pile: squared up, nearly so, thrown down anyhow, or dragged out to one side."""
    spread, twist, drag = pick(
        rng, ((0.02, 0.04, 0.0), (0.07, 0.15, 0.0), (0.2, 0.5, 0.0), (0.35, 1.2, 0.0), (0.12, 0.25, 0.22))
    )
    return [
        Placed(card, rng.normal(drag * at, spread), rng.normal(0, spread), rng.normal(0, twist))
        for at, card in enumerate(cards)
    ]


def with_layoff(rng: Rng, pile: Pile, card: Card) -> Pile:
    """Put down from across the table on the meld's last card: upside down, crosswise, or just beside it."""
    last = pile[-1]
    manner = pick(rng, ("upside down",) * 6 + ("crosswise",) * 5 + ("beside",))
    if manner == "crosswise":
        x, y, turn = rng.uniform(0.5, 0.9), rng.uniform(-0.3, 0.5), np.pi / 2 + rng.normal(0, 0.25)
    elif manner == "beside":
        x, y, turn = rng.uniform(0.95, 1.1), rng.normal(0, 0.1), np.pi + rng.normal(0, 0.08)
    else:
        x, y, turn = rng.uniform(0.3, 0.65), rng.normal(0, 0.2), np.pi + rng.normal(0, 0.18)
    return [*pile, *moved([Placed(card, x, y, turn)], last.x, last.y, last.angle)]


def with_layoff_dropped(rng: Rng, pile: Pile, card: Card) -> Pile:
    """Let fall on the meld's last card, at any angle."""
    dropped = Placed(card, rng.uniform(0.1, 0.6), rng.uniform(-0.1, 0.6), rng.uniform(0, np.pi))
    return [*pile, *moved([dropped], pile[-1].x, pile[-1].y, pile[-1].angle)]
