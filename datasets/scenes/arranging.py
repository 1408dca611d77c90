"""Ways for a few cards to lie together in a training scene, with no regard for gin."""

import numpy as np

from ginsight.datasets.arrays import Rng, log_uniform
from ginsight.datasets.decks.faces import Deck

Pose = tuple[float, float, float]
"""A card's centre in card widths, and its turn in radians."""


def fan(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    reach = rng.uniform(0.35, 1.6)  # from the card's centre down to the pivot
    step = (
        deck.index_reach[0] * rng.uniform(0.95, 1.9) / (reach + deck.length / 2 - deck.index_reach[1] * 0.7)
    )
    angles = np.cumsum(step * rng.uniform(0.8, 1.25, count)) - step * count / 2
    return [(reach * np.sin(angle), reach * (1 - np.cos(angle)), angle) for angle in angles]


def plucked(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    """A meld as it is pulled from the hand: a small fan whose gaps are uneven, and may cover part of an index."""
    reach, count = rng.uniform(0.25, 1.0), min(count, int(rng.integers(3, 7)))
    step = deck.index_reach[0] / (reach + deck.length / 2 - deck.index_reach[1] * 0.4)
    angles = np.cumsum(step * np.exp(rng.uniform(np.log(0.6), np.log(1.7), count)))
    slips = rng.normal(0, (0.012, 0.04), (count, 2))
    return [
        (reach * np.sin(angle) + x, reach * (1 - np.cos(angle)) + y, angle)
        for angle, (x, y) in zip(angles - angles.mean(), slips, strict=True)
    ]


def line(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    across, down = deck.index_reach
    if rng.random() < 0.7:
        step = np.array([across * log_uniform(rng, 0.95, 3), rng.normal(0, 0.04)])
    else:
        step = np.array([rng.normal(0, 0.06), down * rng.uniform(0.7, 1.5)])
    mess = rng.uniform(0.003, 0.04)
    spots = np.cumsum(step + rng.normal(0, mess * 0.6, (count, 2)), axis=0) - step * count / 2
    return [(x, y, rng.normal(0, mess * 1.5)) for x, y in spots]


def heap(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    spread = rng.uniform(0.15, 0.9)
    return [(rng.normal(0, spread), rng.normal(0, spread), rng.uniform(0, 7)) for _ in range(1 + count // 3)]


def apart(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    """Side by side, touching or nearly so."""
    step, mess = rng.uniform(0.95, 1.4), rng.uniform(0.01, 0.12)
    count = 1 + count // 4
    return [((at - count / 2 + 0.5) * step, rng.normal(0, mess), rng.normal(0, mess)) for at in range(count)]


def somewhere(poses: list[Pose], rng: Rng, reach: float) -> list[Pose]:
    """The group turned any way and moved by up to `reach` card widths, with each card either way up."""
    middle, turn = complex(*rng.uniform(-reach, reach, 2)), rng.uniform(0, 2 * np.pi)
    spots = [middle + complex(along, down) * np.exp(1j * turn) for along, down, _ in poses]
    return [
        (spot.real, spot.imag, angle + turn + np.pi * rng.integers(2))
        for spot, (_, _, angle) in zip(spots, poses, strict=True)
    ]
