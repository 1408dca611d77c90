"""Melds that the players declared, which only they change, and melds that are inferred anew for corrected cards."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from ginsight.api.referee.case import SEATS, Answers, Case, Melds, Seat, other
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring import Card, Entry


def declared_melds(melds: Melds | None, cards: Sequence[TableCard], seat: Seat) -> Melds | None:
    """Those of `melds` that are this hand's, or None if it has declared none.

    A card that has been renamed since it was read keeps its place. Any other that is gone stays in its meld, so that
    the players are asked.
    """
    if not melds:
        return melds
    held = [each for each in cards if each.seat == seat]
    names = {each.seen.card: each.card for each in held if each.seen} | {
        each.card: each.card for each in held
    }
    own = [meld for meld in melds if meld not in melds_of_other_hand(melds, cards, seat)]
    return tuple(tuple(names.get(card, card) for card in meld) for meld in own) or None


def melds_of_other_hand(melds: Melds | None, cards: Sequence[TableCard], seat: Seat) -> Melds:
    """They were declared while that hand was taken for the knocker's, and hold again if it is."""
    return tuple(meld for meld in melds or () if _held(meld, cards, other(seat)) > _held(meld, cards, seat))


def with_cards_of(entry: Entry, case: Case) -> Case:
    """The case with answers that give it the entry's cards, the knocker's each where it lies in the photo.

    A hand that is corrected after saving names its cards but not their places. Each takes the place of the card of
    that name, as it was answered or as it was read, or else of one that has left the table.
    """
    table = Table(case)
    answered, read = table.cards(case.answers), table.cards(Answers())
    seat = max(SEATS, key=lambda at: _held(entry.knocker, answered, at) - _held(entry.defender, answered, at))

    def distance(hand: list[TableCard]) -> tuple[int, bool]:
        names = tuple(each.card for each in hand)
        return len({*names} ^ {*entry.knocker}), names != entry.knocker

    hands = sorted(
        ([each for each in cards if each.seat == seat] for cards in (answered, read)), key=distance
    )
    placed: dict[str, Card] = {}
    homeless = list(entry.knocker)
    for each in chain(*hands):
        if each.id not in placed and each.card in homeless:
            placed[each.id] = homeless.pop(homeless.index(each.card))
    for each in hands[0]:
        if homeless and each.id not in placed and each.card not in entry.defender:
            placed[each.id] = homeless.pop(0)
    seen = {name: card for name, card in placed.items() if name in table.number}
    typed = (Counter(entry.knocker) - Counter(seen.values())).elements()
    answers = replace(
        case.answers,
        cards=seen,
        seats={name: seat if name in seen else None for name in table.number},
        added=(*((card, seat) for card in typed), *((card, other(seat)) for card in entry.defender)),
        knocker=seat,
        missed=entry.missed,
    )
    return replace(case, rules=entry.rules, upcard=entry.upcard, answers=answers)


def _held(names: Collection[Card], cards: Sequence[TableCard], seat: Seat) -> int:
    return sum(each.seat == seat and each.card in names for each in cards)
