"""Any series of corrections, before and after saving, that is then taken back gives the first score again."""

import random

import pytest
from correctors import SIDES, Reviewing
from laptops import ANN, USUAL

from ginsight.scoring import DECK

FAR = "KC KD KH | JC JD JH | 5H 6H 2D 8D"
TABLES = [
    USUAL,
    ("AH 2H 3H 4H | 9C 9D 9S | QC QD QS", FAR),  # gin
    ("AS | 2S 3S 4S | 9C 9D 9S | QC QD QS", FAR),  # as laid it is no gin
    ("4C 4D 4H | 2H 3H | 9C 9D 9S 9H | AC", FAR),  # melded otherwise, it would take layoffs
    ("3H 4H 5H 6H 7H | 9C 9D 9S | QC QD QS | 2C", "KC KD KH | JC JD JH | AS 8D"),  # layoffs moved
    ("AS | 2S 3S 4S | 9C 9D 9S | QC QD QS", "KC KD KH | JC JD JH | 5H 6H 7H | 2D"),  # either could knock
]


def any_correction(rng, entry, removed):
    """It, and what takes it back: each a method's name and its arguments."""
    side = rng.choices(SIDES, (3, 1))[0]
    card = rng.choice(entry[side])
    held = {*entry["knocker"], *entry["defender"], *removed}
    # Often a card that differs little, as a misread does, so that melds are made as well as broken.
    free = [str(each) for each in DECK if str(each) not in held]
    new = rng.choice([each for each in free if each[0] == card[0] or rng.random() < 0.1] or free)
    missed = entry.get("missed", [])
    return rng.choice(
        [
            *[(("change", card, new), ("change", new, card))] * 4,
            (("give", card, SIDES[side == "knocker"]), ("give", card, side)),
            (("give", card, None), ("give", card, side)),
            (("other_hand_knocked",), ("other_hand_knocked",)),
            (("swap_names",), ("swap_names",)),
            (("miss", [*{*missed, rng.choice(entry["defender"])}]), ("miss", missed)),
        ]
    )


@pytest.mark.parametrize(
    "seed", [*range(18), *(pytest.param(each, marks=pytest.mark.check) for each in range(100, 220))]
)
def test_corrections_that_are_taken_back_leave_the_first_score(laptop, seed):
    rng = random.Random(seed)
    draft = laptop.photograph(TABLES[seed % len(TABLES)])
    hand = Reviewing(laptop, laptop.correct(draft, answers={"knocker": 0}, knocked_by=ANN))
    if rng.random() < 0.4:
        # The last meld but for one card, if that is legal: no referee would infer it.
        *melds, last = sorted(hand.entry["knocker_melds"], key=len)
        hand.declare([*melds, last[len(last) > 3 :]])
        if not hand.result:
            hand.declare(None)
    first, steps, ways_back, done = hand.result, rng.randint(1, 4), [], []
    assert first
    saved_at = rng.randint(0, 2 * steps)
    for step in range(2 * steps):
        if step == saved_at:
            hand = hand.save()
            done.append("save")
        if step < steps:
            removed = [each[1] for each in ways_back if each[0] == "give"]
            correction, way_back = any_correction(rng, hand.entry, removed)
            ways_back.append(way_back)
        name, *given = correction if step < steps else ways_back.pop()
        done.append((name, *given))
        getattr(hand, name)(*given)
    assert hand.result == first, done
    assert hand.save().result == first, done


@pytest.mark.parametrize("seed", range(6))
def test_undo_takes_back_any_series_of_corrections(laptop, seed):
    rng = random.Random(seed)
    hand = Reviewing(laptop, laptop.correct(laptop.photograph(TABLES[seed]), knocked_by=ANN))
    first = hand.draft
    for _ in range(4):
        (name, *given), _ = any_correction(rng, hand.entry, map(str, hand.draft.verdict.ignored))
        getattr(hand, name)(*given)
    for _ in range(hand.draft.state.version - first.state.version):
        hand.draft = laptop.undo(hand.draft)
    assert (hand.draft.verdict, hand.draft.state.owners) == (first.verdict, first.state.owners)
