"""Corrections of real photographs that once paid the wrong player."""

import pytest
from correctors import Reviewing
from laptops import ANN, BO, card_id, shown
from paths import PHOTOS
from verdicts import codes

from ginsight.api.drafts.actions import Origin
from ginsight.api.referee import Case
from ginsight.scoring import Rules
from ginsight.vision import open_photo

pytestmark = pytest.mark.check

TABLES = PHOTOS / "tables"


@pytest.fixture(scope="module")
def read(shipped_reader):
    def photo_and_reading(name):
        photo = open_photo((TABLES / f"{name}.jpg").read_bytes())
        return photo, shipped_reader.read(photo)

    return photo_and_reading


@pytest.fixture
def opened(laptop, read):
    def open_draft(name):
        photo, reading = read(name)
        return laptop.do.drafts.open([photo], Case((reading,), Rules()), Origin(laptop.game))

    return open_draft


def ann_knocked(laptop, draft, side):
    return laptop.correct(draft, answers={"knocker": draft.verdict.sides.index(side)}, knocked_by=ANN)


@pytest.mark.parametrize("moved", [True, False], ids=["moved", "changed"])
def test_the_knocker_keeps_her_hand_when_a_card_of_it_is_corrected(laptop, opened, moved):
    draft = laptop.correct(opened("table-02-melds"), knocked_by=ANN)
    assert (shown(draft), draft.verdict.knocker_side) == ((ANN, 3), "far")
    if moved:
        draft = laptop.amend(draft, seats={card_id(draft, "3H"): 1 - draft.verdict.knocker_seat})
    else:
        draft = laptop.change_card(draft, "3H", "KH")
    assert (draft.state.knocked_by, draft.verdict.knocker_side, shown(draft)) == (ANN, "far", None)


def test_if_the_other_hand_knocked_it_is_undercut(laptop, opened):
    draft = ann_knocked(laptop, opened("table-01-fans"), "near")
    draft = laptop.amend(draft, knocker=1 - draft.verdict.knocker_seat)
    assert (draft.state.knocked_by, shown(draft)) == (BO, (ANN, 29))


def test_a_photo_of_each_hand_is_saved_without_corrections(laptop, opened, read):
    draft = laptop.do.reviews.photograph_hand(opened("pair-00-knocker").id, 1, *read("pair-00-defender"))
    (hand,) = laptop.save_draft(laptop.correct(draft, knocked_by=ANN)).hands
    assert (hand.points, laptop.do.hands.details(laptop.game, hand.id).corrections) == (10, [])


@pytest.fixture
def review(laptop, opened):
    return lambda name: Reviewing(laptop, laptop.correct(opened(name), knocked_by=ANN))


def test_a_misread_that_was_saved_is_corrected_back_to_gin(review):
    hand = review("table-38-melds")
    hand.change("2H", "2S")
    hand = hand.save()
    hand.change("2S", "2H")
    assert hand.result == (ANN, 28)


@pytest.mark.parametrize("saved", [False, True])
def test_a_correction_scores_the_same_before_and_after_saving(review, saved):
    hand = review("table-02-melds").save() if saved else review("table-02-melds")
    hand.change("3H", "2C")
    assert hand.result == (ANN, 39)


def test_a_meld_that_was_not_missed_after_all_is_freed_whole(review):
    hand = review("table-26-melds")
    (meld,) = [meld for meld in hand.draft.json().breakdown.defender.melds if "6C" in meld]
    hand.miss(meld)
    assert (hand.result, hand.draft.json().breakdown.defender.missed) == ((ANN, 34), [meld])
    hand.miss([])
    assert hand.result == (ANN, 16)


@pytest.mark.parametrize("saved", [False, True])
def test_an_ace_declared_as_deadwood_stays_so(review, saved):
    hand = review("table-24-rows")
    melds = [[card for card in meld if card != "AS"] for meld in hand.draft.json().breakdown.knocker.melds]
    hand.declare(melds)
    hand = hand.save() if saved else hand
    hand.other_hand_knocked()
    hand.other_hand_knocked()
    assert hand.result == (ANN, 22)
    for card in (meld[0] for meld in melds):
        hand.change(card, "JK")
        hand.change("JK", card)
        assert hand.result == (ANN, 22)


def test_a_first_photo_over_the_limit_gets_the_ruling(laptop, opened, read):
    first, second = (f"../check/white-table/{name}" for name in ("03", "05"))
    draft = laptop.do.reviews.photograph_hand(opened(first).id, 1, *read(second))
    assert "who_knocked" in codes(draft.verdict)
    answered = codes(laptop.correct(draft, answers={"knocker": 0}, knocked_by=ANN).verdict)
    assert "illegal_knock" in answered and "who_knocked" not in answered
