"""What the tracker passes on beside the cards, and when it says that they are too small."""

from dataclasses import replace

import numpy as np
import pytest
from filming import STEP, TABLE, ToldReader, names, printed_cloth, shifted, shot
from readings import reading, seen, turned

from ginsight.vision.reading import Doubt, Hint
from ginsight.vision.tracking.motion import CameraMotion
from ginsight.vision.tracking.tracker import Tracker

STOCK = (950, 680, 1050, 825)
BLURS = [replace(card, doubt=Doubt.UNCLEAR) for card in TABLE]
TOO_FAR = (Hint("too_far", ""),)


class Camera:
    def __init__(self):
        self.reader, self.now = ToldReader(), 0.0
        self.tracker = Tracker(self.reader)

    def show(self, cards, seconds=STEP, **more):
        photo, self.reader.next = shot(cards, **more)
        for _ in range(round(seconds / STEP)):
            self.tracker.see(photo, self.now)
            self.now += STEP
        return self

    @property
    def reading(self):
        return self.tracker.still(self.tracker.tracks).reading


def box_round(card):
    return tuple(round(edge) for edge in (*card.outline[0], *card.outline[2]))


def test_the_stock_is_passed_on_while_an_arm_hides_it_and_follows_the_camera():
    camera = Camera().show(TABLE[:19], 1, backs=(STOCK,)).show(shifted(TABLE, 20 + 10j), 5)
    assert camera.reading.backs == ((970, 690, 1070, 835),)


@pytest.mark.parametrize("kind", ["backs", "unread"])
def test_a_card_that_moves_in_someones_hand_is_not_on_the_table(kind):
    camera = Camera()
    for frame, hidden in enumerate(["2C", "8D"] * 3):
        camera.show(TABLE, glare=hidden, **{kind: ((60 * frame, 680, 100 + 60 * frame, 825),)})
    assert getattr(camera.reading, kind) == ()


def test_an_unread_card_is_passed_on_until_it_is_read():
    box = box_round(TABLE[9])
    camera = Camera().show(TABLE, 1, glare="2C", unread=(box,))
    assert camera.reading.unread == (box,)
    assert camera.show(TABLE).reading.unread == ()


def test_a_known_card_under_glare_is_not_an_unread_one_as_well():
    camera = Camera().show(TABLE, 1).show(TABLE, 2, glare="2C", unread=(box_round(TABLE[9]),))
    assert (len(camera.reading.cards), camera.reading.unread) == (20, ())


def test_cards_are_too_small_once_they_have_looked_so_for_a_second():
    camera = Camera().show(BLURS, 0.5, hints=TOO_FAR)
    assert not camera.tracker.too_small
    assert camera.show(BLURS, 1, hints=TOO_FAR).tracker.too_small
    assert not camera.show(TABLE[:10]).tracker.too_small


def test_cards_that_only_a_thorough_search_finds_are_too_small():
    camera = Camera()
    camera.reader.on_a_closer_look = reading(BLURS)
    assert camera.show([], 2).tracker.too_small


def test_an_empty_table_is_searched_once_and_is_not_too_small():
    empty, laid = Camera().show([], 60), Camera().show(TABLE, 60)
    assert not empty.tracker.too_small and empty.reader.reads == laid.reader.reads + 1


def test_a_card_does_not_inherit_the_outline_of_another_whose_index_lay_there():
    before = seen("KS", 0, 0)
    after = replace(seen("7D", -0.8, 0, whole=False), corners=before.corners)
    camera = Camera().show([*TABLE, before], 1).show([*TABLE, after], 1)
    (found,) = [each for each in camera.reading.cards if each.card == after.card]
    assert np.allclose(found.outline, after.outline)


def remembered(camera):
    return camera.tracker.cards(in_view=False)


@pytest.mark.parametrize("count", [2, 5, 20])
@pytest.mark.parametrize("step", [60, 400, 2500])
def test_a_pan_leaves_no_ghost(count, step):
    camera = Camera()
    for shift in range(0, 2501, step):
        camera.show(shifted(TABLE[:count], shift), cloth=printed_cloth(shift))
        assert remembered(camera) == ()


def test_a_hidden_card_follows_a_camera_that_turns_and_zooms():
    moved = list(map(CameraMotion(0.9 + 0.3j, 300 - 200j).carry, TABLE))
    camera = Camera().show(TABLE, 1).show(moved, arm="2C")
    (hidden,) = remembered(camera)
    assert np.allclose(hidden.outline, moved[9].outline, atol=2) and camera.tracker.last_laid_at == 0


def test_a_nudge_moves_no_card_even_if_there_are_only_two():
    camera = Camera().show(TABLE[:2], 1, cloth=printed_cloth())
    assert camera.show(shifted(TABLE[:2], 120), cloth=printed_cloth(120)).tracker.last_laid_at == 0


def test_a_whole_hand_that_is_slid_is_not_a_camera_that_moves():
    camera = Camera().show(TABLE[:12], 1, cloth=printed_cloth())
    camera.show([*shifted(TABLE[:10], 120), *TABLE[10:12]], cloth=printed_cloth())
    assert names(track for track in camera.tracker.tracks if track.since == 0) == names(TABLE[10:12])


def test_a_doubtful_card_that_moves_about_is_tracked_once():
    camera = Camera()
    for x in range(3):
        camera.show([*TABLE, seen("4D?4S", 2 * x, 0)], glare="2C").show([*TABLE, seen("4D?4S", 2 * x, 0)])
    assert [str(track.card) for track in camera.tracker.tracks].count("4D") == 1


@pytest.mark.parametrize(
    ("shift", "turn", "covered", "same"),
    [(0, 0, False, True), (90 + 40j, 0, True, True), (0, 2, False, False), (0, 2, True, False)],
)
def test_the_table_shows_whether_the_camera_was_turned_while_no_card_lay_there(shift, turn, covered, same):
    camera = Camera().show(TABLE, 1, cloth=printed_cloth())
    before, cloth = camera.tracker.viewpoint(), np.rot90(printed_cloth(shift), turn)
    camera.show([], 2, cloth=printed_cloth()).tracker.forget(camera.now)
    camera.show([], 1, cloth=cloth, cover=(0, covered)).show(turned(TABLE, 0.1), 1, cloth=cloth)
    assert camera.tracker.viewpoint().is_same_as(before) == same
