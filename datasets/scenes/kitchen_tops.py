"""What a kitchen table is covered with: pale printed cloth, wood, stone and glass.

A pale ground with a scattered print looks much like the face of a card. Some kinds are never trained on, so that
they can test the reader. Each kind draws a square of `size` pixels, on which a card would be `unit` wide.
"""

from cmath import rect
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from ginsight.datasets.arrays import (
    Colour,
    Floats,
    Mask,
    Pixels,
    Rng,
    colour_between,
    log_uniform,
    pick,
    resized,
    smooth_noise,
    stamp,
)
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.glyphs import some_word, star

Top = Callable[[Art, Rng, int, float], Pixels]
Motif = Callable[[Art, Rng], Mask]
MOTIF = 64
"""Pixels across a motif, before it is scaled."""
MOST_MOTIFS = 500
_RIGHT, _DOWN = (np.indices((MOTIF, MOTIF))[::-1] + 0.5) / MOTIF * 2 - 1
_RADIUS, _BEARING = np.hypot(_RIGHT, _DOWN), np.arctan2(_DOWN, _RIGHT)
_CARD_INKS = ((150, 10, 15), (220, 60, 70)), ((5, 5, 5), (55, 55, 60))


def _pale(rng: Rng) -> Colour:
    red, green, blue = rng.uniform(195, 248) * (1 - rng.random(3) ** 2 * (0.06, 0.08, 0.2))
    return int(red), int(green), int(blue)


def _ink(rng: Rng) -> Colour:
    return colour_between(rng, *pick(rng, (*_CARD_INKS, *[((0,) * 3, (220,) * 3)] * 2)))


def _mixed(ground: Colour, ink: Colour, share: Floats) -> Pixels:
    ramp = np.linspace(ground, ink, 256).astype(np.uint8)[:, None]
    return cv2.applyColorMap((share.clip(0, 1) * 255).astype(np.uint8), ramp)


def _linen(rng: Rng, size: int) -> Pixels:
    weave = smooth_noise(rng, size, size, size // 2) * log_uniform(rng, 0.003, 0.03)
    return _mixed(_pale(rng), (0, 0, 0), 0.04 + weave + smooth_noise(rng, size, size, 5) * 0.02)


def _inked(where: Floats) -> Mask:
    return where.astype(np.uint8) * 255


def _flower(art: Art, rng: Rng) -> Mask:
    petals = abs(np.cos(_BEARING * rng.integers(3, 10) / 2)) ** rng.uniform(0.3, 2)
    heart = rng.uniform(0.15, 0.6)
    return _inked((heart + (1 - heart) * petals > _RADIUS) & (pick(rng, (0, 0, 0.15)) < _RADIUS))


def _blot(art: Art, rng: Rng) -> Mask:
    return _inked(smooth_noise(rng, MOTIF, MOTIF, int(rng.integers(3, 9))) + 1.6 > 3 * _RADIUS)


def _spot(art: Art, rng: Rng) -> Mask:
    """A disc, a lozenge, a square or a leaf, filled or as a ring."""
    power = pick(rng, (0.7, 1, 2, 2, 8))
    distance = (abs(_RIGHT) ** power + abs(_DOWN * pick(rng, (1, 1, 1.4, 2.5))) ** power) ** (1 / power)
    return _inked((distance < 0.95) & (distance > pick(rng, (0, 0, 0.6))))


def _sign(art: Art, rng: Rng) -> Mask:
    return star(rng) if rng.random() < 0.25 else pick(rng, art.suits)[pick(rng, "CDHS")]


def _word(art: Art, rng: Rng) -> Mask:
    return some_word(pick(rng, art.fonts), rng, 4)


def _sprig(art: Art, rng: Rng) -> Mask:
    """A stem with berries."""
    sprig = cv2.line(np.zeros((MOTIF, MOTIF), np.uint8), (32, 62), (32, 12), (255,), 2)
    for x, y in rng.integers((10, 8), (54, 42), (rng.integers(2, 7), 2)).tolist():
        cv2.line(sprig, (32, y + 16), (x, y), (255,), 2)
        cv2.circle(sprig, (x, y), int(rng.integers(4, 9)), (255,), -1)
    return sprig


def _curl(art: Art, rng: Rng) -> Mask:
    """A spiral, as in paisley."""
    return _inked((np.sin(_BEARING + _RADIUS * rng.uniform(7, 16)) > rng.uniform(-0.4, 0.5)) & (_RADIUS < 1))


def _turned(motif: Mask, length: float, degrees: float) -> Mask:
    scale = length / max(motif.shape)
    motif, side = resized(motif, motif.shape[1] * scale, motif.shape[0] * scale), int(length * 1.42) + 2
    matrix = cv2.getRotationMatrix2D((motif.shape[1] / 2, motif.shape[0] / 2), degrees, 1)
    matrix[:, 2] += (side - np.array(motif.shape[::-1])) / 2
    return cv2.warpAffine(motif, matrix, (side, side))


def _printed_with(*motifs: Motif) -> Top:
    """Strewn or in rows, from the size of an index's suit to that of a card."""

    def top(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
        cloth, length = _linen(rng, size), unit * log_uniform(rng, 0.13, 0.8)
        inks = [_ink(rng) for _ in range(rng.integers(1, 5))]
        pitch = max(length * log_uniform(rng, 1.2, 3.5), size / MOST_MOTIFS**0.5)
        shapes, strewn = [pick(rng, motifs)(art, rng) for _ in range(rng.integers(1, 4))], rng.random() < 0.75
        stamps = [
            _turned(pick(rng, shapes), length * rng.uniform(0.55, 1.45) ** strewn, rng.uniform(0, 360))
            for _ in range(12 if strewn else 1)
        ]
        spots = np.indices((int(size / pitch) + 1,) * 2).reshape(2, -1).T * pitch
        for x, y in spots + rng.normal(0, pitch * 0.5 * strewn, spots.shape):
            stamp(cloth, pick(rng, stamps), x, y, pick(rng, inks))
        return cloth

    return top


def _waves(rng: Rng, size: int, pitch: float) -> tuple[Floats, Floats]:
    """Two coordinates at right angles and any bearing, in units of `pitch`."""
    down, across = np.indices((size, size), np.float32) / np.float32(pitch)
    way = rect(1, rng.uniform(0, np.pi))
    return across * way.real + down * way.imag, down * way.real - across * way.imag


def _checks(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    """Gingham, stripes, or thin lines that frame pale panes as large as a card."""
    one, other = _waves(rng, size, unit * log_uniform(rng, 0.2, 2))
    width = pick(rng, (0.5, 0.5, rng.uniform(0.04, 0.3)))
    share = (one % 1 < width) * 0.5 + (other * pick(rng, (1, 1, 0.7)) % 1 < width) * pick(rng, (0.5, 0.5, 0))
    return cv2.GaussianBlur(_mixed(_pale(rng), _ink(rng), share), (3, 3), 0)


def _chevrons(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    one, other = _waves(rng, size, unit * log_uniform(rng, 0.3, 1.5))
    share = (one + abs(other % 1 - 0.5)) % 1 < rng.uniform(0.1, 0.5)
    return cv2.GaussianBlur(_mixed(_pale(rng), _ink(rng), share * 0.8), (3, 3), 0)


def _gaming_felt(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    """With boxes of a card's size to lay cards in, and signs and words in them."""
    felt = _mixed(colour_between(rng, (5, 20, 20), (130, 140, 130)), (0, 0, 0), np.zeros((size, size)))
    ink = pick(rng, (_pale(rng), (225, 195, 80), _ink(rng)))
    for x, y in rng.uniform(0, size, (round((size / unit) ** 2 / 10) + 1, 2)):
        turn, width = rng.uniform(0, 180), unit * rng.uniform(0.9, 1.4)
        box = cv2.boxPoints(((x, y), (width, width * 1.4), turn)).astype(np.int32)
        cv2.polylines(felt, [box], True, ink, 1 + int(unit * rng.uniform(0, 0.06)), cv2.LINE_AA)
        stamp(felt, _turned(pick(rng, (_sign, _word, _flower))(art, rng), width * 0.7, -turn), x, y, ink)
    return felt


def _planks(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    """From bleached pine to walnut, with rings and joints."""
    across, _ = _waves(rng, size, unit)
    rings = np.sin(across * rng.uniform(3, 25) + smooth_noise(rng, size, size, 4) * rng.uniform(1, 14))
    joints = across / rng.uniform(1, 4) % 1 < pick(rng, (0, 0.015))
    red, green, blue = np.array([1, 0.8, 0.58]) ** rng.uniform(0.25, 2) * rng.uniform(90, 240)
    share = rings.clip(0) ** 2 * rng.uniform(0.05, 0.3) + joints * 0.5
    return _mixed((int(red), int(green), int(blue)), (30, 18, 8), share)


def _marble(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    field = np.sum([smooth_noise(rng, size, size, cells) / cells for cells in (4, 12, 40)], axis=0) * 4
    veins = np.exp(-abs(field) * rng.uniform(4, 25)) * rng.uniform(0.3, 0.9)
    stone, vein = (_pale(rng), colour_between(rng, (20,) * 3, (90,) * 3))[:: pick(rng, (1, 1, -1))]
    return _mixed(stone, vein, veins)


def _granite(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    grains = smooth_noise(rng, size, size, 2 + int(size / unit * log_uniform(rng, 5, 20)))
    return _mixed(_pale(rng), _ink(rng), grains * rng.uniform(0.3, 2) - rng.uniform(0, 1.5))


def _terrazzo(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    stone, inks, chip = _linen(rng, size), [_ink(rng) for _ in range(4)], unit * log_uniform(rng, 0.06, 0.22)
    for middle in rng.uniform(0, size, (min(1500, round((size / chip) ** 2 / 30)), 2)):
        corners = cv2.convexHull((middle + rng.normal(0, chip * rng.random(), (5, 2))).astype(np.int32))
        cv2.fillPoly(stone, [corners], pick(rng, inks), cv2.LINE_AA)
    return stone


def _glass(art: Art, rng: Rng, size: int, unit: float) -> Pixels:
    """The floor shows through it out of focus, and the panes of a window are mirrored in it."""
    floor = _mixed(_ink(rng), _pale(rng), 0.3 + smooth_noise(rng, size, size, int(rng.integers(3, 12))) * 0.2)
    one, other = _waves(rng, size, unit * rng.uniform(0.9, 2.5))
    panes = (one % 1 > 0.12) & (other * 0.7 % 1 > 0.08) & (smooth_noise(rng, size, size, 3) > 0.3)
    window = cv2.blur(_inked(panes), (1 + int(unit * rng.uniform(0.03, 0.2)),) * 2)
    return cv2.addWeighted(floor, 1, cv2.merge([window] * 3), rng.uniform(0.1, 0.5), 0)


TRAINED_TOPS: Sequence[Top] = (
    *map(_printed_with, (_flower, _flower, _blot, _spot, _sign)),
    *[_printed_with(_flower, _blot, _spot, _sign, _word)] * 3,
    *(_checks, _checks, _gaming_felt, _planks, _marble, _granite, _glass),
)
UNSEEN_TOPS: Sequence[Top] = (
    *map(_printed_with, (_sprig, _curl)),
    _printed_with(_sprig, _curl),
    *(_chevrons, _terrazzo),
)
