"""What the tracker passes on beside the cards, and when it says that they are too small."""

from dataclasses import replace

import pytest
from filming import STEP, TABLE, ToldReader, shifted, shot
from readings import reading, seen

from ginsight.vision.reading import Doubt, Hint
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
    assert box_round(found) == box_round(after)
