"""The defender's reply: melds and layoffs chosen together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ginsight.scoring.arrange import Arranger, hand_of, without
from ginsight.scoring.breakdown import Hand, Layoff, Meld
from ginsight.scoring.cards import JOKER_BIT, Card
from ginsight.scoring.melds import ABOVE, BELOW, FULL_SET, OF_RANK, chains, jokers_in, set_of
from ginsight.scoring.packing import Group, measure
from ginsight.scoring.rules import Rules


class Defender:
    """The best replies of one hand. Many arrangements of the knocker's offer the same layoffs."""

    def __init__(self, cards: Sequence[Card], rules: Rules, missed: Sequence[Card] = ()) -> None:
        """`missed` are those of the cards that stay deadwood whatever they would fit."""
        self._cards = without(cards, missed) if missed else cards
        self._missed = missed
        self._rules = rules
        self._arranger = Arranger(self._cards, rules)
        self._replies: dict[tuple[Group, ...], Hand] = {}

    def reply_to(self, knocker: Hand) -> Hand:
        offered = tuple(layoff_groups(knocker.melds, self._cards, self._rules)) if knocker.count else ()
        if offered not in self._replies:
            reply = self._arranger.lowest(offered)
            if self._missed:
                reply = hand_of([*self._cards, *self._missed], reply.melds, self._rules, reply.layoffs)
            self._replies[offered] = reply
        return self._replies[offered]


def layoff_groups(melds: Sequence[Meld], cards: Sequence[Card], rules: Rules) -> Iterator[Group]:
    """Every chain of these cards that one end of one of the melds would take."""
    held, jokers = {card.bit for card in cards}, jokers_in(cards)
    for onto, meld in enumerate(melds):
        for end, faces in openings(meld):
            end_bit = JOKER_BIT << 2 * onto + end
            for chain in chains(faces, held, jokers):
                naturals, wild, value = measure(chain, rules)
                layoffs = tuple(Layoff(card, onto, face) for card, face in zip(chain, faces, strict=False))
                yield Group(naturals | end_bit, wild, value, layoffs=layoffs)


def openings(meld: Meld) -> list[tuple[int, tuple[Card, ...]]]:
    """The cards a meld would take, in order, at its end 0 or 1. A set has one end."""
    if meld.is_run:
        return [(0, BELOW[meld.faces[0].bit]), (1, ABOVE[meld.faces[-1].bit])]
    if len(meld.cards) == FULL_SET:
        return []
    # Nobody names the suit of a joker in a set, so it yields to whichever suit the defender holds.
    shown = {card.bit for card in meld.cards}
    return [(0, (card,)) for card in OF_RANK[meld.faces[0].rank] if card.bit not in shown]


def make_room(knocker: Hand, layoffs: Sequence[Layoff]) -> Hand:
    """The knocker's hand, with no joker in a set standing for a card that is laid off on that set."""
    for layoff in layoffs:
        meld = knocker.melds[layoff.onto]
        if layoff.face in meld.faces:
            naturals = [card for card in meld.cards if not card.is_joker]
            melds = list(knocker.melds)
            melds[layoff.onto] = set_of(naturals, jokers_in(meld.cards), leaving=[layoff.face])
            knocker = replace(knocker, melds=tuple(melds))
    return knocker


def extended(melds: Sequence[Meld], layoffs: Sequence[Layoff]) -> list[Meld]:
    """The melds as they lie once the layoffs have been moved onto them."""
    grown = []
    for onto, meld in enumerate(melds):
        pairs = [*zip(meld.faces, meld.cards, strict=True)]
        pairs += [(layoff.face, layoff.card) for layoff in layoffs if layoff.onto == onto]
        faces, cards = zip(*sorted(pairs), strict=True)
        naturals = [card for card in cards if not card.is_joker]
        grown.append(Meld(cards, faces) if meld.is_run else set_of(naturals, jokers_in(cards)))
    return grown
