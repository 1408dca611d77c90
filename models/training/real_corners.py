"""Turning real photos with boxes round their indices into scenes, by letting the models find the points in each box."""

from pathlib import Path

import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, load_picture, resized
from ginsight.datasets.labels import GLYPHS, INDEX, SUITS, glyph_of
from ginsight.datasets.real.boxed import Boxes, boxed_photos
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training import corpus
from ginsight.models.training.progress import reported
from ginsight.vision import Photo, crops
from ginsight.vision.classifier import Index, name
from ginsight.vision.detector import Candidates, detect
from ginsight.vision.network import Network

BOX_DIAGONAL = 68
"""Pixels that photos are shrunk to, which makes a span about 26."""
AGREED = 0.3
"""Below this probability for the box's own label, the points or the label may be wrong, and the box is painted over."""


def _every_way(box: Floats) -> Candidates:
    """An index filling the box at each of 16 angles, for when the detector finds none."""
    turn = np.arange(16) * np.pi / 8
    half = np.stack([np.cos(turn), np.sin(turn)], axis=1) * (box[2:] - box[:2]).max() * 0.23
    centre = (box[:2] + box[2:]) / 2
    return Candidates(np.stack([centre - half, centre + half], axis=1), np.ones(len(turn)))


def _inside(index: Index, box: Floats) -> bool:
    centre = index.points[:2].mean(axis=0)
    return bool((box[:2] < centre).all() and (centre < box[2:]).all())


def _label(index: Index, glyph: int, suit: int) -> Floats:
    shown = (0.9 if index.covered > 0.2 else 1, 1)  # 0.9 teaches neither covered nor clear
    return np.array([(crops.squared(*index.points[:2]), glyph, suit, -1, -1, shown, False)], INDEX)


def _scene(pixels: Pixels, boxes: Boxes, detector: Network, classifier: Network) -> Scene:
    photo = Photo.from_pixels(pixels.copy())
    found = name(classifier, photo, detect(detector, pixels))
    labels = [np.zeros(0, INDEX)]
    for card, box in boxes:
        glyph, suit = GLYPHS.index(glyph_of(card.rank)), SUITS.find(str(card)[1])

        def agreement(index: Index, glyph: int = glyph, suit: int = suit) -> float:
            return float(index.real * index.glyphs[glyph] * (index.suits[suit] if suit >= 0 else 1))

        within = [index for index in found if _inside(index, box)]
        if max(map(agreement, within), default=0) < AGREED:
            within = name(classifier, photo, _every_way(box))
        best = max(within, key=lambda index: agreement(index) * (0.2 + index.found), default=None)
        if best and agreement(best) >= AGREED:
            labels.append(_label(best, glyph, suit))
        else:
            left, top, right, bottom = box.clip(0).astype(int)
            pixels[top : bottom + 1, left : right + 1] = 114
    for index in found:  # what the authors left unboxed must not be taught as background
        clear = index.found > 0.5 and index.real * index.glyphs.max() * index.suits[:4].max() > 0.9
        if clear and not any(_inside(index, box) for _, box in boxes):
            labels.append(_label(index, int(index.glyphs.argmax()), int(index.suits.argmax())))
    return Scene(pixels, np.concatenate(labels))


def label_corners(folder: Path, weights: Path, target: Path, most: int | None) -> None:
    detector, classifier = Network("detector", weights, threads=1), Network("classifier", weights, threads=1)
    for number, (path, boxes) in enumerate(
        reported(boxed_photos(folder, held_out=False)[:most], "real corners")
    ):
        if boxes and not (target / f"{number:06}.npy").exists():
            scale = min(1.2, BOX_DIAGONAL / np.median([np.hypot(*(box[2:] - box[:2])) for _, box in boxes]))
            pixels = load_picture(path)
            pixels = resized(pixels, pixels.shape[1] * scale, pixels.shape[0] * scale)
            scaled = [(card, box * scale) for card, box in boxes]
            corpus.save(_scene(pixels, scaled, detector, classifier), target / f"{number:06}")
