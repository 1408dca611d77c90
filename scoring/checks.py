"""Whether an entry's cards and declared melds could be on a real table."""

from collections import Counter
from collections.abc import Sequence

from ginsight.scoring.breakdown import HAND_SIZE, Entry, Meld
from ginsight.scoring.cards import Card, labels
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.melds import FEWEST_NATURALS, FULL_SET, SHORTEST_MELD, jokers_in, readings


def check_cards(entry: Entry) -> None:
    """Refuse repeated cards, jokers the deck lacks, and hands of impossible sizes."""
    check_no_repeats(entry.knocker, "the knocker's hand")
    check_no_repeats(entry.defender, "the defender's hand")
    held = {card.bit for card in entry.knocker}
    if shared := [card for card in entry.defender if card.bit in held and not card.is_joker]:
        verb = "is" if len(shared) == 1 else "are"
        raise IllegalPlay("repeated_card", f"{labels(shared)} {verb} in both hands; a deck has one of each.")
    check_jokers(jokers_in((*entry.knocker, *entry.defender)), entry.rules.jokers)
    _check_sizes(len(entry.knocker), len(entry.defender))
    if entry.missed and (strays := Counter(entry.missed) - Counter(entry.defender)):
        card = next(iter(strays))
        fault = (
            "more often than it is held" if card in entry.defender else "but is not in the defender's hand"
        )
        raise IllegalPlay("missed_not_in_hand", f"{card.label} is marked as missed {fault}.")


def check_no_repeats(cards: Sequence[Card], where: str) -> None:
    seen = set()
    for card in cards:
        if card.bit in seen and not card.is_joker:
            raise IllegalPlay("repeated_card", f"{card.label} is in {where} twice; a deck has one of each.")
        seen.add(card.bit)


def check_jokers(found: int, allowed: int) -> None:
    if found and not allowed:
        raise IllegalPlay("jokers_off", "There is a joker, but these rules have none: set jokers to 1 or 2.")
    if found > allowed:
        raise IllegalPlay("too_many_jokers", f"There are {found} jokers, but these rules have {allowed}.")


def _check_sizes(knocker: int, defender: int) -> None:
    big_gin = (knocker, defender) == (HAND_SIZE + 1, HAND_SIZE)
    if big_gin or (knocker >= HAND_SIZE and knocker + defender == 2 * HAND_SIZE):
        return
    if knocker + defender == 2 * HAND_SIZE:
        missing = "a card" if knocker == HAND_SIZE - 1 else f"{HAND_SIZE - knocker} cards"
        advice = f"The knocker is {missing} short. Is a card in the wrong hand, or are the hands swapped?"
    else:
        advice = (
            f"Each holds {HAND_SIZE}, but for big gin (11 and 10) or layoffs already moved (11 and 9, ...)."
        )
    cards = "card" if knocker == 1 else "cards"
    raise IllegalPlay(
        "wrong_count", f"The knocker has {knocker} {cards} and the defender {defender}.", advice=advice
    )


def declared_melds(melds: Sequence[Sequence[Card]], hand: Sequence[Card]) -> list[list[Meld]]:
    """The readings of each declared meld, refusing what is no meld or is not in the hand."""
    left = Counter(hand)
    found = []
    for cards in melds:
        for card in cards:
            if not left[card]:
                fault = "is declared more often than it is held" if card in hand else "is declared in a meld"
                where = "" if card in hand else " but is not in the knocker's hand"
                raise IllegalPlay("meld_not_in_hand", f"{card.label} {fault}{where}.")
            left[card] -= 1
        found.append(readings(cards))
        if not found[-1]:
            shown = labels(cards) or "An empty group"
            raise IllegalPlay("not_a_meld", f"{shown} is not a meld: {_fault_in(cards)}.")
    return found


def _fault_in(cards: Sequence[Card]) -> str:
    naturals = [card for card in cards if not card.is_joker]
    ranks = {card.rank for card in naturals}
    if len(cards) < SHORTEST_MELD:
        return "a meld has at least three cards"
    if len(naturals) < FEWEST_NATURALS:
        return "a meld needs two natural cards"
    if len(ranks) == 1 and len(cards) > FULL_SET:
        return "a set holds at most four cards"
    if len({card.suit for card in naturals}) > 1:
        return "a set is all of one rank, and a run all of one suit"
    if {1, 13} <= ranks:
        return "the ace is low and does not follow the king"
    return "a run has no gaps"
