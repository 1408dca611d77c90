"""The shipped weights on real photos. models/MODEL_CARD.md gives the figures; these hold the targets."""

import pytest
from paths import PHOTOS

from ginsight.datasets.real.conditions import CONDITIONS, TURNS
from ginsight.datasets.real.labelled import labelled_photos
from ginsight.models.evaluation import hardships, unnamed
from ginsight.models.evaluation.covered import read_covered
from ginsight.models.evaluation.photos import read_all
from ginsight.models.evaluation.small import read_small, too_far
from ginsight.models.evaluation.tally import Tally
from ginsight.scoring import Card

pytestmark = pytest.mark.check


@pytest.fixture(scope="module")
def results(shipped_reader):
    return read_all(shipped_reader, labelled_photos(PHOTOS / "check"))


def test_the_photos_are_read_exactly_and_honestly(results):
    tally = Tally.of(results)
    assert tally.photos == 255
    assert tally.exact >= 252
    assert tally.wrong_and_sure <= 1
    assert tally.right_but_unsure <= 0.02 * tally.found


@pytest.fixture(scope="module")
def more(shipped_reader):
    return read_all(shipped_reader, labelled_photos(PHOTOS / "more"))


def test_with_the_photos_from_seven_other_sources(results, more):
    tally = Tally.of(results + more)
    assert tally.photos == 295
    assert tally.exact >= 293
    assert tally.wrong_and_sure == 0


def test_no_card_is_listed_twice(results, more):
    assert [
        result.label.path for result in results + more if len(result.reading.cards) > len(result.reported)
    ] == []


def test_a_washed_out_card_is_read_or_listed_as_unread(more):
    (result,) = [result for result in more if result.label.path.match("martinabeleda/06.png")]
    x, y = 1000, 452
    unread = [left < x < right and top < y < bottom for left, top, right, bottom in result.reading.unread]
    assert unread == ([] if Card(7, "H") in result.reported else [True])


def test_real_photos_seldom_get_a_false_back_or_a_needless_unread_card(results, more):
    assert len(unnamed.with_false_backs(results + more)) < 0.03 * 294
    assert len(unnamed.with_needless_unread(results + more)) < 0.03 * 295
    assert sum(map(unnamed.backs_found, more)) == 1


def test_backs_that_were_never_trained_on_are_found_when_wholly_in_view(shipped_reader):
    outcomes = unnamed.on_drawn_tables(shipped_reader, range(60), PHOTOS / "train")
    in_view = [outcome.back_found for outcome in outcomes if not outcome.cut]
    assert sum(in_view) >= 0.9 * len(in_view) > 0
    assert sum(outcome.blank_found for outcome in outcomes) >= 0.8 * len(outcomes)


def test_tiny_cards_may_be_missed_but_are_never_surely_wrong(shipped_reader):
    labels = hardships.fans(PHOTOS)[::5] + labelled_photos(PHOTOS / "more")[::4]
    small = read_small(shipped_reader, labels, (8, 10, 13, 16, 20))
    assert [Tally.of(results).wrong_and_sure for results in small.values()] == [0] * 5
    assert Tally.of(small[13]).found > 0.8 * Tally.of(small[13]).cards
    assert all(too_far(result) for result in small[10] if result.right)
    assert not any(map(too_far, small[20]))


def test_fans_that_touch_stay_apart(results):
    deals = [result for result in results if result.label.hands]
    assert len(deals) == 7
    assert sum(result.mixes_hands for result in deals) <= 1


def test_most_fans_of_thirteen_are_one_pile(results):
    piles = [
        len({seen.pile for seen in deal.reading.cards if seen.card in hand})
        for deal in results
        for hand in deal.label.hands
    ]
    assert len(piles) == 28
    assert piles.count(1) >= 26, piles


@pytest.mark.parametrize("condition", CONDITIONS)
def test_bad_conditions(shipped_reader, condition):
    tally = Tally.of(read_all(shipped_reader, hardships.fans(PHOTOS), CONDITIONS[condition]))
    assert tally.found >= (0.98 if condition in ("dim", "shaken") else 0.95) * tally.cards > 0
    assert tally.wrong_and_sure == 0


@pytest.mark.parametrize(("share", "from_left"), hardships.COVERS)
def test_a_covered_rank_is_never_surely_wrong(shipped_reader, share, from_left):
    tally = Tally.of(read_covered(shipped_reader, hardships.fans(PHOTOS), share, from_left))
    assert tally.found > 0
    assert tally.wrong_and_sure == 0


@pytest.mark.parametrize("turn", TURNS)
def test_turning_a_photo_seldom_changes_its_cards(shipped_reader, results, turn):
    assert hardships.changed_by(shipped_reader, results, turn) <= 0.02 * len(results)


@pytest.mark.parametrize("index_height", [16, 100, 500])
def test_a_deck_that_was_never_trained_on(shipped_reader, index_height):
    assert Tally.of(hardships.unseen_deck(shipped_reader, PHOTOS, index_height)).exact >= 50
