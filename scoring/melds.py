"""What is a meld, and which melds some cards hold."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ginsight.scoring.breakdown import Meld
from ginsight.scoring.cards import DECK, JOKER, Card

SHORTEST_MELD = 3
FULL_SET = 4
FEWEST_NATURALS = 2

OF_RANK = {rank: DECK[rank - 1 :: 13] for rank in range(1, 14)}
ABOVE = {card.bit: DECK[at + 1 : at + 14 - card.rank] for at, card in enumerate(DECK)}
"""The higher cards of a card's suit, nearest first, by its bit. Aces are low and nothing wraps."""
BELOW = {card.bit: DECK[at + 1 - card.rank : at][::-1] for at, card in enumerate(DECK)}


def is_meld(cards: Iterable[Card]) -> bool:
    """Whether these cards, all of them and in any order, make one set or run."""
    held = tuple(cards)
    return len(held) >= SHORTEST_MELD and bool(readings(held))


def holds_meld(cards: Iterable[Card]) -> bool:
    """Whether any of these cards make a set or a run."""
    return next(melds_in(tuple(cards)), None) is not None


def readings(cards: Sequence[Card]) -> list[Meld]:
    """The melds that these cards are: none, one, or several if a joker could end a run either way.

    A run given in order, upward or downward, says where its jokers stand.
    """
    naturals = sorted(card for card in cards if not card.is_joker)
    jokers = len(cards) - len(naturals)
    if len(cards) < SHORTEST_MELD or len(naturals) < FEWEST_NATURALS or len(set(naturals)) < len(naturals):
        return []
    low, high = naturals[0], naturals[-1]
    if low.rank == high.rank:
        return [set_of(naturals, jokers)] if len(cards) <= FULL_SET else []
    runs = []
    for start in (low, *BELOW[low.bit][:jokers]):
        faces = (start, *ABOVE[start.bit][: len(cards) - 1])
        if len(faces) == len(cards) and all(card in faces for card in naturals):
            runs.append(Meld(tuple(face if face in naturals else JOKER for face in faces), faces))
    return [run for run in runs if tuple(cards) in (run.cards, run.cards[::-1])] or runs


def set_of(naturals: Sequence[Card], jokers: int, leaving: Sequence[Card] = ()) -> Meld:
    """A set whose jokers stand for missing suits, other than those in `leaving`."""
    if not jokers:
        return Meld(tuple(naturals), tuple(naturals))
    missing = [card for card in OF_RANK[naturals[0].rank] if card not in naturals and card not in leaving]
    return Meld((*naturals, *[JOKER] * jokers), (*naturals, *missing[:jokers]))


def melds_in(cards: Sequence[Card]) -> Iterator[Meld]:
    """Every meld that can be made from these cards, overlapping ones included."""
    held = {card.bit for card in cards}
    naturals = [card for card in DECK if card.bit in held]
    jokers = jokers_in(cards)

    by_rank: dict[int, list[Card]] = {}
    for card in naturals:
        by_rank.setdefault(card.rank, []).append(card)
    for alike in by_rank.values():
        for size in range(FEWEST_NATURALS, len(alike) + 1):
            for wild in range(max(SHORTEST_MELD - size, 0), min(jokers, FULL_SET - size) + 1):
                yield from (set_of(chosen, wild) for chosen in combinations(alike, size))

    # A run starts at a natural card, or as far below one as there are jokers.
    starts = {bit >> below for bit in held for below in range(jokers + 1)}
    for start in [card for card in DECK if card.bit in starts] if jokers else naturals:
        faces = (start, *ABOVE[start.bit])
        for run in chains(faces, held, jokers):
            if len(run) >= SHORTEST_MELD and (not jokers or len(run) - jokers_in(run) >= FEWEST_NATURALS):
                yield Meld(run, faces[: len(run)])


def chains(faces: Sequence[Card], held: set[int], jokers: int) -> list[tuple[Card, ...]]:
    """Every way to supply the first one or more of `faces`, each by the card itself or by a joker."""
    found: list[tuple[Card, ...]] = []
    growing: list[tuple[Card, ...]] = [()]
    for face in faces:
        longer = [(*chain, face) for chain in growing] if face.bit in held else []
        if jokers:
            longer += [(*chain, JOKER) for chain in growing if jokers_in(chain) < jokers]
        if not longer:
            break
        found += longer
        growing = longer
    return found


def jokers_in(cards: Iterable[Card]) -> int:
    return [card.rank for card in cards].count(JOKER.rank)
