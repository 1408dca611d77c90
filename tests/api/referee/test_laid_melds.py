"""The knocker's melds as they lie, and who the knocker is."""

from dataclasses import replace
from math import pi

import pytest
from readings import DEFENDER, KNOCKER, hand, reading, seen, table
from verdicts import case_of, choosing, codes, gain, judged, names, offers

from ginsight.api.referee import Answers, judge
from ginsight.scoring import Card, score_hand

# With 7♥ in the set the knocker wins 16; in the run, 8♥ and 9♥ lay off for an undercut of 26.
SEVEN_IN_SET = "4H 5H 6H | 7H 7C 7D 7S | AC AD 2S"
SEVEN_IN_RUN = "4H 5H 6H 7H | 7C 7D 7S | AC AD 2S"
WAITING = "JC QC KC | JS QS KS | 8H 9H AH 2D"


@pytest.mark.parametrize(("laid", "points"), [(SEVEN_IN_SET, 16), (SEVEN_IN_RUN, -26)])
def test_piles_that_are_melds_are_scored_as_laid(laid, points):
    verdict = judged(table(laid, WAITING))
    assert (verdict.status, gain(verdict)) == ("scored", points)
    assert score_hand(verdict.entry).points == abs(points)


def test_one_row_that_could_be_laid_two_ways_is_asked_about():
    case = case_of(table(SEVEN_IN_RUN.replace("|", ""), WAITING))
    (question,) = judge(case).questions
    assert (question.code, gain(judge(case))) == ("which_melds", 16)
    assert "42 points" in question.message
    answered = judge(replace(case, answers=question.choices[1].answers))
    assert (answered.status, gain(answered)) == ("scored", -26)


def test_melds_that_the_reader_ran_together_are_not_rearranged_unasked():
    verdict = judged(reading(hand(SEVEN_IN_RUN, y=3, gap=0), hand(WAITING, y=-3)))
    assert (gain(verdict), codes(verdict)) == (-26, ["which_melds"])


def test_a_higher_count_as_laid_stands_with_hindsight():
    verdict = judged(
        table(near="2H 3H 4H | 9C 9D 9S | QC QD QS | AH", far="KC KD KH | JC JD JH | 4S 3D AS 8D")
    )
    assert verdict.status == "scored"
    assert (verdict.breakdown.knocker.count, verdict.breakdown.best_possible.kind) == (1, "gin")


def test_as_laid_over_the_limit_is_asked_about():
    verdict = judged(table(near="5H 6H 7H | 9C 9D 9S 9H | 8H AC 2C"))
    assert (verdict.status, codes(verdict)) == ("check", ["as_laid"])
    assert "count is 11" in verdict.questions[0].message
    assert [choice.points for choice in verdict.questions[0].choices] == [6, None]


def test_an_illegal_knock_is_a_question_and_no_score():
    verdict = judged(table(), side="far")
    assert (verdict.status, codes(verdict)) == ("incomplete", ["illegal_knock", "who_knocked"])
    assert "16" in verdict.questions[0].message


def test_moved_layoffs_are_scored_as_they_stand():
    verdict = judged(
        table("3H 4H 5H 6H 7H | 9C 9D 9S | QC QD QS | 2C", "KC KD KH | JC JD JH | AS 8D"), side=None
    )
    assert (verdict.status, gain(verdict), verdict.breakdown.moved_layoffs) == ("scored", 7, 2)
    assert score_hand(verdict.entry).points == 7


def test_an_overlooked_layoff_is_added():
    verdict = judged(table("4H 5H 6H 7H | 9C 9D 9S | QC QD QS | 2C", "KC KD KH | JC JD JH | 3H AS 8D"))
    assert (verdict.status, gain(verdict)) == ("scored", 7)
    assert names(layoff.card for layoff in verdict.breakdown.defender.layoffs) == "3H"


@pytest.mark.parametrize(
    "near", ["5H 6H 7H 8H | KC KD KS | QC QD QS | 9H", "KC KD KS | QC QD QS | 5H 6H 7H 8H | 9H"]
)
def test_a_moved_layoff_never_makes_a_false_gin(near):
    verdict = judged(table(near, "2C 3C 4C | 2S 3S 4S | AD 3D TD"))
    assert (verdict.status, verdict.breakdown.kind, gain(verdict)) == ("scored", "knock", 5)


def test_a_layoff_put_crosswise_belongs_to_its_meld():
    near = hand(KNOCKER, y=3)
    layoff = seen("4H", near[0].place.x - 0.6, 3.3, pi / 2, near[0].pile)
    verdict = judged(reading(near, [layoff], hand("KC KD KH | JC JD JH | 3H AS 8D", y=-3)))
    assert (verdict.status, gain(verdict)) == ("scored", 7)


def test_a_card_just_beside_a_meld_that_it_fits_is_asked_about():
    near = hand("9C 9D 9S 9H | AC AD | 2S 3S 4S 5S | 6S", y=3, gap=0.15)
    verdict = judged(reading(near, hand("KC KD KH | JC JD JH | 4H 3H 8D", y=-3)))
    assert codes(verdict) == ["which_melds"]
    assert sorted(offers(verdict.questions[0]).values()) == [15 - 8, 15 - 2]
    assert gain(verdict) == 15 - 2, "it is likelier to be part of the meld"


def test_a_card_that_lies_well_over_a_meld_that_it_fits_is_part_of_it():
    near = hand("9C 9D 9S 9H | AC AD | 2S 3S 4S", y=3)
    last = seen("5S", near[-1].place.x + 0.65, 3, pile=near[-1].pile)
    verdict = judged(reading(near, [last], hand("KC KD KH | JC JD JH | 4H 3H 8D 7C", y=-3)))
    assert (verdict.status, gain(verdict)) == ("scored", 22 - 2)


def test_a_card_typed_in_joins_the_meld_it_was_missed_from():
    missed = table(SEVEN_IN_RUN.replace("5H ", ""), WAITING)
    verdict = judged(missed, answers=Answers(added=((Card.parse("5H"), 0),)))
    assert (verdict.status, gain(verdict)) == ("scored", -26)


def test_a_joker_stands_for_its_place_in_the_run():
    def points(run):
        return gain(judged(table(f"{run} | 9C 9D 9S | QC QD QS | 2C"), rules={"jokers": 1}))

    assert (points("JK 6H 7H"), points("6H 7H JK")) == (9 - 2, 16 - 2)


def test_the_only_possible_knocker_is_inferred():
    verdict = judged(table(near=DEFENDER, far=KNOCKER), side=None)
    assert (verdict.status, verdict.knocker_side, gain(verdict)) == ("scored", "far", 7)


def test_when_either_could_have_knocked_the_lower_is_scored_and_asked_about():
    case = case_of(table(near="KC KD KH | JC JD JH | 2S 3S 4S | 8D", far=KNOCKER), side=None)
    verdict = judge(case)
    assert (verdict.status, verdict.knocker_side) == ("check", "far")
    assert offers(verdict.questions[0]) == {"The far hand": 6, "The near hand": 25 + 6}
    other = judge(choosing(case, "The near hand"))
    assert (other.status, other.knocker_side, gain(other)) == ("scored", "near", -31)


def test_a_side_that_names_neither_hand_is_asked_about():
    verdict = judged(table(), side="left")
    assert (verdict.status, codes(verdict)) == ("check", ["who_knocked"])


def test_oklahoma_asks_for_the_upcard_and_then_applies_it():
    def status(upcard):
        return codes(judged(table(), rules={"oklahoma": True}, upcard=upcard and Card.parse(upcard)))

    assert (status(None), status("2S"), status("AS")) == (["upcard_needed"], [], ["illegal_knock"])
