"""Knowing a table that has been scored already, so that each hand is called once."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from ginsight.api.games.same_hand import SHARED_BY_ONE_DEAL, KnownHand, Likeness, same_hand
from ginsight.api.live.settling import held_cards
from ginsight.api.referee import Verdict
from ginsight.scoring import Card
from ginsight.vision.tracking.track import Track

SAME_DEAL = SHARED_BY_ONE_DEAL
CLEARED = 3
"""With no more of its cards than this to be seen, a table has been cleared or is hidden."""
LAYING_SECONDS = 1.0
"""Players take longer to lay the middle half of the cards. A table that was only hidden returns at once."""


class Novelty(Enum):
    NEW = auto()
    LAID_AGAIN = auto()  # the same cards, gathered up and put down anew
    CORRECTED = auto()  # the same table, after its call was withdrawn
    KNOWN = auto()


class RepeatFilter:
    def __init__(self) -> None:
        self._cards: frozenset[Card] = frozenset()
        self._cleared = False
        self.withdrawn = False
        """Whether the last call was taken back, so that its table is to be called again."""

    def note(self, verdict: Verdict) -> None:
        self._cards, self._cleared, self.withdrawn = cards_of(verdict), False, False

    def watch(self, tracks: Sequence[Track]) -> None:
        self._cleared |= len(self._among(tracks)) <= CLEARED

    def is_lying(self, tracks: Sequence[Track]) -> bool:
        """Whether these are that hand's cards, and were not gathered up and laid again."""
        times = sorted(track.since for track in self._among(tracks))
        if len(times) < SAME_DEAL:
            return False
        quarter = len(times) // 4
        self._cleared &= times[-1 - quarter] - times[quarter] >= LAYING_SECONDS
        return not self._cleared

    def novelty(self, held: Sequence[Track]) -> Novelty:
        if not self.is_lying(held):
            return Novelty.LAID_AGAIN if len(self._among(held)) >= SAME_DEAL else Novelty.NEW
        return Novelty.CORRECTED if self.withdrawn else Novelty.KNOWN

    def _among(self, tracks: Sequence[Track]) -> list[Track]:
        return [track for track in tracks if track.card in self._cards]


def same_deal(one: Collection[Card], another: Collection[Card]) -> bool:
    return same_hand(KnownHand(one), KnownHand(another)) >= Likeness.SAME_DEAL


def cards_of(verdict: Verdict) -> frozenset[Card]:
    return frozenset(each.card for each in held_cards(verdict))
