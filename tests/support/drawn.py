"""Small photos of known cards, drawn with no fetched art."""

from dataclasses import replace

import numpy as np

from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.scoring import parse_cards


def row(cards, x=0.0, y=0.0, step=0.36):
    return [Placed(card, x + number * step, y) for number, card in enumerate(parse_cards(cards))]


def drawn(placed, size=(900, 600), fill=0.8, tilt=0.0, turn=0.0, **style):
    """The scene and the view that it was drawn through."""
    rng = np.random.default_rng(4)
    deck = InventedDeck(plain_art(), rng, ordinary=True)
    deck.style = replace(deck.style, **style)
    outlines = np.concatenate([each.outline(deck.length) for each in placed])
    matrix = framing(outlines, size, fill, tilt=tilt, turn=turn)
    scene = draw(placed, deck, matrix, np.full((size[1], size[0], 3), (30, 90, 55), np.uint8), rng)
    return replace(scene, pixels=noisy(scene.pixels, 1.5, rng)), matrix


def picture(placed, **options):
    return drawn(placed, **options)[0].pixels


def names(reading):
    return sorted(str(seen.card) for seen in reading.cards)
