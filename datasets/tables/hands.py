"""The habits by which players lay a hand down: in a line, an arc, two rows, a block or cascades.

The player sits at the bottom, so x runs to their right and y towards them. Lengths are card widths.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ginsight.datasets.arrays import Floats, Rng, log_uniform, pick
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.datasets.tables import piles
from ginsight.datasets.tables.piles import Pile, centred, corners, moved
from ginsight.scoring import Card

MELDS_APART = ("line",) * 4 + ("two rows",) * 5 + ("arc", "block", "block", "cascades", "cascades")
MELDS_TOGETHER = ("row", "row", "fan", "fan", "card by card")
HABITS = MELDS_APART + MELDS_TOGETHER

MOST_SKEW = np.radians(20)
PILE_GAPS = 0.08, 0.9
LONE_CARD_GAPS = 0.1, 1.25
ROW_GAPS = 0.1, 1.0
JOSTLE = 0.14
"""How far a plucked fan lands from where a careful player would have laid it."""
TOSSED_SHARE = 0.4
"""Of the hands with melds apart, whose deadwood lies card by card instead of in a pile."""

Shape = Callable[[Rng, Deck, Sequence[Card]], Pile]


@dataclass(frozen=True)
class LaidHand:
    piles: list[Pile]
    facing: float
    """How far the player's view is turned from the table's, in radians."""
    widest_gap: float

    @property
    def cards(self) -> Pile:
        return [card for pile in self.piles for card in pile]

    @property
    def middle(self) -> Floats:
        return np.asarray(np.mean([(card.x, card.y) for card in self.cards], axis=0))

    def moved(self, x: float, y: float, turn: float = 0) -> "LaidHand":
        return LaidHand([moved(pile, x, y, turn) for pile in self.piles], self.facing + turn, self.widest_gap)


def laid_hand(
    rng: Rng,
    deck: Deck,
    habit: str,
    melds: Sequence[Sequence[Card]],
    layoffs: Sequence[Sequence[Card]],
    deadwood: Sequence[Card],
) -> LaidHand:
    """A hand about the origin in which every card shows an index. `layoffs` lie on the meld of their number."""
    while True:
        order = rng.permutation(len(melds))
        if habit in MELDS_APART:
            shape = piles.column if habit == "cascades" else pick(rng, (piles.row,) * 3 + (piles.fan,))
            made = [_meld(rng, deck, shape, melds[at], layoffs[at] if layoffs else ()) for at in order]
            rows = _in_rows(rng, habit, made, _deadwood(rng, deck, shape, deadwood))
        else:
            rows = _together(rng, deck, habit, [*(card for at in order for card in melds[at]), *deadwood])
        hand = _stacked(rng, deck, rows, rng.uniform(0.08, 0.25) * pick(rng, (-1, 1)) * (habit == "arc"))
        if all(piles.indices_showing(hand.cards, deck)):
            return hand.moved(*-hand.middle)


def plucked_hand(
    rng: Rng,
    deck: Deck,
    melds: Sequence[Sequence[Card]],
    layoffs: Sequence[Sequence[Card]],
    deadwood: Sequence[Card],
    squeezed: Card | None = None,
) -> LaidHand:
    """As `laid_hand`, but in small fans that may touch, and with enough of each index showing for a person."""
    shape = partial(piles.plucked, squeezed=squeezed)
    while True:
        made = []
        for at in rng.permutation(len(melds)):
            made.append(shape(rng, deck, melds[at]))
            for card in layoffs[at] if layoffs else ():
                made[-1] = piles.with_layoff_dropped(rng, made[-1], card)
        loose = [shape(rng, deck, deadwood)] if deadwood else []
        if rng.random() < 0.2:
            loose = _deadwood(rng, deck, shape, deadwood)
        rows = _in_rows(rng, pick(rng, ("line", "line", "two rows", "block")), made, loose)
        hand = _stacked(rng, deck, rows, rng.normal(0, 0.08))
        jostled = [moved(pile, *rng.normal(0, JOSTLE, 2)) for pile in hand.piles]
        hand = LaidHand(jostled, hand.facing, hand.widest_gap + JOSTLE)
        if all(piles.indices_showing(hand.cards, deck, piles.TIGHTEST)):
            return hand.moved(*-hand.middle)


def _meld(rng: Rng, deck: Deck, shape: Shape, cards: Sequence[Card], layoffs: Sequence[Card]) -> Pile:
    while True:
        pile = shape(rng, deck, cards)
        for card in layoffs:
            pile = piles.with_layoff(rng, pile, card)
        if all(piles.indices_showing(pile, deck)):
            return pile


def _deadwood(rng: Rng, deck: Deck, shape: Shape, cards: Sequence[Card]) -> list[Pile]:
    if len(cards) > 1 and rng.random() > TOSSED_SHARE:
        return [shape(rng, deck, cards)]
    twist = pick(rng, (0.0, 0.1, 0.25, 0.4))
    return [[Placed(card, 0, 0, rng.normal(0, twist))] for card in cards]


def _in_rows(rng: Rng, habit: str, melds: list[Pile], deadwood: list[Pile]) -> list[list[Pile]]:
    """The row nearest the middle of the table comes first."""
    everything = [*melds, *deadwood][:: pick(rng, (1, 1, -1))]
    if habit == "block":
        across = max(2, (len(everything) + 1) // pick(rng, (2, 2, 3)))
        return [everything[at : at + across] for at in range(0, len(everything), across)]
    if habit == "two rows" or len(everything) > 6 or (habit == "cascades" and rng.random() < 0.25):
        return [row for row in (melds, deadwood)[:: pick(rng, (1, 1, 1, -1))] if row]
    return [everything]


def _together(rng: Rng, deck: Deck, habit: str, cards: Sequence[Card]) -> list[list[Pile]]:
    if habit == "card by card":
        across = pick(rng, (4, 5, 5, 6))
        singles = [[Placed(card, 0, 0)] for card in cards]
        return [singles[at : at + across] for at in range(0, len(singles), across)]
    shape = piles.row if habit == "row" else piles.fan
    if rng.random() < 0.8:
        return [[shape(rng, deck, cards)]]
    most, last = shape(rng, deck, cards[:-1]), [Placed(cards[-1], 0, 0)]
    return pick(rng, ([[most, last]], [[most], [last]]))


def _stacked(rng: Rng, deck: Deck, rows: Sequence[Sequence[Pile]], curve: float) -> LaidHand:
    """Each row behind the one before: centred on it, flush with one end, or anywhere between."""
    laid: list[Pile] = []
    widest = 0.0
    for row in rows:
        line, gap = _side_by_side(rng, deck, row, curve)
        if laid:
            before = corners([card for pile in laid for card in pile], deck)
            own = corners([card for pile in line for card in pile], deck)
            slack = abs(np.ptp(before[:, 0]) - np.ptp(own[:, 0])) / 2
            x = slack * pick(rng, (0, -1, 1, rng.uniform(-1, 1))) + rng.normal(0, 0.25)
            behind = log_uniform(rng, *ROW_GAPS)
            line = [moved(pile, x, before[:, 1].max() + behind - own[:, 1].min()) for pile in line]
            gap = max(gap, behind)
        laid, widest = laid + line, max(widest, gap)
    return LaidHand(laid, 0.0, widest)


def _side_by_side(rng: Rng, deck: Deck, row: Sequence[Pile], curve: float) -> tuple[list[Pile], float]:
    """Skewed piles with uneven gaps, along a line that turns by `curve` radians a width; and the widest gap."""
    mess, spots, right, widest = rng.uniform(0.02, 0.18), [], 0.0, 0.0
    skewed = [
        centred(moved(pile, 0, 0, float(np.clip(rng.normal(0, mess), -MOST_SKEW, MOST_SKEW))), deck)
        for pile in row
    ]
    for at, pile in enumerate(skewed):
        if at:
            lone = [len(pile), len(row[at - 1])].count(1)
            # Tossed cards may land with a corner on each other.
            gap = (
                rng.uniform(-0.25, 0.6) if lone == 2 else log_uniform(rng, *(PILE_GAPS, LONE_CARD_GAPS)[lone])
            )
            right, widest = right + gap + abs(curve), max(widest, gap)
        width = float(np.ptp(corners(pile, deck)[:, 0]))
        spots.append(right + width / 2)
        right += width
    curve = float(np.clip(curve, -2 / right, 2 / right)) or rng.normal(0, 0.015)
    turns = [(spot - right / 2) * curve for spot in spots]
    return [
        moved(pile, np.sin(turn) / curve, (1 - np.cos(turn)) / curve + rng.normal(0, mess), turn)
        for pile, turn in zip(skewed, turns, strict=True)
    ], widest
