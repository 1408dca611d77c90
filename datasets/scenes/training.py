"""Training scenes: a new deck each time, in fans, rows, columns and heaps, with no regard for gin."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import cv2
import numpy as np

from ginsight.datasets.arrays import Rng, log_uniform, pick, shift
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.decks.photographed import PhotographedDeck
from ginsight.datasets.scenes.camera import photograph
from ginsight.datasets.scenes.drawing import Placed, Scene, draw, view
from ginsight.datasets.scenes.surfaces import any_surface
from ginsight.scoring import DECK, JOKER, Card

REAL_DECK_SHARE = 0.2
STEEPEST = np.radians(65)
Pose = tuple[float, float, float]


def _fan(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    reach = rng.uniform(0.35, 1.6)  # from the card's centre down to the pivot
    step = (
        deck.index_reach[0] * rng.uniform(0.95, 1.9) / (reach + deck.length / 2 - deck.index_reach[1] * 0.7)
    )
    angles = np.cumsum(step * rng.uniform(0.8, 1.25, count)) - step * count / 2
    return [(reach * np.sin(angle), reach * (1 - np.cos(angle)), angle) for angle in angles]


def _line(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    across, down = deck.index_reach
    if rng.random() < 0.7:
        step = np.array([across * log_uniform(rng, 0.95, 3), rng.normal(0, 0.04)])
    else:
        step = np.array([rng.normal(0, 0.06), down * rng.uniform(0.7, 1.5)])
    mess = rng.uniform(0.003, 0.04)
    spots = np.cumsum(step + rng.normal(0, mess * 0.6, (count, 2)), axis=0) - step * count / 2
    return [(x, y, rng.normal(0, mess * 1.5)) for x, y in spots]


def _heap(rng: Rng, deck: Deck, count: int) -> list[Pose]:
    spread = rng.uniform(0.15, 0.9)
    return [(rng.normal(0, spread), rng.normal(0, spread), rng.uniform(0, 7)) for _ in range(1 + count // 3)]


def _groups(rng: Rng, deck: Deck, cards: Iterator[Card], reach: float) -> list[Placed]:
    placed = []
    for _ in range(max(2, round(reach**2 * rng.uniform(0.6, 1.0)))):
        poses = pick(rng, (_fan, _fan, _line, _line, _heap))(rng, deck, int(rng.integers(3, 12)))
        x, y = rng.uniform(-reach, reach, 2) * 0.8
        turn = rng.uniform(0, 2 * np.pi)
        for along, down, angle in poses:
            spot = complex(x, y) + complex(along, down) * np.exp(1j * turn)
            card = None if rng.random() < 0.03 else next(cards)
            placed.append(Placed(card, spot.real, spot.imag, angle + turn + np.pi * rng.integers(2)))
    return placed


def _add_thumb(scene: Scene, rng: Rng, card_width: float) -> None:
    cover = np.zeros(scene.pixels.shape[:2], np.uint8)
    tip, angle = rng.random(2) * cover.shape[::-1], rng.uniform(0, 2 * np.pi)
    root = tip + np.array([np.cos(angle), np.sin(angle)]) * card_width * 1.5
    cv2.line(cover, tip.astype(int).tolist(), root.astype(int).tolist(), (255,), round(card_width * 0.3))
    skin = np.array([235, 180, 155]) * rng.uniform(0.35, 1)
    rounded = cv2.blur(cover, (round(card_width * 0.2),) * 2)
    scene.pixels[cover > 0] = (0.45 + 0.55 / 255 * rounded[cover > 0, None]) * skin
    for index in scene.indices:
        span = np.linalg.norm(index["points"][1] - index["points"][0])
        for part in range(2):
            left, top = np.maximum(index["points"][part] - 0.33 * span, 0).astype(int)
            under = cover[top : top + round(0.66 * span) + 1, left : left + round(0.66 * span) + 1]
            index["shown"][part] *= 1 - (under.mean() / 255 if under.size else 0)


def training_scene(art: Art, real_decks: Sequence[PhotographedDeck], rng: Rng) -> Scene:
    deck: Deck
    if real_decks and rng.random() < REAL_DECK_SHARE:
        deck = pick(rng, real_decks)
        cards = list(deck.cards)
    else:
        deck = InventedDeck(art, rng)
        # Foreign letters are only on aces and courts, so those come up twice as often in such a deck.
        lettered = [card for card in DECK if not 1 < card.rank < 11] * (deck.style.letters[1] != "J")
        cards = [*DECK, *lettered, JOKER, JOKER]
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
    scene = draw(placed, deck, matrix, any_surface(art, rng, side, side), rng)
    for _ in range(pick(rng, (0, 0, 0, 1, 2))):
        _add_thumb(scene, rng, card_width)
    harshness = pick(rng, (0.4, 1.0, 1.0))
    return Scene(
        photograph(scene.pixels, rng, span, harshness), scene.indices[scene.indices["shown"].max(axis=1) > 0]
    )
