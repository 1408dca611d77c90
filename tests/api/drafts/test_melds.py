"""Only a player changes melds that were declared. Those that were inferred follow the cards."""

import pytest
from correctors import Correcting, Reviewing
from laptops import ANN, ANN_NEAR, BO
from verdicts import codes, offers

from ginsight.api.games.hand import SavedHandJson

FAR = "KC KD KH | JC JD JH | 5D 6H 2D 8D"
GIN = ("AH 2H 3H 4H | 9C 9D 9S | QC QD QS", FAR)
"""Gin for 25 + 21. Without the ace or the four in its run, a knock."""
ACE_LEFT_OUT = ["2H 3H 4H", "9C 9D 9S", "QC QD QS"]


@pytest.fixture
def review(laptop):
    return Reviewing(laptop, laptop.photograph(GIN, sides=ANN_NEAR))


@pytest.mark.parametrize("saved_by", ["the page", "a program or an earlier release"])
def test_melds_inferred_from_a_misread_go_with_it(laptop, review, saved_by):
    review.change("4H", "4S")
    assert review.result == (ANN, 17)
    hand = (
        review.save()
        if saved_by == "the page"
        else Correcting(laptop, laptop.save_draft(review.draft).hands[0].id)
    )
    hand.change("4S", "4H")
    assert hand.result == (ANN, 46)


@pytest.mark.parametrize("when", ["in the review", "after saving"])
def test_the_saved_draft_tells_which_melds_an_earlier_release_was_told(laptop, review, when):
    body = laptop.body_of(review.draft) | {"knocker_melds": ACE_LEFT_OUT}
    if when == "in the review":
        review.declare(ACE_LEFT_OUT)
    (saved,) = laptop.save_draft(review.draft).hands
    if when == "after saving":
        laptop.do.hands.correct(laptop.game, saved.id, SavedHandJson(**body, request_id="rearranged"))
    hand = Correcting(laptop, saved.id)
    hand.change("8D", "7D")
    assert hand.result == (ANN, 19)


@pytest.mark.parametrize("saved", [False, True])
def test_declared_melds_outlast_the_other_hand_knocking_and_a_melded_card_being_changed(review, saved):
    review.declare(ACE_LEFT_OUT)
    hand = review.save() if saved else review
    hand.other_hand_knocked()
    hand.other_hand_knocked()
    assert hand.result == (ANN, 20)
    hand.change("9S", "9H")
    assert hand.result == (ANN, 20)
    hand.declare(None)
    assert hand.result == (ANN, 46)


def test_declared_melds_outlast_being_saved_beside_an_agreed_score(review):
    review.declare(ACE_LEFT_OUT)
    review.give("QD", "defender")
    hand = review.save()
    hand.give("QD", "knocker")
    assert hand.result == (ANN, 20)


def test_each_hand_keeps_the_melds_that_were_declared_for_it(laptop):
    far = "KC KD KH | JC JD JH | 2S 3S 4S 5S"
    review = Reviewing(
        laptop, laptop.correct(laptop.photograph((GIN[0], far)), answers={"knocker": 0}, knocked_by=ANN)
    )
    review.declare(ACE_LEFT_OUT)
    review.other_hand_knocked()
    review.declare(["KC KD KH", "JC JD JH", "3S 4S 5S"])
    assert review.result == (ANN, 25 + 2)
    review.other_hand_knocked()
    assert review.result == (BO, 25 + 1)


def test_a_declared_meld_that_a_correction_breaks_is_asked_about(review):
    review.declare(["AH 2H 3H 4H", "9C 9D 9S", "QC QD QS"])
    review.give("AH", "defender")
    review.give("2D", "knocker")
    verdict = review.draft.verdict
    assert (review.result, codes(verdict)) == (None, ["meld_not_in_hand"])
    assert list(offers(verdict.questions[0])) == [
        "Keep 2♥ 3♥ 4♥ / 9♣ 9♦ 9♠ / Q♣ Q♦ Q♠",
        "Take the melds from the photo",
    ]


def test_without_its_photos_a_changed_hand_is_scored_at_its_lowest_count(laptop, review):
    review.change("4H", "4S")
    hand_id = laptop.save_draft(review.draft).hands[0].id
    with laptop.do.store.database.transaction(write=True) as sql:
        sql.execute("DELETE FROM drafts")
    hand = Correcting(laptop, hand_id)
    hand.change("4S", "4H")
    assert hand.result == (ANN, 46)


def test_a_missed_meld_is_one_mark_and_a_missed_layoff_another(laptop):
    review = Reviewing(laptop, laptop.photograph(sides=ANN_NEAR))
    review.miss("4H KC KD KH JC JD JH")
    assert review.draft.json().breakdown.defender.missed == [["4H"], ["KC", "KD", "KH"], ["JC", "JD", "JH"]]
