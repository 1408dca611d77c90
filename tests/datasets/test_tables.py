import numpy as np
import pytest

from ginsight.datasets.arrays import project
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.scenes.drawing import draw
from ginsight.datasets.tables.deals import finished_deal
from ginsight.datasets.tables.layout import CLOSEST_HANDS, MIDDLES, STOCK_GAPS, Manner, gin_table
from ginsight.datasets.tables.photos import table_view, view_of
from ginsight.datasets.tables.piles import TIGHTEST, clearance, corners, indices_showing
from ginsight.scoring import JOKER, min_deadwood
from ginsight.scoring.melds import is_meld


@pytest.fixture(scope="module")
def views():
    art = plain_art()
    return [table_view(art, seed) for seed in range(24)]


def test_a_deal_ends_in_a_legal_knock_with_no_card_twice():
    for seed in range(30):
        deal = finished_deal(np.random.default_rng(seed))
        cards = (*deal.knocker, *deal.defender, *deal.discards)
        assert len(set(cards)) == len(cards)
        assert len(deal.defender) == 10
        assert min_deadwood(deal.knocker) <= {10: 10, 11: 0}[len(deal.knocker)]


def test_a_seed_gives_the_same_table(views):
    assert table_view(plain_art(), 3).table.knocker == views[3].table.knocker


def test_the_truth_is_what_lies_on_the_table(views):
    for table in (view.table for view in views):
        assert {each.card for each in table.knocker.cards} == set(table.entry.knocker)
        assert {each.card for each in table.defender.cards} == set(table.entry.defender)
        piles = [{each.card for each in pile} for pile in table.knocker.piles]
        assert all(set(meld) in piles for meld in table.entry.knocker_melds or ())


def test_hands_lie_apart_and_every_card_of_theirs_shows_an_index(views):
    for view in views:
        table = view.table
        assert clearance(table.knocker.cards, table.defender.cards, view.deck) >= CLOSEST_HANDS
        held = len(table.knocker.cards) + len(table.defender.cards)
        assert all(indices_showing(table.placed, view.deck)[-held:])


def test_the_drawing_agrees_that_the_indices_show(views):
    view = views[2]
    blank = np.zeros((*view.size[::-1], 3), np.uint8)
    held = [*view.table.knocker.cards, *view.table.defender.cards]
    indices = draw(held, view.deck, view.matrix, blank, np.random.default_rng(0)).indices
    legible = indices[indices["shown"].min(axis=1) > 0.9]
    assert len(set(zip(legible["glyph"], legible["suit"], strict=True))) == len(held)


def test_discards_can_lie_in_line_and_close_beside_a_stock_that_the_frame_cuts(views):
    deck, rng = views[0].deck, np.random.default_rng(0)
    tables = [gin_table(rng, deck, middle="in line") for _ in range(30)]
    gaps, cut = [], 0
    for table in tables:
        stock, discards = table.others[:2]
        assert clearance(stock, discards, deck) < STOCK_GAPS[1] + 0.1
        gaps.append(min(clearance(discards, hand.cards, deck) for hand in (table.knocker, table.defender)))
        for view in (view_of(table, deck, rng) for _ in range(3)):
            outside = abs(project(view.matrix, corners(stock, deck)) / view.size - 0.5) > 0.5
            cut += outside.any()
    assert min(gaps) < 0.35 and max(gaps) < 1.5 and cut


def test_the_tables_vary(views):
    assert {view.table.seating for view in views} == {"opposite", "side by side", "corner"}
    assert {view.knocker_side for view in views} == {"near", "far", "left", "right"}
    assert any(len(view.table.entry.defender) < 10 for view in views)
    assert {view.table.middle for view in views} == set(MIDDLES)
    assert {view.size[0] < view.size[1] for view in views} == {True, False}
    assert any(thing.picture is not None for view in views for thing in view.table.placed)


def test_a_kitchen_table_covers_part_of_some_indices_but_no_whole_one():
    partly = 0
    for seed in range(8):
        view = table_view(plain_art(), seed, Manner.KITCHEN)
        for hand in (view.table.knocker, view.table.defender):
            assert all(indices_showing(hand.cards, view.deck, TIGHTEST))
            partly += indices_showing(hand.cards, view.deck).count(0)
    assert partly >= 4


def test_a_false_meld_is_a_pile_that_one_other_card_would_make_a_meld():
    for seed in range(8):
        table = table_view(plain_art(), seed, Manner.FALSE_MELD).table
        piles = [[each.card for each in pile] for pile in (*table.knocker.piles, *table.defender.piles)]
        spoilt = [pile for pile in piles if not is_meld(pile)]
        assert any(
            is_meld([*pile[:at], JOKER, *pile[at + 1 :]]) for pile in spoilt for at in range(len(pile))
        )
