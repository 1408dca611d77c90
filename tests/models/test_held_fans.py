"""The shipped weights and the referee together, on drawn fans that a thumb holds over a table.

The fans are flat and evenly lit, which real ones are not. No photo of a real fan in a hand was available.
"""

from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw

from ginsight.api.referee.one_hand import find_hand
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import wood
from ginsight.scoring import DECK, Rules
from ginsight.vision import open_photo

pytestmark = pytest.mark.check

SIZE = (1200, 900)
FANS = 40


def held_fan(seed):
    """Ten or eleven cards. The table, farther away, shows a discard; every fourth thumb strays onto an index."""
    rng = np.random.default_rng(seed)
    deck = InventedDeck(plain_art(), rng, ordinary=True)
    discard, *cards = (DECK[at] for at in rng.permutation(52)[: 11 + seed % 2])
    reach = rng.uniform(0.5, 1.0)
    step = deck.index_reach[0] * rng.uniform(1.1, 1.4) / (reach + deck.length / 2 - deck.index_reach[1])
    angles = (np.arange(len(cards)) - len(cards) / 2 + rng.normal(0, 0.05, len(cards))) * step
    fan = [
        Placed(card, reach * np.sin(a), reach * (1 - np.cos(a)), a)
        for card, a in zip(cards, angles, strict=True)
    ]
    outlines = np.concatenate([each.outline(deck.length) for each in fan])
    near = framing(outlines, SIZE, 0.68, tilt=rng.uniform(0, 0.5), turn=rng.normal(0, 0.15))
    table = draw(
        [Placed(discard, -3.2, -1.9, rng.normal())],
        deck,
        near @ np.diag([0.45, 0.45, 1]),
        wood(rng, *SIZE),
        rng,
    )
    scene = draw(fan, deck, near, table.pixels, rng)

    def pixel(x, y):
        point = near @ (x, y, 1)
        return point[:2] / point[2]

    picture = Image.fromarray(scene.pixels)
    tip = pixel(0.1, 0.35) if seed % 8 < 6 else rng.choice(scene.indices["points"][:, 1])
    radius = np.linalg.norm(pixel(0.13, 0) - pixel(0, 0))
    for spot in np.linspace(tip, pixel(0.4, 2.5), 80):
        ImageDraw.Draw(picture).circle(tuple(spot), radius, fill=(222, 168, 140))
    return open_photo(jpeg_bytes(noisy(np.asarray(picture), 2.5, rng), 85)), cards


def test_a_fan_in_a_hand_is_mostly_counted_and_never_wrong_unasked(shipped_reader):
    results = Counter()
    for seed in range(FANS):
        photo, cards = held_fan(seed)
        seen = find_hand(shipped_reader.read(photo), Rules())
        right = sorted(each.card for each in seen.cards) == sorted(cards)
        doubted = bool(seen.questions) or len(seen.cards) not in (10, 11)
        results["clear" if seed % 8 < 6 else "thumbed", right, doubted] += 1
    assert results["clear", False, False] == 0
    assert results["thumbed", False, False] <= 1, "a corner that is wholly hidden leaves nothing to ask about"
    assert results["clear", True, False] >= 0.8 * FANS * 3 / 4
