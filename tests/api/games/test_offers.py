"""What a Save button offers is saved once, or the players are asked."""

import pytest
from laptops import ANN, ANN_NEAR, BO

from ginsight.api.drafts import actions
from ginsight.api.games.actions import Conflict
from ginsight.scoring import Card

COUNTS = {"knocked_by": ANN, "knocker_count": 3, "defender_count": 12}


def test_a_draft_is_judged_when_it_changes_and_saved_by_its_id(laptop, monkeypatch):
    judged, judge = [], actions.judge
    monkeypatch.setattr(actions, "judge", lambda case: judged.append(case) or judge(case))
    draft = laptop.do.drafts.get(laptop.photograph().id)
    draft = laptop.do.drafts.get(laptop.correct(draft, knocked_by=BO).id)
    for _ in ("this phone", "the other one, at the same moment"):
        answer = laptop.offer({}, (BO, 7), draft_id=draft.id)
        assert (answer.in_the_way, [hand.draft_id for hand in answer.hands]) == (None, [draft.id])
    assert len(judged) == 2


def test_a_result_that_the_button_did_not_show_is_not_saved(laptop):
    draft = laptop.change_card(laptop.photograph(sides=ANN_NEAR), "8D", "6D")
    with pytest.raises(Conflict, match="Check the score"):
        laptop.offer({}, (ANN, 7), draft_id=draft.id)
    assert (laptop.results(), laptop.unsaved()) == ([], [draft.id])


def test_a_retry_saves_nothing_more_and_says_if_the_hand_has_gone(laptop):
    (hand,) = laptop.offer(COUNTS, (ANN, 9), request_id="one", since=0).hands
    assert laptop.offer(COUNTS, (ANN, 9), request_id="one", since=0).in_the_way is None
    assert laptop.offer(COUNTS | {"knocked_by": BO}, (BO, 9), request_id="one", since=0).in_the_way == hand.id
    laptop.do.hands.strike_out(laptop.game, hand.id)
    with pytest.raises(Conflict, match="has since been changed or deleted"):
        laptop.offer(COUNTS, (ANN, 9), request_id="one", since=0)
    assert laptop.results() == []


def test_the_last_deal_is_asked_about_even_if_it_now_scores_otherwise(laptop):
    (hand,) = laptop.save_draft(laptop.photograph(sides=ANN_NEAR)).hands
    again = laptop.photograph(sides=ANN_NEAR[::-1])
    assert laptop.offer({}, (BO, 7), draft_id=again.id).in_the_way == hand.id


def test_the_players_word_holds_only_for_the_sheet_that_they_were_asked_about(laptop):
    asked_at = laptop.save_counts(BO, 1, 5).revision
    latest = laptop.save_counts(BO, 1, 6)
    assert laptop.offer(COUNTS, (ANN, 9), since=0, played="next", asked_at=asked_at).in_the_way
    laptop.offer(COUNTS, (ANN, 9), since=0, played="next", asked_at=latest.revision)
    assert laptop.results() == [(BO, 4), (BO, 5), (ANN, 9)]


def test_a_correction_of_a_hand_that_has_changed_meanwhile_is_asked_about(laptop):
    (hand,) = laptop.save(**COUNTS).hands
    replaces = {"id": hand.id, "entered": hand.entered}
    assert laptop.offer(COUNTS | {"knocked_by": BO}, (BO, 9), replaces=replaces).in_the_way is None
    assert laptop.offer(COUNTS | {"knocker_count": 2}, (ANN, 10), replaces=replaces).in_the_way == hand.id
    assert laptop.results() == [(BO, 9)]


def played_earlier(laptop, draft):
    assert laptop.offer({}, (ANN, 7), draft_id=draft.id).in_the_way
    return laptop.offer({}, (ANN, 7), draft_id=draft.id, played="earlier", asked_at=laptop.sheet.revision)


@pytest.mark.parametrize("rules", [{}, {"match_games": 2}])
def test_an_earlier_hand_takes_its_place_in_a_game_that_a_later_one_has_ended(laptop):
    laptop.save_counts(BO, 1, 4)
    draft = laptop.photograph(sides=ANN_NEAR)
    laptop.save_counts(BO, 1, 5)
    laptop.save_counts(BO, 0, 90)
    sheet = played_earlier(laptop, draft)
    assert laptop.results() == [(BO, 3), (ANN, 7), (BO, 4), (BO, 115)]
    assert (sheet.games[0].final, laptop.unsaved()) == ([7 + 20, 122 + 100 + 3 * 20], [])


@pytest.mark.parametrize("rules", [{"two_hands": True}])
def test_the_hands_after_an_earlier_one_are_paired_again(laptop):
    laptop.save_counts(BO, 1, 4)
    draft = laptop.photograph(sides=ANN_NEAR)
    for count in (5, 6):
        laptop.save_counts(BO, 1, count)
    assert [pair.points for pair in played_earlier(laptop, draft).games[0].pairs] == [[7, 3], [0, 9]]


@pytest.mark.parametrize("rules", [{"oklahoma": True}])
def test_an_earlier_hand_leaves_the_upcard_of_the_one_in_play(laptop):
    draft = laptop.correct(laptop.photograph(sides=ANN_NEAR), upcard="7H")
    laptop.save_counts(BO, 1, 5, upcard="8H")
    laptop.do.games.turn_up(laptop.game, Card.parse("9H"))
    sheet = played_earlier(laptop, draft)
    assert [str(each.upcard) for each in (*sheet.hands, sheet)] == ["7H", "8H", "9H"]
