"""Face-up cards that the reader saw but could not name."""

from dataclasses import replace

import pytest
from readings import DEFENDER, KNOCKER, box, hand, heap, reading, seen, table
from verdicts import case_of, choosing, codes, gain, judged, offers

from ginsight.api.referee import Answers, judge
from ginsight.scoring import Card


def washed_out(name, **more):
    whole = table(**more)
    (card,) = [each for each in whole.cards if str(each.card) == name]
    rest = tuple(each for each in whole.cards if each is not card)
    return case_of(replace(whole, cards=rest, unread=(box(card.place.x, card.place.y),)))


def test_an_unread_card_in_a_hand_is_asked_for_and_offered_what_would_meld():
    case = washed_out("7H")
    verdict = judge(case)
    question = verdict.questions[0]
    assert codes(verdict) == ["unread_card", "short_hand"]
    assert question.message == "A card in the near hand could not be read. Which card is it?"
    assert question.box == case.readings[0].unread[0]
    assert offers(question) == {"Not a card of this hand": None, "7♥": 7}
    assert judge(choosing(case, "7♥")).status == "scored"
    assert codes(judge(choosing(case, "Not a card of this hand"))) == ["short_hand"]


@pytest.mark.parametrize("name", ["2C", "8D", "JD"])
def test_a_name_is_answer_enough_and_so_is_typing_the_card_in_or_a_close_up(name):
    case, card = washed_out(name), Card.parse(name)
    (unread,) = judge(case).questions[0].cards
    close_up = reading(hand(KNOCKER if name == "2C" else DEFENDER))
    for answered in (
        replace(case, answers=Answers(cards={unread: card})),
        replace(case, answers=Answers(added=((card, int(name != "2C")),))),
        replace(case, close_ups=(close_up,)),
    ):
        verdict = judge(answered)
        assert (verdict.status, gain(verdict), len(verdict.cards)) == ("scored", 7, 20)


LAID_OFF = {"near": "4H 5H 6H 7H | 9C 9D 9S | QC QD QS | 2C", "far": "KC KD KH | JC JD JH | 3H AS 8D"}


def test_a_card_typed_into_the_other_hand_does_not_explain_an_unread_one():
    case = replace(washed_out("2C", **LAID_OFF), answers=Answers(added=((Card.parse("2C"), 1),)))
    assert codes(judge(case))[0] == "unread_card"


@pytest.mark.parametrize("typed", [True, False])
def test_a_card_wrongly_added_to_the_smaller_hand_can_be_taken_out_again(typed):
    case = washed_out("2C", extra=[seen("TD", 0.9, 0.1)], backs=[box(-0.7, 0)], **LAID_OFF)
    (unread,) = judge(case).questions[0].cards
    if typed:
        case = replace(case, answers=Answers(added=((Card.parse("TD"), 1),)))
    else:
        case = choosing(case, "Not discarded: add 10♦ to the far hand")
    case = replace(case, answers=case.answers.naming({unread: Card.parse("2C")}))
    verdict = judge(choosing(case, "10♦, added to the far hand"))
    assert (verdict.status, gain(verdict)) == ("scored", 7)


def test_a_discard_does_not_stand_in_for_an_unread_card():
    verdict = judge(washed_out("6H", extra=[seen("4D", 4.9, 3)]))
    assert verdict.status != "scored" and "unread_card" in codes(verdict)


def test_an_unread_card_that_lies_with_a_full_hand_can_be_dismissed():
    case = case_of(table(unread=[box(3.6, 3)]))
    assert (judge(case).status, codes(judge(case))) == ("check", ["unread_card"])
    assert judge(choosing(case, "Not a card of this hand")).status == "scored"


@pytest.mark.parametrize("discards", [[], [seen("TD", 0.9, 0.1)]])
def test_an_unread_card_beside_the_stock_is_not_asked_about(discards):
    assert judged(table(extra=discards, backs=[box(-0.7, 0)], unread=[box(0.7, 0)])).status == "scored"


@pytest.mark.parametrize("spot", [(5.2, 3), (0, 0.9), (-2, 5.2), (0, -5)])
def test_a_patch_that_lies_in_neither_of_two_whole_hands_is_no_reason_to_ask(spot):
    rest = {"extra": heap("TD 2S", 4.7), "backs": [box(3.2, 0)], "unread": [box(*spot)]}
    assert judged(table(**rest)).status == "scored"
    assert codes(judged(table(near=KNOCKER[:-5], **rest)))[0] == "unread_card"


def test_a_short_hand_points_at_the_broken_meld_and_one_choice_mends_it():
    case = case_of(table(far=DEFENDER.replace("KD ", ""), extra=[seen("KS", 0.9, 0.1)], backs=[box(-0.7, 0)]))
    verdict = judge(case)
    question = verdict.questions[0]
    assert [str(each.card) for each in verdict.cards if each.id in question.cards] == ["KC", "KH"]
    assert question.choices[0].label == "Add K♦ to K♣ K♥"
    mended = judge(choosing(case, "Add K♦ to K♣ K♥"))
    assert (mended.status, gain(mended)) == ("scored", 7)
