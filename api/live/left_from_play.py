"""Which cards lay on the table before the hands were laid. They are discards, however well they fit a hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_high

from ginsight.api.referee import Case, Status, TableCard, Verdict, judge
from ginsight.scoring.melds import is_meld
from ginsight.vision.reading import SeenCard
from ginsight.vision.tracking.arrivals import Arrival

SHORTEST_BREAK_SECONDS = 1.5
"""Less than a turn takes, in which a player draws and discards."""
BREAK_PACES = 3
"""With players who lay their cards slowly, a break is this many times their usual step."""
FEWEST_IN_A_RUSH = 3
"""Cards that come without a break are a hand being laid, since discards come one at a time."""

Timeline = Mapping[TableCard, Arrival]


def judge_with_arrivals(case: Case, arrivals: Mapping[SeenCard, Arrival]) -> tuple[Case, Verdict]:
    """The case with the cards that are left from play noted in it, and its verdict.

    It takes a verdict to say which cards are the hands, and so when the laying began.
    """
    while True:
        verdict = judge(case)
        first, second, others = (
            {each: arrivals[each.seen] for each in verdict.hand(seat) if each.seen and each.seen in arrivals}
            for seat in (0, 1, None)
        )
        found = [
            each for each in _left_from_play((first, second), others) if each.id not in case.left_from_play
        ]
        if not found or (verdict.status is Status.SCORED and all(each.seat is None for each in found)):
            return case, verdict
        case = replace(case, left_from_play=case.left_from_play | {each.id for each in found})


def _left_from_play(hands: tuple[Timeline, Timeline], others: Timeline) -> list[TableCard]:
    if not all(hands):
        return []
    held = {**hands[0], **hands[1]}
    steps = [after - before for before, after in pairwise(sorted(each.time for each in held.values()))]
    a_break = max(SHORTEST_BREAK_SECONDS, BREAK_PACES * median(steps))
    began = _laying_began(hands, a_break)
    lying = {**held, **others}
    begun = {card for hand in hands for card in _melds_begun(hand, began)}
    early = [
        card
        for card, arrival in lying.items()
        if arrival.time < began
        and card not in begun
        and not any(_came_with(hand, arrival, a_break) for hand in hands)
    ]
    under_a_discard = [card for top in early if top in others for card in _beneath(top, lying)]
    return early + under_a_discard + _knock_card(held)


def _beneath(top: TableCard, lying: Timeline) -> list[TableCard]:
    """The cards that it was laid on, if they have not been moved since."""
    return [card for card in lying if card.card in lying[top].laid_on and lying[card].time < lying[top].time]


def _melds_begun(hand: Timeline, began: float) -> Iterator[TableCard]:
    """A player may lay a card or two and then stop. They are known by the rest of their meld being laid on them."""
    for top in (card for card in hand if hand[card].time >= began):
        for card in (each for each in _beneath(top, hand) if hand[each].time < began):
            thirds = [
                each for each in hand if each not in (top, card) and is_meld([top.card, card.card, each.card])
            ]
            if thirds:
                yield card
                yield from (each for each in _beneath(card, hand) if each in thirds)


def _laying_began(hands: Sequence[Timeline], a_break: float) -> float:
    """The first player may begin with one meld and then think. The second begins with the bulk of the hand."""
    first, second = sorted((sorted(each.time for each in hand.values()) for hand in hands), key=median)
    opening = next((rush for rush in _rushes(first, a_break) if len(rush) >= FEWEST_IN_A_RUSH), first)
    bulk = next(rush for rush in _rushes(second, a_break) if median_high(second) in rush)
    return min(opening[0], bulk[0])


def _rushes(times: Sequence[float], a_break: float) -> list[list[float]]:
    """The times in order, split at each break."""
    rushes = [[times[0]]]
    for before, time in pairwise(times):
        if time - before > a_break:
            rushes.append([])
        rushes[-1].append(time)
    return rushes


def _came_with(hand: Timeline, arrival: Arrival, a_break: float) -> bool:
    """A hand may be put down and then sorted into melds, so that one card is left lying longer than the rest."""
    moved = [each for each in hand.values() if each.first_seen < each.time]
    return 1 + sum(abs(each.first_seen - arrival.time) <= a_break for each in moved) >= FEWEST_IN_A_RUSH


def _knock_card(held: Timeline) -> list[TableCard]:
    """The hand may follow the last discard at once. That card is known by coming first, alone, and on the pile."""
    first, second = sorted(held, key=lambda card: held[card].time)[:2]
    on_the_pile = held[first].laid_on - {each.card for each in held}
    alone = held[first].time < held[second].time and not any(
        first.card in arrival.laid_on for card, arrival in held.items() if card != first
    )
    return [first] if on_the_pile and alone else []
