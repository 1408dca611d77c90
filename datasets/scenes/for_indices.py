"""Close scenes for the detector and the classifier: a new deck each time, in fans, rows, columns and heaps."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from ginsight.datasets.arrays import Rng, log_uniform, pick, shift
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.decks.photographed import PhotographedDeck
from ginsight.datasets.scenes.arranging import fan, heap, line, plucked, somewhere
from ginsight.datasets.scenes.camera import over_exposed, photograph, under_a_lamp
from ginsight.datasets.scenes.clutter import add_clutter
from ginsight.datasets.scenes.covers import cover_some_ranks
from ginsight.datasets.scenes.drawing import Placed, Scene, draw, view
from ginsight.datasets.scenes.kitchen_tops import TRAINED_TOPS
from ginsight.datasets.scenes.surfaces import any_surface
from ginsight.datasets.scenes.thumbs import add_thumb
from ginsight.scoring import DECK, JOKER, Card

REAL_DECK_SHARE = 0.25
KITCHEN_SHARE, WHITE_ON_WHITE_SHARE = 0.3, 0.3
OVER_EXPOSED_SHARE = 0.08
STEEPEST = np.radians(65)


def _groups(rng: Rng, deck: Deck, cards: Iterator[Card], reach: float) -> list[Placed]:
    placed = []
    for _ in range(max(2, round(reach**2 * rng.uniform(0.7, 1.2)))):
        poses = pick(rng, (fan, fan, line, line, heap, plucked, plucked, plucked))(
            rng, deck, int(rng.integers(3, 12))
        )
        for pose in somewhere(poses, rng, 0.8 * reach):
            placed.append(Placed(None if rng.random() < 0.03 else next(cards), *pose))
    return placed


def index_scene(art: Art, real_decks: Sequence[PhotographedDeck], rng: Rng) -> Scene:
    deck: Deck
    if real_decks and rng.random() < REAL_DECK_SHARE:
        deck = pick(rng, real_decks)
        cards = list(deck.cards)
    else:
        deck = InventedDeck(art, rng)
        # Foreign letters are only on aces and courts, so those come up twice as often in such a deck.
        lettered = [card for card in DECK if not 1 < card.rank < 11] * (deck.style.letters[1] != "J")
        cards = [*DECK, *lettered, *[JOKER] * 4]
    span = log_uniform(rng, 13, 36)
    card_width = span / deck.span
    side = int(np.clip(card_width * 4.2, 416, 704))
    tilt = STEEPEST * rng.random() ** 1.5
    # A scene is a detail of a larger photo, whose camera stood farther off than this size implies.
    matrix = shift(-side / 2, -side / 2) @ view(
        (2 * side, 2 * side), card_width / np.cos(tilt) ** 0.4, tilt, rng.uniform(0, 2 * np.pi)
    )
    shuffled = cycle([cards[number] for number in rng.permutation(len(cards))])
    placed = _groups(rng, deck, shuffled, side / card_width / 2)
    kitchen = rng.random() < KITCHEN_SHARE
    surface = (
        pick(rng, TRAINED_TOPS)(art, rng, side, card_width) if kitchen else any_surface(art, rng, side, side)
    )
    add_clutter(surface, art, rng, card_width, pick(rng, (0, 0, 1, 3)))
    scene = draw(placed, deck, matrix, surface, rng)
    for _ in range(pick(rng, (0, 0, 0, 1, 2))):
        add_thumb(scene, rng, card_width)
    if rng.random() < WHITE_ON_WHITE_SHARE:
        cover_some_ranks(scene, rng)
    pixels, harshness = scene.pixels, pick(rng, (0.4, 1.0, 1.0))
    if kitchen:
        pixels, harshness = under_a_lamp(pixels, rng), min(harshness, 0.7)
    if rng.random() < OVER_EXPOSED_SHARE:
        pixels, harshness = over_exposed(pixels, rng, span, rng.uniform(0.2, 0.7)), 0.1
    return Scene(
        photograph(pixels, rng, span, harshness), scene.indices[scene.indices["shown"].max(axis=1) > 0]
    )
