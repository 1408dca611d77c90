"""Is this the same hand? Saving, the unsaved photos and the live view all ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum, auto

from ginsight.api.games.hand import ScoredHand
from ginsight.scoring import Card

SHARED_BY_ONE_DEAL = 16
"""Cards in common, of twenty. Two shuffled deals share eight, and sixteen about twice in a million."""


class Likeness(IntEnum):
    """From no sign that two hands are one, to no doubt. Each caller says how much it needs."""

    DIFFERENT = auto()
    SAME_RESULT = auto()  # one has no cards, and the same player scores the same
    SAME_COUNTS = auto()  # one has no cards, and neither the counts nor the knocker tell them apart
    SAME_DEAL = auto()  # nearly the same cards, but another knocker or other points
    SAME_PLAY = auto()  # nearly the same cards, and nothing else tells them apart
    IDENTICAL = auto()  # all the cards and the result


@dataclass(frozen=True, slots=True)
class KnownHand:
    """As much as is known of a hand, saved or not. What is left out tells it from no other."""

    cards: Collection[Card] = ()
    knocked_by: int | None = None
    counts: tuple[int, int] | None = None
    """The knocker's and the defender's."""
    winner: int | None = None
    points: int | None = None

    @classmethod
    def of(cls, hand: ScoredHand) -> "KnownHand":
        entered, scored, counts = hand.entered, hand.breakdown, None
        if scored:
            counts = scored.knocker.count, scored.defender.count
        elif entered.knocker_count is not None and entered.defender_count is not None:
            counts = entered.knocker_count, entered.defender_count
        return cls(entered.cards, entered.knocked_by, counts, hand.winner, hand.points)


def same_hand(one: KnownHand, another: KnownHand, two_hands: bool = False) -> Likeness:
    """Under `two_hands` a deal is played twice, so the same cards with the other knocker are another hand."""
    other_knocker = _differ(one.knocked_by, another.knocked_by)
    same_result = one.points is not None and (one.winner, one.points) == (another.winner, another.points)
    if not (one.cards and another.cards):
        if one.counts and one.counts == another.counts and not other_knocker:
            return Likeness.SAME_COUNTS
        return Likeness.SAME_RESULT if same_result else Likeness.DIFFERENT
    if len({*one.cards} & {*another.cards}) < SHARED_BY_ONE_DEAL or (two_hands and other_knocker):
        return Likeness.DIFFERENT
    if other_knocker or _differ(one.points, another.points):
        return Likeness.SAME_DEAL
    identical = same_result and sorted(one.cards) == sorted(another.cards)
    return Likeness.IDENTICAL if identical else Likeness.SAME_PLAY


def _differ(one: int | None, another: int | None) -> bool:
    return None not in (one, another) and one != another
