"""The lowest count of a hand, quickly.

A hand is a mask with 16 bits a suit. Without sets a suit's count is fixed, since every card in a run of three
or more melds, so it comes from a table. Only a set that competes with a run for a card needs a choice.
"""

from collections.abc import Iterable

from ginsight.scoring.arrange import best_hand, without
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import DECK, JOKER_BIT, SUIT_STRIDE, Card
from ginsight.scoring.checks import check_no_repeats
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.melds import jokers_in
from ginsight.scoring.rules import STANDARD, Rules

MOST_CARDS = 2 * HAND_SIZE + 1
"""Both hands at big gin. The search grows sixfold with each four of a kind, so it needs a bound."""
_DECK_JOKERS = 2

_SUIT = (1 << 13) - 1
_EACH_SUIT = sum(1 << suit * SUIT_STRIDE for suit in range(4))
"""Times a rank's bit, this gives the four cards of that rank."""


def _in_runs(mask: int) -> int:
    starts = mask & mask >> 1 & mask >> 2
    return starts | starts << 1 | starts << 2


def _suit_counts() -> list[int]:
    """For each holding in one suit, the count of the cards that are in no run."""
    values = [0]
    for value in map(STANDARD.value_of, DECK[:13]):
        values += [lower + value for lower in values]
    return [values[mask ^ _in_runs(mask)] for mask in range(_SUIT + 1)]


_COUNT = _suit_counts()


def min_deadwood(cards: Iterable[Card], rules: Rules = STANDARD) -> int:
    """The lowest count that these cards, all of them, can be melded down to. Jokers are wild."""
    cards = tuple(cards)
    hand = 0
    for card in cards:
        hand |= card.bit
    if hand >= JOKER_BIT or not hand.bit_count() == len(cards) <= MOST_CARDS:
        return _checked_count(cards, rules)

    clubs, diamonds, hearts, spades = hand & _SUIT, hand >> 16 & _SUIT, hand >> 32 & _SUIT, hand >> 48
    set_ranks = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if not set_ranks:
        return _COUNT[clubs] + _COUNT[diamonds] + _COUNT[hearts] + _COUNT[spades]

    remainders = [hand]
    in_runs = _in_runs(hand)
    while set_ranks:
        rank = set_ranks & -set_ranks
        set_ranks ^= rank
        alike = hand & rank * _EACH_SUIT
        wanted = alike & in_runs
        # The whole set is always worth trying. If runs want its cards, so is no set, or three of the four.
        choices = [alike, 0] if wanted else [alike]
        if alike.bit_count() == 4:
            while wanted:
                choices.append(alike ^ wanted & -wanted)
                wanted &= wanted - 1
        remainders = [left ^ taken for left in remainders for taken in choices]
    return min(
        [
            _COUNT[left & _SUIT]
            + _COUNT[left >> 16 & _SUIT]
            + _COUNT[left >> 32 & _SUIT]
            + _COUNT[left >> 48]
            for left in remainders
        ]
    )


def _checked_count(cards: tuple[Card, ...], rules: Rules) -> int:
    if len(cards) > MOST_CARDS:
        raise IllegalPlay("wrong_count", f"{len(cards)} cards are too many: a table holds {MOST_CARDS}.")
    check_no_repeats(cards, "the hand")
    if jokers_in(cards) > _DECK_JOKERS:
        raise IllegalPlay("too_many_jokers", f"There are {jokers_in(cards)} jokers; a deck has two.")
    return best_hand(cards, rules).count


def legal_discards(
    cards: Iterable[Card], rules: Rules = STANDARD, upcard: Card | None = None
) -> dict[Card, int]:
    """From eleven cards, each discard that leaves a legal knock, with the count it leaves, lowest first."""
    cards = tuple(cards)
    limit = rules.limit_for(upcard)
    counts = sorted((min_deadwood(without(cards, [card]), rules), card) for card in cards)
    return {card: count for count, card in counts if count <= limit}
