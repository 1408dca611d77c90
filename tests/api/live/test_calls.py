"""What the camera calls, over restarts, other cameras and hands entered in other ways."""

import pytest
from laptops import ANN, ANN_NEAR, BO, EMPTY, USUAL, shown
from readings import ANOTHER, DEFENDER, KNOCKER

from ginsight.api.errors import Refusal
from ginsight.api.live.calls import GRACE_SECONDS
from ginsight.api.live.cameras import GONE_SECONDS


def test_a_corrected_call_waits_after_a_restart_with_the_cards_lying(laptop):
    call = laptop.watch()
    laptop.do.calls.hold(call.draft_id)
    laptop.change_card(laptop.do.drafts.get(call.draft_id), "8D", "6D")
    laptop.restart()
    assert laptop.watch() is None
    laptop.let_countdown_end()
    assert (laptop.results(), laptop.unsaved()) == ([], [call.draft_id])
    assert shown(laptop.do.drafts.get(call.draft_id)) == (ANN, 5)


def test_a_discarded_call_is_not_made_again_after_a_restart(laptop):
    laptop.do.drafts.discard(laptop.watch().draft_id)
    laptop.let_countdown_end()
    laptop.restart()
    assert laptop.watch() is None and laptop.results() == []


def test_a_restart_stops_a_countdown_and_keeps_its_hand(laptop):
    call = laptop.watch()
    laptop.restart()
    laptop.let_countdown_end()
    assert (laptop.results(), laptop.unsaved()) == ([], [call.draft_id])


@pytest.mark.parametrize("watching", [True, False], ids=["restarted", "opened afterwards"])
@pytest.mark.parametrize("defender", [9, 10], ids=["counted right", "miscounted"])
def test_a_lying_table_that_was_counted_is_one_hand(laptop, watching, defender):
    if watching:
        laptop.watch(auto_save=False)
    (counted,) = laptop.save_counts(ANN, 2, defender).hands
    laptop.restart()
    laptop.watch()
    laptop.let_countdown_end()
    assert laptop.results() == [(ANN, defender - 2)]
    waiting = [laptop.do.drafts.get(each).state for each in laptop.unsaved()]
    assert len(waiting) == (defender != 9), "counts that differ are left to the players"
    assert all(each.saved_meanwhile == counted.id for each in waiting), "who are asked before it is saved"


@pytest.mark.parametrize("rules", [{"target": 5}])
@pytest.mark.parametrize("entered", ["counted", "photographed"])
def test_the_last_hand_of_a_game_is_not_the_first_of_its_rematch(laptop, entered):
    laptop.save_counts(ANN, 2, 9) if entered == "counted" else laptop.save_draft(
        laptop.photograph(sides=ANN_NEAR)
    )
    laptop.game = laptop.do.games.rematch(laptop.game).id
    assert laptop.watch() is None


def test_a_table_that_is_being_reviewed_from_a_photo_is_not_called(laptop):
    draft = laptop.photograph()
    assert laptop.watch() is None and laptop.unsaved() == [draft.id]


def test_a_call_left_unsaved_stays_listed_when_the_next_is_saved(laptop):
    first = laptop.watch(auto_save=False)
    laptop.watch(EMPTY)
    second = laptop.watch(ANOTHER)
    assert laptop.unsaved() == [first.draft_id, second.draft_id]
    laptop.let_countdown_end()
    assert (laptop.results(), laptop.unsaved()) == ([(ANN, 35)], [first.draft_id])


def test_a_call_that_is_entered_by_counts_closes(laptop):
    call = laptop.watch(auto_save=False)
    laptop.save_counts(ANN, 2, 9)
    assert laptop.unsaved() == [] and laptop.do.drafts.get(call.draft_id).state.stage == "entered"


def test_a_second_camera_keeps_the_seats_and_the_last_call(laptop):
    first = laptop.watch(sides=ANN_NEAR[::-1], auto_save=False)
    laptop.clock.passed += GONE_SECONDS
    assert laptop.watch(USUAL, camera="b", sides=None) is None and laptop.unsaved() == [first.draft_id]
    laptop.watch(EMPTY, camera="b", sides=None)
    assert laptop.watch(ANOTHER, camera="b", sides=None).winner == BO


def test_a_changed_table_never_replaces_what_the_players_have_corrected(laptop):
    call = laptop.watch(auto_save=False)
    laptop.change_card(laptop.do.drafts.get(call.draft_id), "8D", "6D")
    laptop.watch((KNOCKER.replace("| 2C", ""), DEFENDER))
    warning = laptop.watch((KNOCKER.replace("2C", "AC"), DEFENDER), frames=8)
    laptop.let_countdown_end()
    assert warning.problem and (laptop.results(), laptop.unsaved()) == ([], [call.draft_id])


def test_a_withdrawn_call_stops_its_countdown_and_says_why(laptop):
    called = laptop.watch()
    withdrawn = laptop.watch((KNOCKER, f"TS {DEFENDER}"), frames=6)
    laptop.let_countdown_end()
    assert called.seconds and (withdrawn.draft_id, withdrawn.seconds) == (called.draft_id, None)
    assert withdrawn.problem.startswith("The call is withdrawn: 10♠ appeared")
    assert laptop.results() == []

    assert laptop.watch(frames=10).replaces == called.draft_id
    laptop.let_countdown_end()
    assert laptop.results() == [(ANN, 7)]


def test_an_undo_that_arrives_just_after_the_countdown_still_stops_it(laptop):
    call = laptop.watch()
    laptop.clock.passed += laptop.do.calls.latest(laptop.game).seconds + GRACE_SECONDS / 2
    laptop.do.calls.save_due()
    laptop.do.calls.hold(call.draft_id)
    laptop.let_countdown_end()
    assert (laptop.results(), laptop.unsaved()) == ([], [call.draft_id])


def test_so_does_one_that_arrives_while_the_hand_is_judged_for_saving(laptop, monkeypatch):
    def undo_meanwhile(draft_id, get=laptop.do.drafts.get):
        laptop.do.calls.hold(draft_id)
        return get(draft_id)

    call = laptop.watch()
    monkeypatch.setattr(laptop.do.drafts, "get", undo_meanwhile)
    laptop.let_countdown_end()
    assert (laptop.results(), laptop.unsaved()) == ([], [call.draft_id])


def test_an_undo_that_comes_too_late_is_told_so(laptop):
    call = laptop.watch()
    laptop.let_countdown_end()
    with pytest.raises(Refusal, match="just been saved"):
        laptop.do.calls.hold(call.draft_id)
    assert laptop.results() == [(ANN, 7)]
