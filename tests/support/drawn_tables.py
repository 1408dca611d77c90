"""Tables drawn together with a perfect reading of them, so that pictures are tested with no model."""

from functools import cache

import numpy as np

from ginsight.datasets.arrays import project
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.scoring import parse_cards
from ginsight.vision import Photo, Reading
from ginsight.vision.reading import Place, SeenCard


@cache
def _deck():
    return InventedDeck(plain_art(), np.random.default_rng(3), ordinary=True)


def rows(text, y=0.0, step=0.28):
    """Piles, parted by slashes, side by side."""
    piles, x = [], 0.0
    for cards in map(parse_cards, text.split("/")):
        piles.append([(card, x + step * at) for at, card in enumerate(cards)])
        x += step * (len(cards) - 1) + 1.3
    return [[Placed(card, left - (x - 1.3) / 2, y) for card, left in pile] for pile in piles]


def fan(text, y=0.0):
    cards = parse_cards(text)
    angles = (np.arange(len(cards)) - (len(cards) - 1) / 2) * 0.13
    return [
        [Placed(c, 1.3 * np.sin(a), y + 1.3 * (1 - np.cos(a)), a) for c, a in zip(cards, angles, strict=True)]
    ]


def photographed(piles, size=(1600, 1200), turn=0.0):
    """A photo of these piles, and its reading."""
    deck, placed = _deck(), [item for pile in piles for item in pile]
    matrix = framing(np.vstack([item.outline(deck.length) for item in placed]), size, 0.8, turn=turn)
    felt = np.full((size[1], size[0], 3), (36, 98, 66), np.uint8)
    scene = draw(placed, deck, matrix, felt, np.random.default_rng(0))
    seen = [
        _seen(item, number, matrix, turn, whole=item is pile[-1])
        for number, pile in enumerate(piles)
        for item in pile
    ]
    return Photo.from_pixels(scene.pixels), Reading(*size, tuple(seen))


def _seen(item, pile, matrix, turn, whole):
    deck = _deck()
    to_picture = matrix @ item.to_table(deck.length)
    index = np.array([(0.15, 0.1), (1, 0.1), (1, 1), (0.15, 1)]) * deck.index_reach
    corners = [project(to_picture, each) for each in (index, (1, deck.length) - index)[: 1 + whole]]
    boxes = tuple(tuple(int(v) for v in (*each.min(axis=0), *each.max(axis=0))) for each in corners)
    outline = tuple(map(tuple, project(matrix, item.outline(deck.length)).tolist()))
    at = complex(item.x, item.y) * np.exp(1j * turn)
    place = Place(at.real, at.imag, item.angle + turn + np.pi / 2)
    return SeenCard(item.card, 0.999, None, (), pile, boxes, outline, place, whole)
