"""The referee's slowest tables beside a usual one, from the reading to the verdict."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import median

from ginsight.api.referee import Case, PhotoSide, judge
from ginsight.datasets.decks.art import plain_art
from ginsight.models.bench.row import Row
from ginsight.models.evaluation.tables_cases import generated_tables
from ginsight.scoring import DECK, JOKER, Card, Rules, parse_cards
from ginsight.vision.reading import Doubt, Place, Reading, SeenCard

USUAL, SEARCHED = 21, 200
"""Tables."""
TARGET = 10


def in_two_rows(
    knocker: Sequence[Card], defender: Sequence[Card], unsure: int, rng: Random, step: float = 0.3
) -> Case:
    """Each hand in one row, which declares no melds. The defender's cards are the first to be unsure."""
    spare = sorted(card for card in DECK if card not in (*knocker, *defender))[:20]
    cards: list[SeenCard] = []
    for y, hand in ((-3, defender), (3, knocker)):
        for at, card in enumerate(hand):
            pile = y if step < 1 else 100 * y + at
            seen = SeenCard(
                card, 0.999, None, (), pile, ((0, 0, 9, 9),), ((0, 0),) * 4, Place(at * step, y, 1.57), True
            )
            doubted = replace(
                seen, confidence=0.8, doubt=Doubt.UNCLEAR, alternatives=tuple(rng.sample(spare, 4))
            )
            cards.append(doubted if len(cards) < unsure else seen)
    rules = Rules(jokers=[*knocker, *defender].count(JOKER))
    return Case((Reading(2000, 1500, tuple(cards)),), rules, knocker_side=PhotoSide.NEAR)


def known_slow_tables() -> list[Case]:
    """Fifteen cards that meld in many ways, with five of them moved layoffs: with three doubts, and with twenty."""
    runs = parse_cards("2H 3H 4H 5H 6H 2D 3D 4D 5D 6D 3C 4C 5C 6C AS")
    low = parse_cards("AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H")
    defender = parse_cards("KD QC 8S 9S KH")
    return [in_two_rows(runs, defender, 3, Random(0)), in_two_rows(low, defender, 20, Random(0))]


def dense_table(seed: int) -> Case:
    """Low cards of few ranks, with any number of jokers, moved layoffs and doubts, in rows or card by card."""
    rng = Random(seed)
    ranks = rng.randint(5, 8)
    cards = [JOKER] * rng.choice((0, 0, 1, 2)) + rng.sample([card for card in DECK if card.rank <= ranks], 20)
    cards, held = rng.sample(cards[:20], 20), rng.choice((10, 10, 11, 12, 13, 14, 15))
    return in_two_rows(
        cards[:held], cards[held:], rng.choice((0, 3, 8, 20)), rng, rng.choice((0.3, 0.3, 1.2))
    )


def _milliseconds(case: Case, tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        judge(case)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def measure() -> Iterator[Row]:
    tables = generated_tables(plain_art(), range(USUAL), drawn=False)
    cases = [
        Case((each.simulated,), Rules(), knocker_side=each.knocker_side) for each in tables if each.simulated
    ]
    usual = median(map(_milliseconds, cases))
    slowest = sorted(map(dense_table, range(SEARCHED)), key=lambda case: _milliseconds(case, 1))[-5:]
    for work, found in (
        ("two tables with five moved layoffs", known_slow_tables()),
        (f"{SEARCHED} dense tables", slowest),
    ):
        yield Row(
            f"Judging the slowest of {work}",
            max(map(_milliseconds, found)),
            "A usual table",
            usual,
            "ms",
            TARGET,
        )
