"""Finished hands of gin, played out by two simple bots under the standard rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ginsight.datasets.arrays import Rng, pick
from ginsight.scoring import DECK, Card, min_deadwood
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.melds import is_meld

PATIENCE = (10, 10, 10, 10, 7, 4, 0)
"""The counts at which bots knock: most at once, some only for gin."""
DEAD_STOCK = 2
ANY_DISCARD = 0.25
"""The share of discards that are exchanged for any card of the stock. Bots hardly ever throw a low card; people do."""
ALIKE_RANKS = {3, 5, 6, 8, 9}, {2, 3}, {2, 7}, {1, 4}, {10, 12}, {11, 12, 13}
"""Ranks that a glance, or a covered side, may confuse."""


@dataclass(frozen=True)
class Deal:
    knocker: tuple[Card, ...]
    """Eleven cards for big gin."""
    defender: tuple[Card, ...]
    discards: tuple[Card, ...]
    """Oldest first, without the card that the knocker put face down."""


def finished_deal(rng: Rng) -> Deal:
    while (deal := _play(rng)) is None:
        pass
    return deal


def near_miss(rng: Rng, meld: Sequence[Card], taken: Collection[Card]) -> tuple[Card, Card] | None:
    """A card of the meld, and one that looks like it but spoils the meld. None if every such card is taken."""
    swaps = [
        (card, other)
        for card in meld
        for other in DECK
        if other not in taken
        and _look_alike(card, other)
        and not is_meld([other, *(kept for kept in meld if kept != card)])
    ]
    return pick(rng, swaps) if swaps else None


def _look_alike(card: Card, other: Card) -> bool:
    if card.rank == other.rank:
        return {card.suit, other.suit} in ({"C", "S"}, {"D", "H"})
    return card.suit == other.suit and any({card.rank, other.rank} <= alike for alike in ALIKE_RANKS)


def _best_discard(eleven: list[Card]) -> tuple[int, Card]:
    """The count that it leaves, and the card; the highest, of those that leave the same."""
    counts = {card: min_deadwood(kept for kept in eleven if kept is not card) for card in eleven}
    card = min(counts, key=lambda each: (counts[each], -each.rank))
    return counts[card], card


def _varied(rng: Rng, discards: list[Card], stock: list[Card]) -> tuple[Card, ...]:
    newest_first = [stock.pop() if stock and rng.random() < ANY_DISCARD else card for card in discards[::-1]]
    return tuple(newest_first[::-1])


def _play(rng: Rng) -> Deal | None:
    """One deal, or None if the stock ran down."""
    stock = [DECK[number] for number in rng.permutation(len(DECK))]
    hand, waiting = ([stock.pop() for _ in range(HAND_SIZE)] for _ in range(2))
    knock_at, waiting_knocks_at = pick(rng, PATIENCE), pick(rng, PATIENCE)
    discards = [stock.pop()]
    while len(stock) > DEAD_STOCK:
        melds_upcard = min_deadwood([*hand, discards[-1]]) <= min_deadwood(hand)
        hand.append(discards.pop() if melds_upcard else stock.pop())
        if min_deadwood(hand) == 0:
            return Deal(tuple(hand), tuple(waiting), _varied(rng, discards, stock))
        count, card = _best_discard(hand)
        hand.remove(card)
        if count <= knock_at:
            return Deal(tuple(hand), tuple(waiting), _varied(rng, discards, stock))
        discards.append(card)
        hand, waiting, knock_at, waiting_knocks_at = waiting, hand, waiting_knocks_at, knock_at
    return None
