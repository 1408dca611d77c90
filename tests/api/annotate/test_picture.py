import io
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from drawn_tables import fan, photographed, rows
from PIL import Image

from ginsight.api.annotate import annotate, annotated, one_picture, paint
from ginsight.api.annotate.framing import WIDTH, frame
from ginsight.api.annotate.overlay import marked
from ginsight.api.annotate.panel import panel
from ginsight.api.annotate.placing import Lying, Room, lined_up
from ginsight.api.annotate.tags import card_tags
from ginsight.api.marks import meld_marks
from ginsight.api.referee import Case, PhotoSide, judge
from ginsight.scoring import Card, Rules, Side
from ginsight.vision import Photo, Reading
from ginsight.vision.reading import Doubt

KNOCKER = "5H 6H 7H / 9C 9D 9S / QC QD QS / 2C"
DEFENDER = "KC KD KH / JC JD JH / 4H 3H AS TD"


def judged(*readings, **rules):
    return judge(Case(readings, Rules(**rules), None, PhotoSide.NEAR if len(readings) == 1 else None))


def showing(pixels, colour):
    return (pixels == colour).all(axis=2)


@pytest.fixture(scope="module", params=[(rows, 0.0), (fan, 0.4)], ids=["rows", "turned fans"])
def table(request):
    lay, turn = request.param
    return photographed(lay(KNOCKER, 2) + lay(DEFENDER, -2), turn=turn)


def test_each_card_is_tagged_with_its_part(table):
    verdict = judged(table[1])
    tags = card_tags(verdict)
    assert (
        " ".join(tags[card.id].text for card in verdict.cards) == "A A A B B B C C C 2 E E E D D D +A +A 1 10"
    )


def test_two_jokers_get_a_tag_each():
    hands = rows("5H JK 7H / 9C 9D JK / QC QD QS / 2C", 2) + rows(DEFENDER, -2)
    verdict = judged(photographed(hands)[1], jokers=2)
    assert sorted(card_tags(verdict)[card.id].text for card in verdict.cards if card.card.is_joker) == [
        "A",
        "B",
    ]


def test_every_meld_shows_and_no_index_is_covered(table):
    photo, reading = table
    verdict = judged(reading)
    plain, picture = frame(photo, reading, whole=False), marked(photo, 0, verdict)
    for mark in (*meld_marks(verdict.breakdown, Side.KNOCKER), *meld_marks(verdict.breakdown, Side.DEFENDER)):
        assert showing(picture, paint.colour_of(mark.colour)).sum() > 1000
    for seen in reading.cards:
        for left, top, right, bottom in np.rint(plain.place(seen.corners)).astype(int):
            assert plain.pixels[top:bottom, left:right].std() > 20, "the box should hold an index"
            assert (picture[top:bottom, left:right] == plain.pixels[top:bottom, left:right]).all()


def test_tags_stand_clear_of_indices_and_of_each_other(table):
    view = frame(*table, whole=False)
    cards = [Lying(0, view.place(seen.corners), view.place(seen.outline)) for seen in table[1].cards[:10]]
    indices = np.vstack([card.indices for card in cards])
    spots = Room(WIDTH, len(view.pixels), cards, indices).for_pile(cards, lined_up(cards), [(60, 60)] * 10)
    places = [place for place, _ in spots]
    assert all(np.abs(one - other).max() >= 60 for one, other in combinations(places, 2))
    for box in indices:
        assert all(np.abs(place - np.clip(place, box[:2], box[2:])).max() >= 30 for place in places)


def test_amber_means_doubt(table):
    photo, reading = table
    unsure = replace(reading.cards[16], doubt=Doubt.UNCLEAR, alternatives=(Card.parse("4D"),))
    doubtful = replace(reading, cards=(*reading.cards[:16], unsure, *reading.cards[17:]))
    assert not showing(marked(photo, 0, judged(reading)), paint.AMBER).any()
    assert showing(marked(photo, 0, judged(doubtful)), paint.AMBER).sum() > 1000


def test_without_a_score_cards_are_named(table):
    verdict = judged(replace(table[1], cards=table[1].cards[1:]))
    assert verdict.breakdown is None
    assert [tag.text for tag in card_tags(verdict).values()][:2] == ["6♥", "7♥"]


def test_a_meld_in_the_other_photo_is_named_above_the_layoffs():
    (first, knocker), (second, defender) = photographed(rows(KNOCKER)), photographed(rows(DEFENDER))
    verdict = judged(knocker, defender)
    run = paint.colour_of(meld_marks(verdict.breakdown, Side.KNOCKER)[0].colour)
    assert showing(marked(second, 1, verdict)[:80], run).sum() > 5000
    heights = [Image.open(io.BytesIO(jpeg)).height for jpeg in annotate([first, second], verdict)]
    assert max(heights) < Image.open(io.BytesIO(one_picture([first, second], verdict))).height < sum(heights)


def test_a_smaller_copy_of_the_photo_gets_its_marks_in_the_same_places(table):
    photo, reading = table
    full, small = (
        frame(each, reading, whole=False) for each in (photo, Photo.from_pixels(photo.pixels(900)))
    )
    assert np.abs(full.place(reading.cards[0].corners) - small.place(reading.cards[0].corners)).max() < 4


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (3000, 40), (40, 3000)])
def test_an_empty_photo_of_any_shape_is_drawn(size):
    photo = Photo.from_pixels(np.full((size[1], size[0], 3), 90, np.uint8))
    (jpeg,) = annotate([photo], judged(Reading(*size, ())))
    assert Image.open(io.BytesIO(jpeg)).width == WIDTH


def test_each_suit_has_a_sign_of_its_own():
    signs = []
    for text in "♣♦♥♠?":
        canvas = np.zeros((60, 60, 3), np.uint8)
        paint.write(canvas, text, (5, 30), 50, paint.PAPER)
        signs.append(canvas[..., 0] > 127)
    assert all((one ^ other).sum() > 80 for one, other in combinations(signs, 2))


def test_the_panel_is_a_part_that_the_page_can_leave_off(table):
    verdict = judged(table[1])
    full, bare = (Image.open(io.BytesIO(annotated(table[0], 0, verdict, wanted))) for wanted in (True, False))
    assert full.height - bare.height == len(panel(verdict, list(Side), ()))


def test_a_photo_tiled_with_cards_is_drawn(table):
    photo, reading = table
    tiles = [replace(seen, pile=at) for at, seen in enumerate(reading.cards * 20)]
    assert marked(photo, 0, judged(replace(reading, cards=tuple(tiles)))).shape[1] == WIDTH
