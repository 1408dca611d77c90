"""The knocker's melds as they lie on the table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations, product

from ginsight.api.referee.case import Melds
from ginsight.api.referee.geometry import LAID_OFF_BESIDE, OVERLAPPING, Pile
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring import Card
from ginsight.scoring.arrange import best_hand
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.melds import SHORTEST_MELD, holds_meld, is_meld

# Gaps, in card widths, at which to part the cards again in case the reader joined or split piles wrongly.
OTHER_GAPS = (OVERLAPPING, -0.4, 0.3)
BESIDE = 0.25
"""Leftovers this close to a meld that they fit may be part of it: players lay a meld's cards edge to edge."""
MOST_UNPLACED = 2

Faces = list[tuple[Card, ...]]
"""The cards of each pile."""


def laid_melds(table: Table, hand: Sequence[TableCard]) -> list[Melds | None]:
    """The melds that the hand's piles declare, then other ways to take the same table.

    None stands for a hand that is not plainly laid out, which the rules arrange instead.
    """
    placed = {
        table.number[each.id]: each.card
        for each in hand
        if each.seen and (table.seats.get(table.number[each.id]) == each.seat or _touches(table, each, hand))
    }
    unplaced = [each.card for each in hand if table.number.get(each.id) not in placed]
    if len(unplaced) > MOST_UNPLACED:
        return [None]

    def piles_of(groups: list[Pile]) -> Faces:
        return [_in_order(table, group, placed) for group in groups]

    def melds_of(groupings: Iterable[list[Pile]]) -> list[Melds]:
        return [melds for groups in groupings for melds in _plain(piles_of(groups), unplaced, table)]

    as_read = table.geometry.piles(placed)
    plain = melds_of([*_with_leftovers_joined(table, as_read, placed, BESIDE), as_read])
    regrouped = [_parted(table, as_read, placed, gap) for gap in OTHER_GAPS]
    others = melds_of(groups for groups in regrouped if groups != as_read)
    if len(hand) > HAND_SIZE:
        others += melds_of(_with_leftovers_joined(table, as_read, placed, LAID_OFF_BESIDE))
    if plain:
        return list(dict.fromkeys([*plain, *others]))
    return list(
        dict.fromkeys([*others[:1], None, *others[1:], *_partly_laid(piles_of(as_read), unplaced, table)])
    )


def _parted(table: Table, as_read: list[Pile], placed: dict[int, Card], gap: float) -> list[Pile]:
    """The cards piled afresh at this gap. A card that lies well over a meld which it fits is no leftover."""
    if gap >= OVERLAPPING:
        return table.geometry.piles_within(placed, gap)
    groups = []
    for pile in as_read:
        parts = table.geometry.piles_within(pile, gap)
        melded = [is_meld(placed[number] for number in cards) for cards in (pile, *parts)]
        groups += [pile] if melded[0] and not all(melded) else parts
    return sorted(groups)


def _touches(table: Table, card: TableCard, hand: Sequence[TableCard]) -> bool:
    """Whether a card that the players gave to this hand lies in one of its piles."""
    own = table.numbers([card])
    return not table.seen[own[0]].glimpse and any(
        table.geometry.same_pile[own[0], number] for number in table.numbers(hand) if (number,) != own
    )


def _in_order(table: Table, group: Pile, placed: dict[int, Card]) -> tuple[Card, ...]:
    """A pile's cards from one end to the other where a joker is among them, since its place names it."""
    if not any(placed[number].is_joker for number in group):
        return tuple(sorted(placed[number] for number in group))
    centres = table.geometry.centres
    start, end = max(product(group, group), key=lambda pair: abs(centres[pair[0]] - centres[pair[1]]))
    along = sorted(
        group, key=lambda number: (centres[number] * (centres[end] - centres[start]).conjugate()).real
    )
    return tuple(placed[number] for number in along)


def _plain(piles: Faces, unplaced: Sequence[Card], table: Table) -> list[Melds]:
    """The melds, if the piles are legal melds plus leftovers that hold none.

    A card that was typed in may have lain in any pile. Those ways are all listed, the lowest count first.
    """
    found: dict[Melds, int] = {}
    for homes in product(range(len(piles) + 1), repeat=len(unplaced)):
        filled = [
            (*pile, *(card for card, home in zip(unplaced, homes, strict=True) if home == at))
            for at, pile in enumerate([*piles, ()])
        ]
        melds = tuple(pile for pile in filled if is_meld(pile))
        leftovers = [card for pile in filled if pile not in melds for card in pile]
        if melds and not holds_meld(leftovers):
            found[melds] = sum(map(table.case.rules.value_of, leftovers))
    ranked = sorted(found, key=found.__getitem__)
    # Nobody leaves a card out of a meld that it fits, unless it is the meld's layoffs that made it fit.
    moved = sum(map(len, piles)) + len(unplaced) > HAND_SIZE
    return [melds for melds in ranked if moved or found[melds] == found[ranked[0]]]


def _with_leftovers_joined(
    table: Table, groups: list[Pile], placed: dict[int, Card], reach: float
) -> Iterator[list[Pile]]:
    """The piles again, once for each that is no meld but makes one with a pile beside it."""
    for leftover, neighbour in permutations(groups, 2):
        if len(leftover + neighbour) < SHORTEST_MELD or table.geometry.gap(leftover, neighbour) > reach:
            continue
        cards = [placed[number] for number in leftover]
        if not is_meld(cards) and is_meld(chain(cards, (placed[number] for number in neighbour))):
            rest = [group for group in groups if group not in (leftover, neighbour)]
            yield sorted([*rest, tuple(sorted(leftover + neighbour))])


def _partly_laid(piles: Faces, unplaced: Sequence[Card], table: Table) -> list[Melds]:
    """Where only some piles are melds: those, and the rest at its lowest count."""
    melds = [pile for pile in piles if is_meld(pile)]
    rest = [*unplaced, *(card for pile in piles if pile not in melds for card in pile)]
    if not melds or not holds_meld(rest):
        return []
    return [(*melds, *(meld.cards for meld in best_hand(rest, table.case.rules).melds))]
