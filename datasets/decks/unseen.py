"""Decks and backs that the reader was never trained on, to test it with."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ginsight.datasets.arrays import Pixels, Rng, pick, resized
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.backs import UNSEEN_KINDS, invent_back
from ginsight.datasets.decks.faces import Deck, Face
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.decks.photographed import UNSEEN_DECK, PhotographedDeck, scanned_backs
from ginsight.scoring import Card


@dataclass(frozen=True)
class _WithBack:
    faces: Deck
    design: Pixels

    @property
    def length(self) -> float:
        return self.faces.length

    @property
    def index_reach(self) -> tuple[float, float]:
        return self.faces.index_reach

    @property
    def span(self) -> float:
        return self.faces.span

    def face(self, card: Card, width: int) -> Face:
        return self.faces.face(card, width)

    def back(self, width: int) -> Pixels:
        return resized(self.design, width, width * self.length)


@cache
def _real(train: Path) -> tuple[PhotographedDeck, list[Pixels]]:
    return PhotographedDeck(train / "decks" / UNSEEN_DECK), scanned_backs(train, unseen=True)


def unseen_deck(art: Art, rng: Rng, train: Path | None = None) -> Deck:
    """A newly invented ordinary deck, with a back of a kind that is held out of training.

    Given the folder of training photographs, half of the decks are instead the real one that is held out, which has
    no joker, and half of the backs are the real ones that are held out.
    """
    faces: Deck = InventedDeck(art, rng, ordinary=True)
    back = invent_back(art, rng, UNSEEN_KINDS)
    if train:
        real_faces, real_backs = _real(train)
        faces, back = pick(rng, (faces, real_faces)), pick(rng, (back, pick(rng, real_backs)))
    return _WithBack(faces, back)
