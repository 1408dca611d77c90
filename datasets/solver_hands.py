"""Seeded hands on which the solver is tested and timed."""

import random
from collections.abc import Iterator, Sequence

from ginsight.scoring import DECK, Card
from ginsight.scoring.breakdown import HAND_SIZE

Hand = tuple[Card, ...]

USUAL_SHOWDOWN = ("5H 6H 7H 9C 9D 9S QC QD QS 2C", "4H 3H KC KD KH JC JD JH AS 8D")
"""The knocker's cards and the defender's."""


def random_hands(seed: int) -> Iterator[Hand]:
    """Ten cards from the whole deck."""
    return _distinct(random.Random(seed), [DECK])


def meld_rich_hands(seed: int) -> Iterator[Hand]:
    """Ten cards from four or five adjacent ranks."""
    spans = [range(low, low + ranks) for ranks in (4, 5) for low in range(1, 15 - ranks)]
    return _distinct(random.Random(seed), [[card for card in DECK if card.rank in span] for span in spans])


def _distinct(rng: random.Random, pools: Sequence[Sequence[Card]]) -> Iterator[Hand]:
    dealt = set()
    while True:
        hand = tuple(rng.sample(rng.choice(pools), HAND_SIZE))
        if (key := sum(card.bit for card in hand)) not in dealt:
            dealt.add(key)
            yield hand
