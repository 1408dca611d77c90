"""One player's cards sorted into melds and deadwood."""

from collections.abc import Iterable, Iterator, Sequence

from ginsight.scoring.breakdown import Hand, Layoff, Meld
from ginsight.scoring.cards import Card
from ginsight.scoring.melds import jokers_in, melds_in
from ginsight.scoring.packing import Group, Packing, measure
from ginsight.scoring.rules import STANDARD, Rules


class Arranger:
    """The ways to arrange some cards, none of them repeated but for jokers."""

    def __init__(self, cards: Sequence[Card], rules: Rules) -> None:
        self._cards = cards
        self._rules = rules
        self._jokers = jokers_in(cards)
        self._melds = [Group(*measure(meld.cards, rules), meld) for meld in melds_in(cards)]
        self._packing = Packing(self._melds, self._jokers)

    def lowest(self, layoffs: Sequence[Group] = ()) -> Hand:
        """An arrangement with the lowest count, choosing melds and any of these layoffs together."""
        packing = Packing([*self._melds, *layoffs], self._jokers) if layoffs else self._packing
        return self._hand(packing.best())

    def up_to(self, count: int) -> Iterator[Hand]:
        """Every arrangement with at most this count, even those that leave a meldable card out."""
        total = sum(map(self._rules.value_of, self._cards))
        return map(self._hand, self._packing.worth(total - count))

    def _hand(self, groups: Sequence[Group]) -> Hand:
        melds = sorted((group.meld for group in groups if group.meld), key=lambda meld: meld.faces[0])
        layoffs = sorted((each for group in groups for each in group.layoffs), key=lambda each: each.onto)
        return hand_of(self._cards, melds, self._rules, layoffs)


def best_hand(cards: Iterable[Card], rules: Rules = STANDARD) -> Hand:
    """These cards, however many, arranged for the lowest count."""
    return Arranger(tuple(cards), rules).lowest()


def hand_of(
    cards: Sequence[Card], melds: Sequence[Meld], rules: Rules, layoffs: Sequence[Layoff] = ()
) -> Hand:
    """The hand in which every card outside these melds and layoffs is deadwood, highest first."""
    used = [card for meld in melds for card in meld.cards] + [layoff.card for layoff in layoffs]
    deadwood = sorted(without(cards, used), key=lambda card: (not card.is_joker, -card.rank, card.suit))
    return Hand(tuple(melds), tuple(deadwood), sum(map(rules.value_of, deadwood)), tuple(layoffs))


def without(cards: Sequence[Card], taken: Iterable[Card]) -> list[Card]:
    """`cards` less `taken`, which they must hold. Taking one joker leaves the other."""
    left, bits = list(cards), [card.bit for card in cards]
    for card in taken:
        at = bits.index(card.bit)
        del left[at], bits[at]
    return left
