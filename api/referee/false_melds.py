"""A player who lays down a false meld believes that the hand may knock, and so may be the knocker."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring import DECK, Card
from ginsight.scoring.deadwood import min_deadwood
from ginsight.scoring.melds import SHORTEST_MELD, is_meld

TOGETHER = 0.0
"""The widest gap, in card widths, between cards that were laid as one meld."""
_RANKS_ALIKE = {3, 5, 6, 8, 9}, {2, 3}, {2, 7}, {1, 4}, {10, 12}, {11, 12, 13}
_SUITS_ALIKE = {"C", "S"}, {"D", "H"}


def knocks_with_a_false_meld(table: Table, hand: Sequence[TableCard]) -> bool:
    """Whether cards that lie together would meld if one were another like it, and the hand could then knock."""
    rules, cards = table.case.rules, [each.card for each in hand]
    placed = {table.number[each.id]: each.card for each in hand if each.seen}
    for pile in table.geometry.piles_within(placed, TOGETHER):
        for card in (placed[number] for number in pile):
            partners = list(combinations({placed[number] for number in pile} - {card}, SHORTEST_MELD - 1))
            for meant in _lookalikes(card):
                if meant not in cards and any(is_meld([*each, meant]) for each in partners):
                    believed = [meant if each == card else each for each in cards]
                    if min_deadwood(believed, rules) <= rules.limit_for(table.case.upcard):
                        return True
    return False


def _lookalikes(card: Card) -> Iterator[Card]:
    for other in () if card.is_joker else DECK:
        ranks, suits = {card.rank, other.rank}, {card.suit, other.suit}
        if suits in _SUITS_ALIKE if len(ranks) == 1 else len(suits) == 1 and _alike(ranks):
            yield other


def _alike(ranks: set[int]) -> bool:
    return any(ranks <= alike for alike in _RANKS_ALIKE)
