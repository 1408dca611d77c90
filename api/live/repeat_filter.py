"""Knowing a table that has been scored already, so that each hand is called once."""

from collections.abc import Sequence
from enum import Enum, auto

from ginsight.api.live.settling import held_cards
from ginsight.api.referee import Status, Verdict
from ginsight.scoring import Card
from ginsight.vision.tracking.track import Track

SAME_DEAL = 16
"""Cards in common, of twenty. Two shuffled deals share eight, and sixteen about twice in a million."""
CLEARED = 3
"""With no more of its cards than this to be seen, a table has been cleared or is hidden."""
LAYING_SECONDS = 1.0
"""Players take longer to lay the middle half of the cards. A table that was only hidden returns at once."""


class Novelty(Enum):
    NEW = auto()
    LAID_AGAIN = auto()  # the same cards, gathered up and put down anew
    CORRECTED = auto()  # the same table, but a card was changed, and with it the result
    KNOWN = auto()


class RepeatFilter:
    def __init__(self) -> None:
        self._cards: frozenset[Card] = frozenset()
        self._verdict: Verdict | None = None
        self._cleared = False

    def note(self, verdict: Verdict) -> None:
        self._cards, self._verdict, self._cleared = cards_of(verdict), verdict, False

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

    def novelty(self, verdict: Verdict, held: Sequence[Track]) -> Novelty:
        if not self.is_lying(held):
            return Novelty.LAID_AGAIN if len(self._among(held)) >= SAME_DEAL else Novelty.NEW
        if self._verdict is None or verdict.status is not Status.SCORED or cards_of(verdict) == self._cards:
            return Novelty.KNOWN
        return Novelty.KNOWN if _result(verdict) == _result(self._verdict) else Novelty.CORRECTED

    def _among(self, tracks: Sequence[Track]) -> list[Track]:
        return [track for track in tracks if track.card in self._cards]


def cards_of(verdict: Verdict) -> frozenset[Card]:
    return frozenset(each.card for each in held_cards(verdict))


def _result(verdict: Verdict) -> object:
    return verdict.breakdown and (verdict.knocker_seat, verdict.breakdown.winner, verdict.breakdown.points)
