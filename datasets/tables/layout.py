"""Whole gin tables at the end of a hand, untidy but legible: where everything lies, and what it scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ginsight.datasets.arrays import Floats, Rng, log_uniform, pick
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.datasets.tables import piles
from ginsight.datasets.tables.deals import Deal, finished_deal
from ginsight.datasets.tables.piles import Pile, centred, clearance, corners, moved
from ginsight.scoring import Card, Entry, min_deadwood, score_hand
from ginsight.scoring.arrange import Arranger, best_hand
from ginsight.scoring.rules import STANDARD

SEATINGS = ("opposite",) * 3 + ("side by side", "corner")
STYLES = ("melds",) * 6 + ("row", "row", "fan", "fan")
MOVED_SHARE = 0.7
"""Of the hands with layoffs and melds laid apart. Some of these move only the first layoff."""

# What lets a person tell whose cards are whose, in card widths.
CLOSEST_HANDS = 0.45
BETWEEN_NEIGHBOURS = 0.7
"""Hands side by side lie this much farther apart than any two piles of one hand."""
CLEAR_OF_HANDS = 0.35
OFF_THE_LINE = 1.3
FAR_ALONG_THE_LINE = 2.0
"""A discard pile that lies on a hand's line is at least this far from it."""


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


@dataclass(frozen=True)
class GinTable:
    entry: Entry
    """The truth: the hands as they lie, with the knocker's melds if they are laid apart."""
    knocker: LaidHand
    defender: LaidHand
    others: list[Pile]
    """The discard pile, the stock, the knock card and any props."""
    seating: str

    @property
    def placed(self) -> Pile:
        """Everything, in the order in which it was laid."""
        return [*(thing for pile in self.others for thing in pile), *self.knocker.cards, *self.defender.cards]

    @property
    def points(self) -> int:
        """Negative when the defender scores."""
        return score_hand(self.entry, hindsight=False).outcome.knocker_gain


def gin_table(rng: Rng, deck: Deck, props: Sequence[Placed] = ()) -> GinTable:
    """A table on which every card of both hands shows an index. `props` are put wherever there is room."""
    deal = finished_deal(rng)
    seating = pick(rng, SEATINGS)
    entry, knocker, defender = _hands(rng, deck, deal)
    if rng.random() < 0.5:
        knocker, defender = _seated(rng, deck, seating, knocker, defender)
    else:
        defender, knocker = _seated(rng, deck, seating, defender, knocker)
    others: list[Pile] = []
    for group in [*_middle_of_the_table(rng, deck, deal), *([prop] for prop in props)]:
        others.append(_somewhere(rng, deck, group, (knocker, defender), others))
    return GinTable(entry, knocker, defender, others, seating)


def _hands(rng: Rng, deck: Deck, deal: Deal) -> tuple[Entry, LaidHand, LaidHand]:
    lowest = list(Arranger(deal.knocker, STANDARD).up_to(min_deadwood(deal.knocker)))
    arranged = pick(rng, lowest)
    melds = tuple(meld.cards for meld in arranged.melds)
    style = pick(rng, STYLES)
    entry = Entry(deal.knocker, deal.defender, melds if style == "melds" else None)
    reply = score_hand(entry, hindsight=False).defender
    layoffs = reply.layoffs if style == "melds" and rng.random() < MOVED_SHARE else ()
    layoffs = layoffs[:1] if rng.random() < 0.15 else layoffs
    onto = score_hand(entry, hindsight=False).knocker.melds
    added = [[each.card for each in layoffs if set(onto[each.onto].cards) == set(meld)] for meld in melds]
    kept = tuple(card for card in deal.defender if all(card != each.card for each in layoffs))
    if layoffs:
        enlarged = tuple((*meld, *more) for meld, more in zip(melds, added, strict=True))
        entry = Entry((*deal.knocker, *(each.card for each in layoffs)), kept, enlarged)
    own = best_hand(kept)
    return (
        entry,
        _laid(rng, deck, style, melds, added, arranged.deadwood),
        _laid(rng, deck, pick(rng, STYLES), [meld.cards for meld in own.melds], [], own.deadwood),
    )


def _laid(
    rng: Rng,
    deck: Deck,
    style: str,
    melds: Sequence[Sequence[Card]],
    layoffs: Sequence[Sequence[Card]],
    deadwood: Sequence[Card],
) -> LaidHand:
    groups = [(meld, layoffs[at] if layoffs else ()) for at, meld in enumerate(melds)]
    groups = [groups[at] for at in rng.permutation(len(groups))]
    if style != "melds":
        cards = [*(card for meld, _ in groups for card in meld), *deadwood]
        apart = cards[-1:] if len(deadwood) == 1 and rng.random() < 0.4 else []
        groups = [(part, ()) for part in (cards[: len(cards) - len(apart)], apart) if part]
        shape = piles.row if style == "row" else piles.fan
    else:
        split = 1 < len(deadwood) <= 3 and rng.random() < 0.2
        loose = [[card] for card in deadwood] if split else [list(deadwood)] * bool(deadwood)
        groups += [(part, ()) for part in loose]
        groups = groups[::-1] if rng.random() < 0.3 else groups
        shape = pick(rng, (piles.row, piles.row, piles.row, piles.fan, piles.column))

    def legible(cards: Sequence[Card], added: Sequence[Card]) -> Pile:
        while True:
            pile = shape(rng, deck, cards)
            for card in added:
                pile = piles.with_layoff(rng, pile, card)
            if all(piles.indices_showing(pile, deck)):
                return pile

    made = [legible(cards, added) for cards, added in groups]
    in_front = len(made) > 2 and shape is not piles.column and rng.random() < 0.12
    line, widest = piles.side_by_side(rng, deck, made[:-1] if in_front else made)
    if in_front:
        points, last = corners([card for pile in line for card in pile], deck), centred(made[-1], deck)
        y = points[:, 1].max() + rng.uniform(0.1, 0.4) - corners(last, deck)[:, 1].min()
        line.append(moved(last, points[:, 0].max() * rng.uniform(0.25, 0.75), y))
    hand = LaidHand(line, 0.0, widest)
    return hand.moved(*-hand.middle)


def _seated(
    rng: Rng, deck: Deck, seating: str, first: LaidHand, second: LaidHand
) -> tuple[LaidHand, LaidHand]:
    """The second hand slides away from the first, towards its own player, until the gap is as chosen."""
    widest = max(first.widest_gap, second.widest_gap)
    if seating == "opposite":
        turn, away, gap = np.pi, (rng.normal(0, 0.25), -1.0), log_uniform(rng, CLOSEST_HANDS, 4)
    elif seating == "corner":
        turn, away, gap = -np.pi / 2, (1.0, -rng.uniform(0.6, 1.2)), widest + rng.uniform(0.3, 1.5)
    else:
        turn, away, gap = (
            -0.15,
            (1.0, rng.normal(-0.08, 0.05)),
            widest + BETWEEN_NEIGHBOURS + rng.uniform(0, 1.2),
        )
    second = second.moved(0, 0, turn + rng.normal(0, 0.14))
    while (short := gap - clearance(first.cards, second.cards, deck)) > 0:
        second = second.moved(*np.multiply(away, max(short * 0.7, 0.05)))
    return first, second


def _middle_of_the_table(rng: Rng, deck: Deck, deal: Deal) -> list[Pile]:
    """The discard pile, the stock and the knock card, any of which may be out of the picture."""
    showing = pick(rng, (0, 0, 1, 1, 2, 3, 4, 6, 9))
    discards = piles.heap(rng, deal.discards[-showing:] if showing else ())
    knock_card = [Placed(None, rng.normal(0, 0.4), rng.normal(0, 0.4), rng.uniform(0, np.pi))]
    where = pick(rng, ("on the discards", "apart", "gone"))
    groups = [[*discards, *knock_card] if where == "on the discards" else discards]
    if rng.random() < 0.8:
        groups.append([Placed(None, *rng.normal(0, 0.03, 3).tolist()) for _ in range(3)])
    return [group for group in (*groups, knock_card * (where == "apart")) if group]


def _somewhere(rng: Rng, deck: Deck, group: Pile, hands: Sequence[LaidHand], others: Sequence[Pile]) -> Pile:
    """Anywhere in or around the two hands that is clear of everything, at any angle."""
    points = corners([card for hand in hands for card in hand.cards], deck)
    group, margin = centred(group, deck), 0.0
    face_up = any(thing.card for thing in group)
    while True:
        x, y = rng.uniform(points.min(axis=0) - margin, points.max(axis=0) + margin)
        turn = pick(rng, (0.0, np.pi / 2, rng.uniform(0, np.pi))) + rng.normal(0, 0.15)
        there, margin = moved(group, x, y, turn), margin + 0.06
        for hand in hands:
            gap = clearance(there, hand.cards, deck)
            depths = [
                (card.y - y) * np.cos(hand.facing) - (card.x - x) * np.sin(hand.facing) for card in hand.cards
            ]
            on_line = min(depths) - OFF_THE_LINE < 0 < max(depths) + OFF_THE_LINE
            if gap < (FAR_ALONG_THE_LINE if face_up and on_line else CLEAR_OF_HANDS):
                break
        else:
            if all(clearance(there, other, deck) > 0.1 for other in others):
                return there
