"""Layoffs that were moved onto the knocker's melds before the hand was entered."""

from dataclasses import replace

import pytest
from entries import LOOKS_LIKE_GIN, entry, reference, text

from ginsight.scoring import Entry, IllegalPlay, score_hand
from ginsight.scoring.explain import notes
from ginsight.scoring.layoffs import extended
from ginsight.scoring.moved import UnclearPile


def moved(scored):
    """The entry of the same table once the defender's layoffs lie on the melds."""
    cards = [layoff.card for layoff in scored.defender.layoffs]
    melds = extended(scored.knocker.melds, scored.defender.layoffs)
    kept = tuple(card for card in scored.entry.defender if card not in cards)
    return Entry((*scored.entry.knocker, *cards), kept, tuple(meld.cards for meld in melds))


def test_moving_the_layoffs_never_changes_a_reference_score():
    tables = unclear = 0
    for deal in reference("deals")[:600]:
        scored = score_hand(entry(deal["knocker"], deal["defender"]), hindsight=False)
        if not scored.defender.layoffs:
            continue
        tables += 1
        assert score_hand(moved(scored)).outcome == scored.outcome
        try:
            undeclared = score_hand(replace(moved(scored), knocker_melds=None))
        except UnclearPile as error:
            unclear += 1
            assert deal["points"] in [option.outcome.knocker_gain for option in error.options]
        else:
            assert undeclared.outcome.knocker_gain == deal["points"]
    assert 0 < unclear < tables / 2


def test_a_moved_card_does_not_turn_deadwood_into_gin():
    scored = score_hand(entry(*LOOKS_LIKE_GIN, "5H 6H 7H 8H/KC KD KS/QC QD QS"))
    assert (scored.kind, scored.points, scored.moved_layoffs, scored.best_possible) == ("knock", 5, 1, None)


def test_a_pile_that_reads_two_ways_is_not_guessed():
    with pytest.raises(UnclearPile, match=r"5♥ \(count 5\) or 9♥ \(count 9\)") as refused:
        score_hand(entry(*LOOKS_LIKE_GIN))
    assert [score_hand(option.entry).points for option in refused.value.options] == [9, 5]


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("melds", "defender", "count"),
    [
        ("3H 4H 5H 6H 7H/9C 9D 9S/QC QD QS", "KC KD KH JC JD JH AS 8D", 2),
        ("3H 4H 5H 6H 7H/9C 9D 9H 9S/QC QD QH QS", "KC KD KH JC AS 8D", 4),
        ("3H 4H JK 6H 7H/9C 9D 9S/QC QD QS", "KC KD KH JC JD JH AS 8D", 2),
    ],
)
def test_twelve_and_eight_and_beyond(melds, defender, count, declared):
    scored = score_hand(entry(f"{melds} 2C", defender, melds if declared else None, jokers=1))
    assert (scored.moved_layoffs, scored.knocker.count) == (count, 2)


def test_an_overlooked_layoff_is_added_and_said():
    scored = score_hand(entry("4H 5H 6H 7H 9C 9D 9S QC QD QS 2C", "3H KC KD KH JC JD JH AS 8D"))
    assert (scored.points, text(layoff.card for layoff in scored.defender.layoffs)) == (7, "3H")
    assert "The defender overlooked laying off 3♥; the score includes it." in notes(scored)


@pytest.mark.parametrize(
    ("knocker", "melds", "code"),
    [
        (LOOKS_LIKE_GIN[0], "5H 6H 7H 8H 9H/KC KD KS/QC QD QS", "layoff_on_gin"),
        ("9C 9D 9H 9S KC KD KH KS QC QD QS", None, "layoff_on_gin"),
        ("5H 6H 7H KC KD KS QC QD QS AH AS", None, "impossible_layoffs"),
        ("5H 6H 7H KC KD KS QC QD QS AH AS", "5H 6H 7H/KC KD KS/QC QD QS", "impossible_layoffs"),
        ("5H JK JK 8H KC KD KS AH AS AC 2H", "5H JK JK 8H/KC KD KS/AH AS AC", "impossible_layoffs"),
        ("5H 6H 7H 8H KC KD KS QC QD JS 9C", None, "illegal_knock"),
    ],
)
def test_tables_that_no_legal_knock_leads_to(knocker, melds, code):
    with pytest.raises(IllegalPlay) as refused:
        score_hand(entry(knocker, LOOKS_LIKE_GIN[1], melds, jokers=2))
    assert refused.value.code == code


def test_a_huge_pile_needs_its_melds_and_then_scores():
    melds = "AH 2H 3H 4H 5H JK 7H 8H 9H TH JH/QC QD QS JK/KC KD KH KS"
    with pytest.raises(IllegalPlay, match="10 layoffs moved"):
        score_hand(entry(f"{melds} 2C", "", jokers=2))
    assert score_hand(entry(f"{melds} 2C", "", melds, jokers=2)).outcome.knocker_gain == -27
