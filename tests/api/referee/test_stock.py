"""What the stock says about the discard pile, and hands that do not lie in one line."""

from dataclasses import replace
from math import pi

import numpy as np
import pytest
from readings import DEFENDER, box, hand, heap, reading, seen, table
from verdicts import case_of, choosing, codes, gain, judged, names

from ginsight.api.referee import judge
from ginsight.api.referee.geometry import box_centres
from ginsight.datasets.arrays import project
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import table_view
from ginsight.models.evaluation.tables_simulated import simulated_reading

MELDS = "5H 6H 7H | 9C 9D 9S | QC QD QS"
FAR = hand(DEFENDER, y=-2.2, turn=pi)
TOSSED = [
    seen(word, x, -4.1, turn)
    for word, x, turn in [("4H", -2, 0.2), ("3H", -0.7, -0.2), ("AS", 0.6, 0), ("8D", 2, 0.3)]
]


@pytest.mark.parametrize("far", [FAR, hand("KC KD KH | JC JD JH", y=-2.2, turn=pi) + TOSSED])
@pytest.mark.parametrize(
    ("discards", "backs"),
    [
        ([seen("TD", 0.7, 0)], [box(-0.7, 0)]),
        (heap("TD 2S", 0.7), [box(-0.9, 0)]),
        ([], [box(-0.7, 0), box(0.7, 0)]),
    ],
)
def test_deadwood_in_a_second_row_is_plain_when_the_stock_shows_where_the_discards_are(far, discards, backs):
    verdict = judged(reading(hand(MELDS, y=2.2), [seen("2C", 0, 4)], far, discards, backs=backs))
    assert (verdict.status, gain(verdict)) == ("scored", 7)


def test_with_no_stock_in_view_a_card_in_a_second_row_is_asked_about():
    case = case_of(reading(hand(MELDS, y=2.2), [seen("2C", 0, 4)], FAR))
    (question,) = judge(case).questions
    assert question.cause == "Is 2♣ in the near hand, or a discard?"
    assert gain(judge(choosing(case, "In the near hand"))) == 7


@pytest.mark.parametrize("gap", [0.2, 0.6, 1.3])
@pytest.mark.parametrize("stock", [(1.3, 0), (0, -1.8), (0, 1.8)])
@pytest.mark.parametrize("discard", ["TD", "AD", "8H"])
def test_a_discard_in_line_and_close_never_completes_a_hand_unasked(gap, stock, discard):
    near = hand(MELDS, y=2.2)
    x = near[-1].place.x + 1 + gap
    short = reading(near, FAR, [seen(discard, x, 2.2)], backs=[box(x + stock[0], 2.2 + stock[1])])
    assert judged(short).status != "scored"
    whole = judged(replace(short, cards=(*short.cards, seen("2C", 0, 4))))
    asked_about = {name for question in whole.questions for name in question.cards}
    (its_id,) = (each.id for each in whole.cards if str(each.card) == discard)
    assert (gain(whole), names(whole.ignored)) == (7, discard) or (discard != "TD" and its_id in asked_about)


def test_a_card_box_that_is_taken_for_a_back_and_a_card_never_completes_a_hand_unasked():
    near = hand(MELDS, y=2.2)
    x = near[-1].place.x + 1.3
    things = [seen("TD", 0.7, 0), seen("AD", x, 2.2, whole=False)]
    assert judged(reading(near, FAR, things, backs=[box(-0.7, 0), box(x, 2.2)])).status != "scored"


def test_a_card_box_elsewhere_is_not_taken_for_the_discards_under_a_knock_card():
    near = hand(MELDS, y=2.2)
    x = near[-1].place.x + 1.4
    things = [seen("AD", x, 2.2), seen("AS", -7, 0, whole=False)]
    far = hand(DEFENDER.replace("AS", "AC"), y=-2.2, turn=pi)
    assert judged(reading(near, far, things, backs=[box(x, 0.4), box(-7, 0)])).status != "scored"


def test_discards_that_are_spread_like_a_meld_are_still_the_ones_beside_the_stock():
    far = hand("KC KD KH | JC JD JH", y=-2.2, turn=pi) + hand("4H 3H AS 8D", y=-4, turn=pi)
    near = hand(MELDS + " | 2C", y=2.2)
    verdict = judged(reading(near, far, hand("TD 2S 6C KS", x=1), backs=[box(-0.9, 0)]))
    assert (verdict.status, gain(verdict), names(verdict.ignored)) == ("scored", 7, "2S 6C KS TD")


def test_a_back_is_placed_on_the_table_through_the_tilt_of_the_photo():
    views = [table_view(plain_art(), seed) for seed in range(8)]
    assert max(view.tilt for view in views) > 0.6
    for view in views:
        read = simulated_reading(view, np.random.default_rng(0), faults=False)
        first = next(thing for thing in view.table.placed if thing.card == read.cards[-1].card)
        x, y = project(view.matrix, np.array([first.x, first.y])).round().astype(int).tolist()
        (spot,) = box_centres(read, [(x - 20, y - 20, x + 20, y + 20)])
        assert abs(spot - complex(read.cards[-1].place.x, read.cards[-1].place.y)) < 0.2


@pytest.mark.parametrize("odd", [(0, 0, 0, 0), (-(10**9), 0, 10**9, 10**9), (1900, 1400, 5, 5)])
def test_boxes_that_make_no_sense_or_have_no_cards_beside_them_do_no_harm(odd):
    assert gain(judged(table(backs=[odd] * 200))) == 7
    assert codes(judged(reading(backs=[odd], unread=[odd]))) == ["no_cards"]


@pytest.mark.parametrize("discard", ["TD", "AD"])
@pytest.mark.parametrize("gap", [0.65, 0.9])
def test_a_discard_whose_stock_the_frame_cut_off_never_completes_a_hand_unasked(discard, gap):
    near = hand(MELDS, y=2.2)
    x = near[-1].place.x + 1 + gap
    short = reading(near, FAR, [seen(discard, x, 2.2)])
    assert judged(replace(short, width=box(x + 0.9, 0)[2])).status != "scored"
