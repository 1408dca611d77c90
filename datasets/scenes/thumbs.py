"""Thumbs and fingers over the cards of a training scene."""

import cv2
import numpy as np

from ginsight.datasets.arrays import Mask, Rng, pick
from ginsight.datasets.scenes.drawing import Scene

_GLYPH_SIDE = 0.66
"""Of the square that stands for a rank or a suit sign, as a share of the distance between the two."""


def add_thumb(scene: Scene, rng: Rng, card_width: float) -> None:
    """Often at an index, where a card is held. The scene's labels then say what it covers."""
    cover = np.zeros(scene.pixels.shape[:2], np.uint8)
    tip, way = rng.random(2) * cover.shape[::-1], np.exp(1j * rng.uniform(0, 2 * np.pi))
    if len(scene.indices) and rng.random() < 0.5:
        tip = scene.indices["points"][rng.integers(len(scene.indices)), 0] + rng.normal(
            0, 0.12 * card_width, 2
        )
    along, across = np.array([[way.real, way.imag], [-way.imag, way.real]]) * card_width
    for finger in range(pick(rng, (1, 1, 1, 4))):
        start = tip + across * 0.3 * finger + along * rng.uniform(0, 0.3) * (finger > 0)
        ends = np.array([start, start + along * 1.5]).astype(int).tolist()
        cv2.line(cover, ends[0], ends[1], (255,), round(card_width * 0.28))
    skin = np.array([235, 180, 155]) * rng.uniform(0.35, 1)
    rounded = cv2.blur(cover, (round(card_width * 0.2),) * 2)
    scene.pixels[cover > 0] = (0.45 + 0.55 / 255 * rounded[cover > 0, None]) * skin
    nail = (tip.tolist(), (0.22 * card_width, 0.17 * card_width), np.degrees(np.angle(way)))
    cv2.ellipse(scene.pixels, nail, (skin * rng.uniform(0.9, 1.08) + (0, 0, 12)).tolist(), -1, cv2.LINE_AA)
    _label_as_covered(scene, cover)


def _label_as_covered(scene: Scene, cover: Mask) -> None:
    if scene.owners is not None:
        scene.owners[cover > 0] = 0
    for index in scene.indices:
        side = _GLYPH_SIDE * np.linalg.norm(index["points"][1] - index["points"][0])
        for part in range(2):
            left, top = np.maximum(index["points"][part] - side / 2, 0).astype(int)
            under = cover[top : top + round(side) + 1, left : left + round(side) + 1]
            index["shown"][part] *= 1 - (under.mean() / 255 if under.size else 0)
