"""Corrections of real photographs that once paid the wrong player."""

import pytest
from laptops import ANN, BO, card_id, shown
from paths import PHOTOS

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
    draft = laptop.do.reviews.add_other_hand(opened("pair-00-knocker").id, *read("pair-00-defender"))
    (hand,) = laptop.save_draft(laptop.correct(draft, knocked_by=ANN)).hands
    assert (hand.points, laptop.do.hands.details(laptop.game, hand.id).corrections) == (10, [])
