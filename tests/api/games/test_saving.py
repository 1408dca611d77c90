"""Saving, overruling and playing again."""

import pytest
from laptops import ANN, ANN_NEAR, BO

from ginsight.api.games.actions import Conflict
from ginsight.api.games.hand import AttemptJson, SavedHandJson
from ginsight.scoring import Card


def codes(sheet):
    return [warning.code for warning in sheet.warnings]


def correct(laptop, hand, request_id, **entered):
    return laptop.do.hands.correct(laptop.game, hand.id, SavedHandJson(request_id=request_id, **entered))


def assert_reused(laptop, change, *given, **named):
    with pytest.raises(Conflict) as refusal:
        change(*given, **named)
    assert (refusal.value.code, refusal.value.sheet) == ("request_reused", laptop.sheet)


def test_a_request_id_used_for_other_content_is_refused_with_the_sheet(laptop):
    (hand,) = laptop.save_counts(ANN, 3, 12, request_id="one").hands
    laptop.save_counts(ANN, 3, 12, request_id="one", revision=0)
    assert_reused(laptop, laptop.save_counts, BO, 3, 21, request_id="one")
    assert_reused(laptop, correct, laptop, hand, "one", knocked_by=ANN, knocker_count=3, defender_count=12)
    assert_reused(laptop, laptop.do.hands.strike_out, laptop.game, hand.id, AttemptJson(request_id="one"))
    assert laptop.results() == [(ANN, 9)]


def test_a_correction_sent_again_is_told_from_another_under_its_id(laptop):
    (hand,) = laptop.save_counts(ANN, 3, 12).hands
    for _ in range(2):
        correct(laptop, hand, "two", knocked_by=BO, knocker_count=3, defender_count=20)
    assert_reused(laptop, correct, laptop, hand, "two", knocked_by=BO, knocker_count=3, defender_count=21)
    assert laptop.results() == [(BO, 17)]


def test_an_agreed_score_of_no_points_earns_no_box(laptop):
    sheet = laptop.save(override={"winner": BO, "points": 0}, note="A misdeal")
    assert (laptop.results(), sheet.columns[0].boxes) == ([(None, 0)], [0, 0])


@pytest.mark.parametrize("rules", [{"oklahoma": True}])
def test_what_the_game_filled_in_is_no_other_content(laptop):
    laptop.do.games.turn_up(laptop.game, Card.parse("7H"))
    body = laptop.body_of(laptop.photograph(sides=ANN_NEAR)) | {"request_id": "one", "upcard": None}
    laptop.save(**body)
    assert codes(laptop.save(**body | {"knocker": " ".join(reversed(body["knocker"])).lower()})) == []


def test_a_hand_overruled_as_dead_keeps_its_cards_and_photo_for_a_correction(laptop):
    draft = laptop.photograph(sides=ANN_NEAR)
    (hand,) = laptop.save_draft(draft).hands
    (dead,) = correct(laptop, hand, "dead", dead=True).hands
    assert (dead.played, dead.draft_id) == (hand.entered, draft.id)
    (back,) = correct(laptop, hand, "back", **dead.played.model_dump(exclude_defaults=True)).hands
    assert (back.points, back.source, back.played) == (7, "photo", None)


def test_the_history_tells_an_overrule_from_taking_it_back(laptop):
    counts = {"knocked_by": ANN, "knocker_count": 3, "defender_count": 12}
    (hand,) = laptop.save(**counts).hands
    correct(laptop, hand, "over", **counts, override={"winner": BO, "points": 5}, note="Out of turn")
    correct(laptop, hand, "back", **counts)
    assert [change.summary for change in laptop.do.games.history(laptop.game).changes][1:] == [
        "Hand 1 overruled: Ann 9 became Bo 5",
        "Hand 1 scored by the rules again: Bo 5 became Ann 9",
    ]


@pytest.mark.parametrize("rules", [{"target": 5}])
def test_rematch_on_an_older_game_gives_a_game_that_is_in_play(laptop):
    first = laptop.save_counts(ANN, 1, 20).id
    laptop.game = laptop.do.games.rematch(first).id
    laptop.save_counts(BO, 1, 20)
    third = laptop.do.games.rematch(first)
    assert not third.over and third.id == laptop.sheet.rematch == laptop.do.games.rematch(first).id


def pairs(laptop):
    points = {hand.id: hand.points for hand in laptop.sheet.hands}
    return [[points[each] for each in pair.hands] for pair in laptop.sheet.games[0].pairs]


@pytest.mark.parametrize("rules", [{"two_hands": True}])
@pytest.mark.parametrize(
    ("saved", "deleted", "expected"),
    [
        ([1, 2, 3, 4], 1, [[1], [3, 4], [9]]),
        ([1, 2, 3, 4], 2, [[1, 2], [4, 9]]),
        ([1, 2, 3], 2, [[1, 2], [9]]),
        ([1, 1, 2, 3], 1, [[1, 2], [3, 9]]),
    ],
    ids=["an earlier deal", "the last deal", "a deal just begun", "a hand saved twice"],
)
def test_deleting_one_of_two_hands_never_pairs_different_deals(laptop, saved, deleted, expected):
    hands = [laptop.save_counts(ANN, 1, 1 + points).hands[-1] for points in saved]
    laptop.do.hands.strike_out(laptop.game, hands[deleted].id)
    laptop.save_counts(BO, 1, 10)
    assert pairs(laptop) == expected
