"""A correction changes the cards that it names, and nothing else."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readings import KNOCKER, box, heap, table
from verdicts import case_of, choosing, codes

from ginsight.api.referee import Answers, judge
from ginsight.scoring import DECK, Card

LOW = "KC KD KH | JC JD JH | 2S 3S 4S | 8D"


@pytest.mark.parametrize("answers", [Answers(seats={"0.19": 0}), Answers(cards={"0.10": Card.parse("KS")})])
def test_a_correction_never_makes_the_other_hand_the_knocker_unasked(answers):
    case = case_of(table(near=LOW, far=KNOCKER), side=None)
    assert judge(case).knocker_side == "far"
    corrected = replace(case, answers=answers)
    assert (judge(corrected).knocker_side, judge(corrected).status) == ("far", "incomplete")
    assert judge(replace(case, answers=replace(answers, knocker=0))).knocker_side == "near"


def test_the_other_hand_is_offered_when_only_it_could_have_knocked():
    case = case_of(table(near=LOW, far=KNOCKER), side=None, answers=Answers(cards={"0.10": Card.parse("KS")}))
    assert codes(judge(case)) == ["illegal_knock", "who_knocked"]
    assert judge(choosing(case, "The near hand")).status == "scored"


ids = st.sampled_from([f"0.{number}" for number in range(22)])


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    cards=st.dictionaries(ids, st.sampled_from(DECK), max_size=3),
    seats=st.dictionaries(ids, st.sampled_from([0, 1, None]), max_size=12),
    knocker=st.sampled_from([0, 1]),
)
def test_seats_owners_and_the_named_knocker_stay_put(cards, seats, knocker):
    case = case_of(table(extra=heap("TD 2S", 0.8), backs=[box(-0.8, 0)]))
    before, after = judge(case), judge(replace(case, answers=Answers(cards, seats, knocker=knocker)))
    assert (after.sides, after.knocker_seat) == (before.sides, knocker)
    assert {each.id: each.seat for each in after.cards} == {
        each.id: each.seat for each in before.cards
    } | seats
