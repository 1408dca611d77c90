"""One player's hand on its own: its count, whether it may knock, what to discard and what to hope for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ginsight.scoring.arrange import best_hand, without
from ginsight.scoring.breakdown import HAND_SIZE, Hand, Meld
from ginsight.scoring.cards import DECK, JOKER, JOKER_BIT, Card
from ginsight.scoring.checks import check_jokers, check_no_repeats
from ginsight.scoring.deadwood import min_deadwood
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.melds import jokers_in, melds_in
from ginsight.scoring.packing import Group, Packing, measure
from ginsight.scoring.rules import STANDARD, Rules

_DISCARD_PILE = JOKER_BIT << 1
"""A bit that no card has. Every discard needs it, so an arrangement has at most one."""


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card
    count: int
    """Of the ten cards that it leaves."""
    may_knock: bool


@dataclass(frozen=True, slots=True)
class Draw:
    card: Card
    count: int
    """After the best discard."""


@dataclass(frozen=True, slots=True)
class HandCheck:
    hand: Hand
    """Ten cards at their lowest count: those given, or those that the best discard leaves."""
    limit: int
    """The highest count that may knock."""
    discards: tuple[Discard, ...] = ()
    """With eleven cards, each of them, best first."""
    draws: tuple[Draw, ...] = ()
    """With ten cards, every other card that would lower the count, best first."""
    big_gin: Hand | None = None
    """Eleven cards, if they all meld."""

    @property
    def may_knock(self) -> bool:
        return self.hand.count <= self.limit


def check_hand(cards: Iterable[Card], rules: Rules = STANDARD, upcard: Card | None = None) -> HandCheck:
    """Work out ten or eleven cards exactly, or raise `IllegalPlay` saying why they cannot be a hand."""
    cards = tuple(cards)
    _check_cards(cards, rules)
    limit = rules.limit_for(upcard)
    if len(cards) == HAND_SIZE:
        hand = best_hand(cards, rules)
        return HandCheck(hand, limit, draws=_draws(cards, hand.count, rules))

    counts = {card: min_deadwood(without(cards, [card]), rules) for card in set(cards)}
    # Among equals the highest card goes, and a joker is kept.
    ranked = sorted(cards, key=lambda card: (counts[card], -card.rank, card.suit))
    discards = tuple(Discard(card, counts[card], counts[card] <= limit) for card in ranked)
    whole = best_hand(cards, rules)
    kept = best_hand(without(cards, ranked[:1]), rules)
    return HandCheck(kept, limit, discards, big_gin=None if whole.count else whole)


def waiting_hand(cards: Sequence[Card], rules: Rules) -> Hand | None:
    """The best melds of a hand that cannot be scored yet, unless its cards could not be a whole hand."""
    try:
        _check_cards(cards, rules)
    except IllegalPlay:
        return None
    return best_hand(cards, rules)


def _check_cards(cards: Sequence[Card], rules: Rules) -> None:
    check_no_repeats(cards, "the hand")
    check_jokers(jokers_in(cards), rules.jokers)
    if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
        held = "is 1" if len(cards) == 1 else f"are {len(cards)}"
        raise IllegalPlay("wrong_count", f"A hand has 10 cards, or 11 after drawing, but there {held}.")


def _draws(cards: Sequence[Card], count: int, rules: Rules) -> tuple[Draw, ...]:
    """One search, in which the discard is a group like any meld, answers for every card that may be drawn.

    If it discards nothing then all eleven cards meld, and one meld can spare a card: 0 is right either way.
    """
    if not count:
        return ()
    held, jokers, total = measure(cards, rules)
    groups = [Group(*measure(meld.cards, rules)) for meld in melds_in(cards)]
    for card in set(cards):
        needs, wild, value = measure([card], rules)
        groups.append(Group(needs | _DISCARD_PILE, wild, value))
    packing = Packing(groups, jokers)

    def after(drawn: Card) -> int:
        saved = packing.saved_without(0, 0)
        for meld in _melds_with(drawn, cards):
            needs, wild, value = measure(meld.cards, rules)
            saved = max(saved, value + packing.saved_without(needs, wild - drawn.is_joker))
        return total + rules.value_of(drawn) - saved

    unseen = [card for card in DECK if not card.bit & held]
    if jokers < rules.jokers:
        unseen.append(JOKER)
    ranked = sorted((after(card), card) for card in unseen)
    return tuple(Draw(card, left) for left, card in ranked if left < count)


def _melds_with(drawn: Card, cards: Sequence[Card]) -> list[Meld]:
    """The melds that hold the card drawn."""
    if not drawn.is_joker:
        cards = [
            card for card in cards if card.is_joker or drawn.rank == card.rank or drawn.suit == card.suit
        ]
    return [meld for meld in melds_in((*cards, drawn)) if drawn.bit in [card.bit for card in meld.cards]]
