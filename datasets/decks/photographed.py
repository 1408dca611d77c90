"""Real decks and real table tops, from a folder of training photographs."""

import json
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, load_picture, resized
from ginsight.datasets.decks.art import Art, Faces
from ginsight.datasets.decks.faces import Face
from ginsight.datasets.decks.flat_indices import top_left_indices
from ginsight.datasets.labels import LETTERINGS, glyph_of
from ginsight.scoring import Card

UNSEEN_DECK = "german-letters"
"""Never trained on, so that it can show how the reader fares on a deck that it has not met."""
UNSEEN_BACKS = ("02", "10", "11", "12", "13", "17", "21", "22")
"""Nor are these backs. None of them is a trained back in another colour."""


class PhotographedDeck:
    """Flattened photographs of a real deck's faces, in files named like `TH.jpg`."""

    def __init__(self, folder: Path) -> None:
        self.letters = LETTERINGS["nordic" if "danish" in folder.name else "english"]
        self.cards = [Card.parse(path.stem) for path in sorted(folder.glob("*.jpg"))]
        self._pixels = [_whitened(load_picture(folder / f"{card}.jpg")) for card in self.cards]
        height, width = self._pixels[0].shape[:2]
        self.length = height / width
        corners = []
        for flip_x, flip_y in ((False, False), (True, True), (True, False), (False, True)):
            found = top_left_indices([face[:: 1 - 2 * flip_y, :: 1 - 2 * flip_x] for face in self._pixels])
            if found:
                boxes = np.array([index.boxes for index in found]) / width
                if flip_x:
                    boxes[..., [0, 2]] = 1 - boxes[..., [2, 0]]
                if flip_y:
                    boxes[..., [1, 3]] = self.length - boxes[..., [3, 1]]
                corners.append(boxes)
        if len(corners) not in (2, 4):
            raise ValueError(
                f"Found indices in {len(corners)} corners of the cards in {folder}; a deck has 2 or 4."
            )
        self._indices: Floats = np.stack(corners, axis=1)
        rank, suit = np.median(corners[0], axis=0)
        self.index_reach = (float(max(rank[2], suit[2])), float(suit[3]))
        self.span = float(suit[1] + suit[3] - rank[1] - rank[3]) / 2

    def face(self, card: Card, width: int) -> Face:
        number = self.cards.index(card)
        pixels = resized(self._pixels[number], width, width * self.length)
        ink = "red" if str(card)[1] in "DH" else "black"
        return Face(pixels, glyph_of(card.rank, self.letters), ink, self._indices[number])

    def back(self, width: int) -> Pixels:
        return resized(np.array([[(150, 40, 50)]], np.uint8), width, width * self.length)

    def faces(self) -> Faces:
        return {(card.rank, str(card)[1]): face for card, face in zip(self.cards, self._pixels, strict=True)}


def _whitened(face: Pixels) -> Pixels:
    """Take out the light that the face was photographed in: scenes add their own."""
    paper = np.percentile(face.reshape(-1, 3)[::7], 85, axis=0)
    return cv2.transform(face, np.diag(240 / paper))


def training_decks(train: Path) -> list[PhotographedDeck]:
    folders = sorted(path for path in (train / "decks").iterdir() if path.is_dir())
    return [PhotographedDeck(folder) for folder in folders if folder.name != UNSEEN_DECK]


def bare_surfaces(train: Path) -> list[Pixels]:
    """From each photo, the widest band that no card touches."""
    surfaces = []
    for line in (train / "surfaces" / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        photo, boxes = load_picture(train / "surfaces" / record["photo"]), np.array(record["card_boxes"])
        left, top = np.maximum(boxes[:, :2].min(axis=0) - 6, 0)
        right, bottom = boxes[:, 2:].max(axis=0) + 6
        bands = (photo[:top], photo[bottom:], photo[:, :left], photo[:, right:])
        band = max(bands, key=lambda part: min(part.shape[:2]))
        if min(band.shape[:2]) >= 60:
            surfaces.append(band.copy())
    return surfaces


def scanned_backs(train: Path, unseen: bool) -> list[Pixels]:
    paths = sorted((train / "backs").glob("*.jpg"))
    return [load_picture(path) for path in paths if (path.stem in UNSEEN_BACKS) == unseen]


def add_real_print(art: Art, decks: list[PhotographedDeck], train: Path) -> None:
    for deck in decks:
        art.add_deck(deck.faces(), deck.letters)
        art.printed_ranks.append(art.printed_ranks[-1])  # real print deserves twice a vector deck's share
    art.surfaces += bare_surfaces(train)
    art.backs += scanned_backs(train, unseen=False)
