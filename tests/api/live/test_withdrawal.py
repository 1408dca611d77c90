"""A call is withdrawn if a further card changes its result, and for no other reason."""

from math import pi

from filming import TABLE, Film, lying, without
from readings import KNOCKER, seen

from ginsight.api.live.deal import Phase
from ginsight.api.referee import Status
from ginsight.scoring import parse_rules

BIG_GIN = lying(near="5H 6H 7H | 9C 9D 9S 9H | QC QD QS QH")
GIN = without(BIG_GIN, "QH")


def test_an_eleventh_card_withdraws_a_gin_and_the_big_gin_is_called():
    film = Film(parse_rules({"big_gin_bonus": 31})).show(GIN, 2).show(BIG_GIN, 3)
    assert film.withdrawals == ["Q♥ appeared and changed the result."]
    assert film.called == [(Status.SCORED, 25 + 16), (Status.SCORED, 31 + 16)]
    assert film.findings[1].corrects and film.sight.phase is Phase.SCORED


def test_a_call_is_withdrawn_even_if_the_table_then_has_no_score():
    more = [*TABLE, seen("TS", -2.75, -3, pi, pile=TABLE[-1].pile)]
    film = Film().show(TABLE, 2).show(more, 6)
    assert len(film.withdrawals) == 1 and film.called == [(Status.SCORED, 7)]
    assert film.sight.phase is Phase.LAID and film.sight.obstacle
    film.show(TABLE, 6)
    assert film.called == [(Status.SCORED, 7)] * 2 and film.findings[1].corrects


def test_a_swapped_card_withdraws_the_call_before_correcting_it():
    film = Film().show(TABLE, 2).show(TABLE, arm="2C").show(lying(near=KNOCKER.replace("2C", "AC")), 5)
    assert film.withdrawals == ["A♣ appeared and changed the result."]


def test_a_card_turned_up_away_from_the_hands_withdraws_nothing():
    film = Film().show(TABLE, 2).show([*TABLE, seen("TS", 0, 0, 1)], 5)
    assert film.withdrawals == [] and film.called == [(Status.SCORED, 7)]


def test_nor_does_a_card_that_is_carried_across_a_hand():
    film = Film().show(TABLE, 2)
    for step in range(8):
        film.show([*TABLE, seen("TS", step - 4.05, 3.3)])
    assert film.show(TABLE, 2).withdrawals == [] and film.called == [(Status.SCORED, 7)]


def test_nor_does_clearing_the_table_though_it_uncovers_a_card():
    film, uncovered = Film().show(TABLE, 2), seen("TS", 3.7, -3, pi)
    for left in (18, 17, 12, 5):
        film.show([*TABLE[-left:], uncovered], 2)
    assert film.withdrawals == [] and film.called == [(Status.SCORED, 7)]


def test_a_discard_does_not_take_the_place_of_a_card_that_is_picked_up():
    discard = seen("TS", 3.7, -3, pi)
    film = Film().show([discard], 4).lay(TABLE, [discard]).show([discard, *TABLE], 2)
    film.show([discard, *TABLE[:19]], 10)
    assert film.withdrawals == [] and film.called == [(Status.SCORED, 7)]


def test_an_eleventh_card_that_adds_no_points_withdraws_nothing():
    film = Film().show(GIN, 2).show(BIG_GIN, 3)
    assert film.withdrawals == [] and film.called == [(Status.SCORED, 25 + 16)]
