"""Turning real photos into scenes for the segmenter, by letting the other two models outline the cards in them.

Most are close-ups, which are small once a card has the segmenter's size, so several make one scene.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, load_picture, pick, resized
from ginsight.datasets.labels import CARD, INDEX, NO_BACK, Side
from ginsight.datasets.real.boxed import WITH_BACKS, boxed_photos
from ginsight.datasets.scenes.drawing import Scene
from ginsight.datasets.scenes.for_cards import CARD_WIDTH, SIZE
from ginsight.models.training import corpus
from ginsight.models.training.progress import reported
from ginsight.vision import Photo
from ginsight.vision.assembly import assemble
from ginsight.vision.indices import IndexReader

PHOTOS_PER_SCENE = 14
"""They overlap, and so many leave little of a scene bare."""


@dataclass(frozen=True)
class _Piece:
    pixels: Pixels
    unknown: Pixels
    """`NO_BACK` where there may be a face-up card, and 0 on what is known to be table."""
    outlines: list[Floats]
    """Of the sure cards that show opposite corners and lie clear of all others."""


def _photos(train: Path) -> Iterator[tuple[Path, Floats | None]]:
    """Each with the boxes round all of its cards, if those are known."""
    for line in (train / "surfaces" / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        yield train / "surfaces" / record["photo"], np.array(record["card_boxes"])
    for path, _ in boxed_photos(train / "corners", held_out=False):
        if path.stem not in WITH_BACKS:
            yield path, None


def _piece(reader: IndexReader, path: Path, boxes: Floats | None) -> _Piece | None:
    pixels = load_picture(path)
    photo = Photo.from_pixels(pixels)
    cards = assemble(photo, reader.read(photo, thorough=False)).cards
    if not any(seen.sure for seen in cards):
        return None
    outlines = [np.array(seen.outline, np.float32) for seen in cards]
    scale = min(1.5, CARD_WIDTH / np.sqrt(np.median([cv2.contourArea(each) for each in outlines]) / 1.45))
    small = resized(pixels, photo.width * scale, photo.height * scale)
    unknown = np.full(small.shape[:2], NO_BACK if boxes is None else 0, np.uint8)
    for left, top, right, bottom in [] if boxes is None else (boxes * scale).astype(int).tolist():
        cv2.rectangle(unknown, (left - 3, top - 3), (right + 3, bottom + 3), (NO_BACK,), -1)
    piles = [seen.pile for seen in cards]
    alone = [seen.whole and seen.sure and piles.count(seen.pile) == 1 for seen in cards]
    return _Piece(small, unknown, [each * scale for each, kept in zip(outlines, alone, strict=True) if kept])


def _collage(pieces: list[_Piece], rng: Rng) -> Scene:
    pixels, owners = np.zeros((SIZE, SIZE, 3), np.uint8), np.zeros((SIZE, SIZE), np.uint8)
    cards = [(np.zeros((4, 2)), Side.UNLABELLED_FACE, 0.0)]  # so that a scene's list is never empty
    for piece in sorted(
        (pick(rng, pieces) for _ in range(PHOTOS_PER_SCENE)), key=lambda each: -each.unknown.size
    ):
        room = SIZE - np.array(piece.unknown.shape[::-1])
        corner = (rng.uniform(-0.1, 1.1, 2).clip(0, 1) * room).round()
        matrix = np.column_stack([np.eye(2), corner])
        for part, whole in ((piece.pixels, pixels), (piece.unknown, owners)):
            cv2.warpAffine(part, matrix, (SIZE, SIZE), whole, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
        for outline in piece.outlines:
            cards.append((outline + corner, Side.UNLABELLED_FACE, 0.0))
            cv2.fillPoly(owners, [(outline + corner).round().astype(np.int32)], (len(cards),))
    labels = np.array(cards, CARD)
    for number, card in enumerate(labels[1:], 2):
        card["shown"] = min(1, np.count_nonzero(owners == number) / cv2.contourArea(card["outline"]))
    return Scene(pixels, np.zeros(0, INDEX), owners, labels)


def label_cards(train: Path, weights: Path, target: Path, scenes: int, seed: int, most: int | None) -> None:
    if len(corpus.listed(target)) >= scenes:
        return
    reader = IndexReader(weights, threads=1)
    found = (_piece(reader, *each) for each in reported([*_photos(train)][:most], "real cards"))
    pieces = [piece for piece in found if piece]
    for number in range(scenes if pieces else 0):
        corpus.save(_collage(pieces, np.random.default_rng([seed, number])), target / f"{number:06}")
