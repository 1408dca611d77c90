"""Where the card that a hand lacks probably lies, and which it may be: offered to save typing, never assumed."""

from collections.abc import Sequence

from ginsight.api.referee.case import SEATS
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring import DECK, Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.melds import is_meld


def completing(pile: Sequence[Card], on_the_table: Sequence[TableCard]) -> list[Card]:
    """The cards that are seen nowhere, and would make a meld of this pile."""
    taken = {each.card for each in on_the_table}
    return [card for card in DECK if card not in taken and is_meld([*pile, card])]


def broken_meld(table: Table, cards: Sequence[TableCard]) -> tuple[list[TableCard], list[Card]]:
    """A pile that is one card short of a meld, and the cards that it may lack. Deadwood is mostly lower."""
    seats = [each.seat for each in cards]
    uneven = [seat for seat in SEATS if seats.count(seat) != HAND_SIZE]
    held = {table.number[each.id]: each for each in cards if each.seen and each.seat in uneven}
    piles = [[held[number] for number in pile] for pile in table.geometry.piles(held)]
    for pile in sorted(piles, key=lambda pile: (-len(pile), -pile[0].card.rank)):
        faces = [each.card for each in pile]
        if not is_meld(faces) and (lacking := completing(faces, cards)):
            return pile, lacking
    return [], []
