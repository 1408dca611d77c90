"""The rules read as literally as possible, by trying everything. Shares only `Card` with the solver.

A meld here is (cards, shape), where shape is ("set", rank, size) or ("run", suit, low, high).
"""

from collections import defaultdict
from functools import cache
from itertools import combinations

from ginsight.scoring import Card

JOKER_VALUE = 15


def count(cards):
    return sum(min(card.rank, 10) or JOKER_VALUE for card in cards)


@cache
def shapes(cards):
    naturals = [card for card in cards if card.rank]
    if len(cards) < 3 or len(naturals) < 2:
        return []
    if len({card.rank for card in naturals}) == 1:
        return [("set", naturals[0].rank, len(cards))] if len(cards) <= 4 else []
    if len({card.suit for card in naturals}) > 1:
        return []
    return [
        ("run", naturals[0].suit, low, low + len(cards) - 1)
        for low in range(1, 15 - len(cards))
        if all(low <= card.rank < low + len(cards) for card in naturals)
    ]


@cache
def arrangements(cards):
    """Every (shapes, deadwood count) of a sorted tuple of cards."""
    if not cards:
        return {((), 0)}
    first, rest = cards[0], cards[1:]
    found = {(melds, left + count([first])) for melds, left in arrangements(rest)}
    for size in range(2, len(rest) + 1):
        for chosen in combinations(rest, size):
            for shape in shapes((first, *chosen)):
                found |= {((shape, *melds), left) for melds, left in arrangements(_less(rest, chosen))}
    return found


def lowest(cards):
    return min(left for _, left in arrangements(tuple(sorted(cards))))


@cache
def defended(melds, cards):
    """The lowest count after laying off any cards, one at a time, in any order."""
    best = lowest(cards)
    for card in set(cards):
        for at, shape in enumerate(melds):
            for grown in _grown(shape, card):
                best = min(best, defended((*melds[:at], grown, *melds[at + 1 :]), _less(cards, [card])))
    return best


def results(knocker, defender, limit):
    """(the knocker's count, the knocker's gain under the standard rules) for each legal arrangement."""
    defender = tuple(sorted(defender))
    found = set()
    for melds, mine in arrangements(tuple(sorted(knocker))):
        if mine == 0:
            found.add((0, 25 + lowest(defender)))
        elif mine <= limit:
            margin = defended(melds, defender) - mine
            found.add((mine, margin if margin >= 0 else margin - 25))
    for cached in (shapes, arrangements, defended):
        cached.cache_clear()
    return found


def _grown(shape, card):
    if shape[0] == "set":
        if shape[2] < 4 and card.rank in (0, shape[1]):
            yield "set", shape[1], shape[2] + 1
        return
    _, suit, low, high = shape
    if low > 1 and (not card.rank or (card.suit, card.rank) == (suit, low - 1)):
        yield "run", suit, low - 1, high
    if high < 13 and (not card.rank or (card.suit, card.rank) == (suit, high + 1)):
        yield "run", suit, low, high + 1


def _less(cards, taken):
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def after_each_discard(cards):
    """The lowest count left by discarding each of these cards, in their order, and the lowest of them all.

    Every way to meld some of the cards is listed, as a bit for each place that it covers. A meld lies within
    one rank or one suit, jokers aside, so only such choices are put to `shapes`.
    """
    wild = [at for at, card in enumerate(cards) if not card.rank]
    families = defaultdict(wild.copy)
    for at, card in enumerate(cards):
        if card.rank:
            families[card.rank].append(at)
            families[card.suit].append(at)
    values = [min(card.rank, 10) or JOKER_VALUE for card in cards]
    left = {0: sum(values)}
    for places in families.values():
        if len(places) > 2:
            for chosen in _melds_among(tuple([(cards[at].rank, cards[at].suit) for at in places])):
                meld = sum([1 << places[at] for at in chosen])
                value = sum([values[places[at]] for at in chosen])
                left |= {cover | meld: total - value for cover, total in left.items() if not cover & meld}
    ranked = sorted(left, key=left.get)
    after = [next(left[c] for c in ranked if not c >> at & 1) - value for at, value in enumerate(values)]
    return after, left[ranked[0]]


@cache
def _melds_among(faces):
    cards = [Card(*face) for face in faces]
    choices = [
        chosen for size in range(3, len(cards) + 1) for chosen in combinations(range(len(cards)), size)
    ]
    return [chosen for chosen in choices if shapes.__wrapped__([cards[at] for at in chosen])]
