"""The solver against RLCard's and OpenSpiel's, and its worst hands against a usual one."""

import statistics
import time
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from ginsight.datasets.solver_hands import USUAL_SHOWDOWN, Hand, meld_rich_hands, random_hands
from ginsight.models.bench.row import Row
from ginsight.scoring import DECK, JOKER, Entry, Rules, min_deadwood, parse_cards, score_hand
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.hand_check import check_hand

HANDS = 20_000
ROUNDS = 10
"""The solvers take turns on a fresh share of the hands, so a busy spell slows them all."""

CHECKED_HANDS = 100
"""Of each kind. Ten cards are the dear case, since every draw is tried."""

_MOST_MELDS = ("3H 4H 5H 6H 7H 8H 9H JK JK AC", "AH 2H TH JH QH KH 2C 3C 4C AS")


def measure() -> list[Row]:
    rows = []
    for name, dealer, to_openspiel in (("random", random_hands, None), ("meld-rich", meld_rich_hands, 2.0)):
        ours, rlcard, openspiel = _race(list(islice(dealer(0), HANDS)))
        work = f"`min_deadwood`, {name} hands"
        rows.append(Row(work, ours, "RLCard", rlcard, "µs", target=0.1))
        rows.append(Row(work, ours, "OpenSpiel (C++)", openspiel, "µs", target=to_openspiel))
    worst, usual = _showdown_ms(*_MOST_MELDS), _showdown_ms(*USUAL_SHOWDOWN)
    return [
        *rows,
        Row("A showdown with two jokers and a run of nine", worst, "A usual showdown", usual, "ms"),
        *_hand_check_rows(),
    ]


def _hand_check_rows() -> list[Row]:
    """Its median without jokers, and its worst with two of them, on random, meld-rich and one-suit hands."""
    hands = [*islice(random_hands(1), CHECKED_HANDS), *islice(meld_rich_hands(1), CHECKED_HANDS)]
    one_suit = [DECK[low : low + 7] + DECK[-1:] for low in range(7)]
    wild = [(*hand[: HAND_SIZE - 2], JOKER, JOKER) for hand in (*hands, *one_suit)]
    median = statistics.median(_check_ms(hand, Rules()) for hand in hands)
    usual = _showdown_ms(*USUAL_SHOWDOWN)
    worst = max(_check_ms(hand, Rules(jokers=2)) for hand in wild)
    return [
        Row("A hand check, median without jokers", median, "A usual showdown", usual, "ms", target=25),
        Row("A hand check, worst with two jokers", worst, "A usual showdown", usual, "ms"),
    ]


def _check_ms(hand: Hand, rules: Rules) -> float:
    start = time.thread_time()
    check_hand(hand, rules)
    return (time.thread_time() - start) * 1e3


def _race(hands: Sequence[Hand]) -> list[float]:
    """Microseconds of CPU a hand for us, RLCard and OpenSpiel, each given cards in its own form."""
    import pyspiel
    from rlcard.games.gin_rummy.utils import melding, utils

    def rlcard_count(hand: list[Any]) -> int:
        clusters = melding.get_best_meld_clusters(hand)
        return int(utils.get_deadwood_count(hand, clusters[0] if clusters else []))

    numbers = [[DECK.index(card) for card in hand] for hand in hands]
    solvers: list[tuple[Callable[[Any], int], Sequence[Any]]] = [
        (min_deadwood, hands),
        (rlcard_count, [[utils.get_card(number) for number in hand] for hand in numbers]),
        (pyspiel.gin_rummy.GinRummyUtils(13, 4, HAND_SIZE).min_deadwood, numbers),
    ]
    seconds = [0.0] * len(solvers)
    for turn in range(ROUNDS):
        for at, (solve, given) in enumerate(solvers):
            share = given[turn::ROUNDS]
            start = time.thread_time()
            for hand in share:
                solve(hand)
            seconds[at] += time.thread_time() - start
    return [spent / len(hands) * 1e6 for spent in seconds]


def _showdown_ms(knocker: str, defender: str) -> float:
    entry = Entry(parse_cards(knocker), parse_cards(defender), rules=Rules(jokers=2))
    start = time.thread_time()
    for _ in range(ROUNDS):
        score_hand(entry)
    return (time.thread_time() - start) / ROUNDS * 1e3
