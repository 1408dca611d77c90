"""Things on a card table that pass for cards or show pictures of them. None of these is trained on."""

from collections.abc import Sequence

import cv2
import numpy as np

from ginsight.datasets.arrays import Pixels, Rng, colour_between, pick, resized
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.datasets.tables.deals import finished_deal
from ginsight.scoring import DECK, Card

WIDE = 420
"""Pixels across every prop."""


def _paste(picture: Pixels, part: Pixels, left: int, top: int) -> None:
    room = picture[top : top + part.shape[0], left : left + part.shape[1]]
    room[:] = part[: room.shape[0], : room.shape[1]]


def _spread(picture: Pixels, deck: Deck, cards: Sequence[Card], width: int, left: int, top: int) -> None:
    for at, card in enumerate(cards):
        face = deck.face(card, width).pixels.copy()
        face[:, 0] = 150
        _paste(picture, face, left + round(at * width * 0.3), top)


def phone(rng: Rng, deck: Deck) -> Placed:
    """Lit, and showing the review of another hand: its photo, then each card as a tile."""
    screen = np.full((WIDE * 2, WIDE, 3), 14, np.uint8)
    screen[24:-24, 16:-16] = pick(rng, ((246, 244, 238), (28, 32, 36)))
    screen[70:330, 28:-28] = colour_between(rng, (20, 60, 30), (150, 130, 90))
    deal = finished_deal(rng)
    across, down = deck.index_reach
    for line, hand in enumerate((deal.knocker, deal.defender)):
        _spread(screen, deck, hand, 70, 70, 85 + 125 * line)
        for at, card in enumerate(hand[:10]):
            index = deck.face(card, 300).pixels[: round(down * 320), : round(across * 310)]
            tile = resized(index, 46, 76)
            _paste(screen, tile, 50 + 66 * (at % 5), 370 + 220 * line + 90 * (at // 5))
    return Placed(None, 0, 0, scale=rng.uniform(1.1, 1.3), picture=screen)


def card_box(rng: Rng, deck: Deck) -> Placed:
    box = np.full((round(WIDE * 1.4), WIDE, 3), colour_between(rng, (10, 10, 20), (190, 70, 150)), np.uint8)
    cv2.putText(box, "PLAYING CARDS", (30, 70), cv2.FONT_HERSHEY_DUPLEX, 1.4, (245, 240, 225), 2)
    width = round(WIDE * rng.uniform(0.4, 0.68))
    card = pick(rng, (Card(1, "S"), Card(1, "S"), pick(rng, DECK)))
    _spread(box, deck, [card], width, (WIDE - width) // 2, 115)
    return Placed(None, 0, 0, scale=1.06, picture=box)


def score_pad(rng: Rng, deck: Deck) -> Placed:
    pad = np.full(
        (round(WIDE * 1.45), WIDE, 3), colour_between(rng, (235, 232, 200), (255, 255, 250)), np.uint8
    )
    _spread(pad, deck, [Card(1, suit) for suit in "CDHS"], int(rng.uniform(60, 110)), 24, 14)
    cv2.line(pad, (WIDE // 2, 190), (WIDE // 2, len(pad)), (120, 140, 190), 2)
    for y in range(190, len(pad), 48):
        cv2.line(pad, (0, y), (WIDE, y), (120, 140, 190), 1)
        spot = pick(rng, (70, 270)), y + 38
        cv2.putText(
            pad, str(rng.integers(1, 60)), spot, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.2, (40, 40, 70), 2
        )
    return Placed(None, 0, 0, scale=rng.uniform(1.5, 2), picture=pad)


def second_deck(rng: Rng, deck: Deck) -> Placed:
    return Placed(None, 0, 0, scale=1.04)


def dark_phone(rng: Rng, deck: Deck) -> Placed:
    screen = np.linspace(8, rng.uniform(10, 70), round(WIDE * 2.1)).astype(np.uint8)
    return Placed(
        None, 0, 0, scale=rng.uniform(1.1, 1.3), picture=np.tile(screen[:, None, None], (1, WIDE, 3))
    )


def some_props(rng: Rng, deck: Deck) -> list[Placed]:
    return [make(rng, deck) for make in (phone, card_box, score_pad) if rng.random() < 0.12]


def evenings_things(rng: Rng, deck: Deck) -> list[Placed]:
    shares = {phone: 0.1, dark_phone: 0.3, card_box: 0.4, score_pad: 0.4, second_deck: 0.25}
    return [make(rng, deck) for make, share in shares.items() if rng.random() < share]
