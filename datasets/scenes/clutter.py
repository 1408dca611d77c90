"""Things on a table that are no cards, but may pass for a card, a back or an index."""

import cv2
import numpy as np

from ginsight.datasets.arrays import (
    Colour,
    Mask,
    Pixels,
    Rng,
    colour_between,
    log_uniform,
    pick,
    resized,
    stamp,
)
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.backs import invent_back
from ginsight.datasets.decks.glyphs import side_by_side, some_word, star, to_height

Thing = tuple[Pixels, Mask]
"""Its picture and its shape."""


def _any_colour(rng: Rng) -> Colour:
    return colour_between(
        rng, *pick(rng, (((0,) * 3, (255,) * 3), ((0,) * 3, (40,) * 3), ((225,) * 3, (250,) * 3)))
    )


def _filled(colour: Colour, width: float, height: float) -> Pixels:
    return resized(np.array([[colour]], np.uint8), width, height)


def _whole(picture: Pixels) -> Thing:
    return picture, np.full(picture.shape[:2], 255, np.uint8)


def _chip(art: Art, rng: Rng, card_width: float) -> Thing:
    """With blocks or suit signs round its rim, and its value in the middle."""
    radius = round(card_width * rng.uniform(0.24, 0.36))
    colour, second = _any_colour(rng), pick(rng, ((240, 240, 235), (240, 240, 235), _any_colour(rng)))
    chip = _filled(colour, 2 * radius, 2 * radius)
    down, across = np.indices(chip.shape[:2]) - radius + 0.5
    distance, count = np.hypot(down, across) / radius, pick(rng, (4, 6, 6, 8))
    chip[(distance > 0.78) & (np.sin(np.arctan2(down, across) * count) > rng.uniform(0, 0.6))] = second
    if rng.random() < 0.5:
        for turn in np.exp(2j * np.pi * (np.arange(count) + 0.75) / count) * 0.8 * radius:
            sign = to_height(pick(rng, art.suits)[pick(rng, "CDHS")], radius * 0.28)
            stamp(chip, sign, radius + turn.real, radius + turn.imag, second)
    inlaid = rng.random() < 0.6
    chip[(distance < 0.62) & (inlaid | (distance > 0.56))] = second
    font = pick(rng, art.fonts)
    value = side_by_side([font[digit] for digit in pick(rng, ("1", "2", "5", "10", "25", "50", "100"))], 8)
    mark = to_height(star(rng) if rng.random() < 0.1 else value, radius * rng.uniform(0.35, 0.6))
    stamp(chip, mark, radius, radius, pick(rng, (colour, (20, 20, 20))) if inlaid else second)
    return chip, (distance < 1).astype(np.uint8) * 255


def _dish(art: Art, rng: Rng, card_width: float) -> Thing:
    """A coin, a cup, a coaster or a plate."""
    radius = round(card_width * log_uniform(rng, 0.15, 1.3))
    dish = resized(invent_back(art, rng), 2 * radius, 2 * radius).copy()
    distance = np.hypot(*(np.indices(dish.shape[:2]) - radius + 0.5)) / radius
    if rng.random() < 0.6:
        dish[:] = _any_colour(rng)
    dish[distance > rng.uniform(0.6, 1)] = _any_colour(rng)
    return dish, (distance < 1).astype(np.uint8) * 255


def _unlike_a_card(rng: Rng, card_width: float) -> tuple[float, float]:
    """A width and height. A thing of a card's own size and shape could not be told from one, and is left out."""
    width, aspect = pick(
        rng,
        (
            (rng.uniform(0.7, 1.4), rng.uniform(2.05, 2.8)),  # a banknote or a phone
            (rng.uniform(1.9, 3.5), rng.uniform(1, 1.6)),  # a leaflet or a book
            (rng.uniform(1.45, 1.9), rng.uniform(1, 1.08)),  # a coaster or a napkin
            (rng.uniform(0.25, 0.5), rng.uniform(1, 4)),  # a lighter or a die
        ),
    )
    return width * card_width, width * aspect * card_width


def _print(art: Art, rng: Rng, card_width: float) -> Thing:
    """A page, a pad or a packet, with lines of words and perhaps a picture."""
    width, height = _unlike_a_card(rng, card_width)
    page = _filled(pick(rng, ((240, 238, 230), _any_colour(rng))), width, height)
    if rng.random() < 0.4:
        inset = resized(invent_back(art, rng), width, height * rng.uniform(0.2, 0.45))
        page[-len(inset) :] = inset
    font, size = pick(rng, art.fonts), card_width * log_uniform(rng, 0.06, 0.3)
    ink = _any_colour(rng) if rng.random() < 0.3 else (25, 25, 30) if page[0, 0].mean() > 110 else (235,) * 3
    for y in np.arange(size, height * rng.uniform(0.2, 1), size * rng.uniform(1.15, 1.9))[:14]:
        words = side_by_side([some_word(font, rng, 7) for _ in range(rng.integers(1, 4))], 50)
        stamp(page, to_height(words, size), width * rng.uniform(0.4, 0.6), y, (ink[0], ink[1], ink[2]))
    return _whole(page)


def _notes(art: Art, rng: Rng, card_width: float) -> Thing:
    """A slip of paper with columns of figures: as pale as a face, and not much larger."""
    width, font = card_width * rng.uniform(1.35, 2.3), pick(rng, art.fonts)
    slip = _filled(colour_between(rng, (228, 225, 195), (250,) * 3), width, width * rng.uniform(1, 1.7))
    size, ink = card_width * rng.uniform(0.1, 0.22), colour_between(rng, (10,) * 3, (60, 60, 120))
    for y in np.arange(1.5 * size, len(slip) * rng.uniform(0.3, 0.95), size * rng.uniform(1.3, 2)):
        for x in (0.25 * width, 0.6 * width):
            figures = side_by_side([font[digit] for digit in str(rng.integers(1, 130))], 8)
            stamp(slip, to_height(figures, size), x, y, ink)
    return _whole(slip)


def _patterned(art: Art, rng: Rng, card_width: float) -> Thing:
    """A banknote, a box or a cover: printed like a back, but of another size."""
    return _whole(resized(invent_back(art, rng), *_unlike_a_card(rng, card_width)))


def _phone(art: Art, rng: Rng, card_width: float) -> Thing:
    width = card_width * rng.uniform(1.1, 1.35)
    phone = _filled(pick(rng, ((15, 15, 18), _any_colour(rng))), width, width * rng.uniform(1.95, 2.2))
    rim = 1 + round(width * 0.04)
    screen = phone[rim:-rim, rim:-rim]
    screen[:] = resized(invent_back(art, rng), *screen.shape[1::-1]) * pick(rng, (0.08, 0.08, 0.9))
    return _whole(phone)


def _keyboard(art: Art, rng: Rng, card_width: float) -> Thing:
    pitch, font, key = round(card_width * 0.3), pick(rng, art.fonts), _any_colour(rng)
    keys = _filled(_any_colour(rng), 8 * pitch, 4 * pitch)
    ink = (20, 20, 20) if np.mean(key) > 110 else (230, 230, 230)
    for y, x in np.indices((4, 8)).reshape(2, -1).T * pitch:
        keys[y + pitch // 8 : y + pitch, x + pitch // 8 : x + pitch] = key
        stamp(keys, to_height(pick(rng, [*font.values()]), pitch * 0.35), x + pitch / 2, y + pitch / 2, ink)
    return _whole(keys)


def _pen(art: Art, rng: Rng, card_width: float) -> Thing:
    return _whole(_filled(_any_colour(rng), card_width * rng.uniform(0.1, 0.2), card_width * 2.3))


def _lay(surface: Pixels, thing: Thing, rng: Rng) -> None:
    picture, shape = thing
    middle = np.array(shape.shape[::-1]) / 2
    matrix = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), 1)
    matrix[1] *= rng.uniform(0.8, 1)
    matrix[:, 2] = rng.random(2) * surface.shape[1::-1] - matrix[:, :2] @ middle
    size = surface.shape[1], surface.shape[0]
    cv2.copyTo(
        cv2.warpAffine(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE),
        cv2.warpAffine(shape, matrix, size, flags=cv2.INTER_NEAREST),
        surface,
    )


def add_clutter(surface: Pixels, art: Art, rng: Rng, card_width: float, things: int) -> None:
    """Scatter so many things, where a card would be `card_width` pixels wide. Chips come by the handful."""
    for _ in range(things):
        make = pick(rng, (*(_chip, _print, _patterned, _phone) * 2, _notes, _dish, _keyboard, _pen))
        thing = make(art, rng, card_width)
        for _ in range(rng.integers(1, 6) if make is _chip else 1):
            _lay(surface, thing, rng)


def add_chips(surface: Pixels, art: Art, rng: Rng, card_width: float) -> None:
    """A few chips of different kinds, and nothing else."""
    for _ in range(rng.integers(1, 4)):
        _lay(surface, _chip(art, rng, card_width), rng)
