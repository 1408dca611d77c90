"""Tables seen from farther off: boldly printed cloths, mats, and the room beyond the table's edge.

A piece of any of these could be a back, so the segmenter must learn to look for a card's edge as well.
"""

import cv2
import numpy as np

from ginsight.datasets.arrays import Pixels, Rng, colour_between, log_uniform, pick, smooth_noise
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.backs import TRAINED_KINDS
from ginsight.datasets.scenes.surfaces import any_surface, cloth, photographed, plain_surface, tiled

_PRINTED_SHARE, _PHOTOGRAPHED_SHARE = 0.27, 0.25
"""Of all surfaces."""
_FURNISHED_SHARE = 0.35
"""Of what lies beyond the table's edge."""


def _like_a_back(art: Art, rng: Rng, size: int) -> Pixels:
    """Repeats are at least twice a card's size, since a smaller one could not be told from a card."""
    return photographed(pick(rng, TRAINED_KINDS)(art, rng), log_uniform(rng, 0.7, 2.5), size, size)


def _fretwork(art: Art, rng: Rng, size: int) -> Pixels:
    """Lines that join the points of a grid, and so make squares, lozenges or stars."""
    wide = round(log_uniform(rng, 14, 70))
    tall, steps = round(wide * rng.uniform(0.55, 1)), pick(rng, (1, 2, 3))
    lines, thickness = np.zeros((tall, wide), np.uint8), pick(rng, (1, 1, 2, 2, 3))
    for _ in range(rng.integers(2, 8)):
        start, end = (rng.integers(0, steps + 1, (2, 2)) * (wide - 1, tall - 1) // steps).tolist()
        cv2.line(lines, start, end, (255,), thickness, cv2.LINE_AA)
    share = tiled(lines, size, size)[..., None] / 255
    ground, thread = cloth(rng, size, size), pick(rng, ((235,) * 3, (235,) * 3, rng.integers(0, 256, 3)))
    result: Pixels = (ground + share * (np.array(thread) - ground)).astype(np.uint8)
    return result


def _leaves(art: Art, rng: Rng, size: int) -> Pixels:
    """Fronds and flowers of about a card's size."""
    printed, reach = cloth(rng, size, size), log_uniform(rng, 12, 50)
    inks = [colour_between(rng, (0, 0, 0), pick(rng, ((50,) * 3, (255,) * 3))) for _ in range(2)]
    for _ in range(round((size / reach) ** 2 * rng.uniform(0.1, 0.3))):
        stem, ink = complex(*rng.uniform(0, size, 2)), pick(rng, inks)
        for angle in rng.uniform(0, 360) + np.linspace(0, pick(rng, (150, 320)), rng.integers(3, 10)):
            length = reach * rng.uniform(0.6, 1.2)
            middle = stem + length / 2 * np.exp(1j * np.radians(angle))
            leaf = (middle.real, middle.imag), (length, length * rng.uniform(0.1, 0.35)), angle
            cv2.ellipse(printed, leaf, ink, -1, cv2.LINE_AA)
    return printed


def _printed_cloth(art: Art, rng: Rng, size: int) -> Pixels:
    """Turned any way, and a little rumpled."""
    spare = size // 4
    flat = pick(rng, (_like_a_back, _like_a_back, _fretwork, _fretwork, _leaves))(art, rng, size + 2 * spare)
    matrix = cv2.getRotationMatrix2D((len(flat) / 2, len(flat) / 2), rng.uniform(0, 360), 1)
    turned = cv2.warpAffine(flat, matrix - np.array([0, 0, spare]), (size, size))
    folds = 0.9 + smooth_noise(rng, size, size, int(rng.integers(3, 10)))[..., None] * rng.uniform(0, 0.12)
    result: Pixels = (turned * folds).clip(0, 255).astype(np.uint8)
    return result


def _material(art: Art, rng: Rng, size: int) -> Pixels:
    chance = rng.random()
    if chance > 1 - _PRINTED_SHARE:
        return _printed_cloth(art, rng, size)
    if chance < _PHOTOGRAPHED_SHARE and art.surfaces and art.photographs:
        real = pick(rng, pick(rng, (art.surfaces, art.surfaces, art.photographs)))
        return photographed(real, log_uniform(rng, 0.3, 1), size, size)
    return any_surface(art, rng, size, size) if rng.random() < 0.5 else plain_surface(rng, size, size)


def _add_furniture(floor: Pixels, rng: Rng) -> None:
    """Long bars, like the legs of a chair, between which the floor shows in straight-edged pieces."""
    colour, way = colour_between(rng, (5, 5, 5), pick(rng, ((90, 60, 40), (255,) * 3))), rng.uniform(0, np.pi)
    for _ in range(rng.integers(2, 7)):
        middle, angle = rng.uniform(0, len(floor), 2), way + rng.normal(0, 0.3)
        half = len(floor) * np.array([np.cos(angle), np.sin(angle)])
        start, end = np.array([middle - half, middle + half]).astype(int).tolist()
        cv2.line(floor, start, end, colour, int(rng.integers(3, 26)), cv2.LINE_AA)


def room_surface(art: Art, rng: Rng, size: int) -> Pixels:
    """A square of table, often with a mat on it or the room beyond its edge."""
    surface = _material(art, rng, size)
    for _ in range(pick(rng, (0, 0, 1, 1, 2))):
        middle, sides = rng.uniform(-0.2, 1.2, 2) * size, rng.uniform(0.4, 1.3, 2) * size
        corners = cv2.boxPoints((middle.tolist(), sides.tolist(), rng.uniform(0, 90)))
        region = cv2.fillPoly(np.zeros((size, size), np.uint8), [corners.astype(np.int32)], (255,))
        beyond = _material(art, rng, size)
        if rng.random() < _FURNISHED_SHARE:
            _add_furniture(beyond, rng)
        cv2.copyTo(beyond, region, surface)
    return surface
