"""Backs, unread cards, and what whole cards tell about indices: the shipped weights on drawn photos."""

from dataclasses import replace
from importlib.resources import files

import cv2
import numpy as np
import pytest
from drawn import drawn, names, picture, row

from ginsight.datasets.arrays import project
from ginsight.datasets.scenes.drawing import Placed
from ginsight.vision import Photo, Reader, whole_cards
from ginsight.vision.assembly import assemble
from ginsight.vision.edges import edges
from ginsight.vision.flattening import flattened
from ginsight.vision.segmenter import WholeCard
from ginsight.vision.unnamed import unnamed

MELDS = row("5H 6H 7H") + row("9C TD QS", x=2.1)
SIX = ["5H", "6H", "7H", "9C", "QS", "TD"]
STOCK = [Placed(None, 0.4 + 0.02 * level, -2, 0.1 + 0.02 * level) for level in range(4)]
SKIN = (205, 155, 130)


def holds(box, matrix, placed):
    """Whether the box is round that card and little else."""
    outline = project(matrix, placed.outline(1.45))
    true = np.concatenate([outline.min(axis=0), outline.max(axis=0)])
    return np.abs(np.subtract(box, true)).max() < 0.2 * (true[2] - true[0])


def cover(scene, index, colour):
    rank, suit, _ = index["points"]
    ends = np.array([rank, suit]).astype(int).tolist()
    cv2.line(scene.pixels, *ends, colour, int(1.3 * np.hypot(*(suit - rank))))


@pytest.mark.parametrize(("tilt", "turn"), [(0, 0), (0.8, 0.5)])
def test_the_stock_is_one_back(read, tilt, turn):
    scene, matrix = drawn(MELDS + STOCK, size=(1200, 900), tilt=tilt, turn=turn)
    reading = read(scene.pixels)
    (back,) = reading.backs
    assert holds(back, matrix, STOCK[-1])
    assert (names(reading), reading.unread) == (SIX, ())


def test_a_stock_that_the_frame_cuts_in_half_is_found(read):
    scene, matrix = drawn(MELDS + STOCK, size=(1200, 900))
    _, edge = project(matrix, np.array([0.4, -2.0])).astype(int)
    ((_, top, _, _),) = read(scene.pixels[edge:]).backs
    assert top == 0


def test_far_from_every_card_a_back_counts_only_if_it_is_whole(read):
    scene, matrix = drawn([*MELDS, Placed(None, 1.0, -4.5, 0.1)], size=(1200, 1200))
    _, edge = project(matrix, np.array([1.0, -4.5])).astype(int)
    assert (len(read(scene.pixels).backs), read(scene.pixels[edge:]).backs) == (1, ())


def test_the_stock_is_found_at_the_far_end_of_a_long_table(read):
    stock = Placed(None, 16, 0, 0.1)
    scene, matrix = drawn([*MELDS, *row("4D", x=14), stock], size=(2400, 600), fill=0.92)
    (back,) = read(scene.pixels).backs
    assert holds(back, matrix, stock)


def test_a_back_is_found_with_no_card_to_tell_its_size(read):
    scene, matrix = drawn(STOCK, fill=0.4)
    (back,) = read(scene.pixels).backs
    assert holds(back, matrix, STOCK[-1])


def test_a_knock_card_is_a_back_though_the_discard_peeps_out(read):
    pile = [*row("4D", x=2.6, y=-2), Placed(None, 2.83, -2, 0.05)]
    reading = read(picture(MELDS + STOCK + pile, size=(1200, 900)))
    assert (names(reading), len(reading.backs)) == (["4D", *SIX], 2)


def test_only_a_sure_back_is_believed_where_a_named_card_shows_both_corners(shipped_reader):
    face_up, face_down = (
        Photo.from_pixels(picture([*MELDS, last], size=(1200, 900)))
        for last in (*row("4D", x=1.2, y=-2), Placed(None, 1.2, -2))
    )
    named = shipped_reader.read(face_up).cards
    table = flattened(face_down, shipped_reader._indices.read(face_down))
    survey = whole_cards.from_above(shipped_reader._segmenter, face_down, table)

    def backs_at(probability):
        cards = [replace(card, back=probability) for card in survey.segments.cards if card.back > 0.5]
        return unnamed(replace(survey, segments=replace(survey.segments, cards=cards)), face_down, named)[0]

    assert (len(backs_at(0.99)), backs_at(0.95)) == (1, ())


def test_faces_are_neither_backs_nor_unread(read):
    reading = read(picture(row("JH QH KH JS QS KS", step=0.24) + row("KD", x=2.8)))
    assert (len(reading.cards), reading.backs, reading.unread) == (7, (), ())


@pytest.mark.parametrize("colour", [SKIN, (240, 240, 238)], ids=["thumbs", "washed out"])
def test_a_card_with_no_index_to_read_is_unread(read, colour):
    (lone,) = row("8D", x=1.2, y=1.9)
    scene, matrix = drawn([*MELDS, lone], size=(1200, 900), four_indices=False)
    for index in scene.indices[-2:]:
        cover(scene, index, colour)
    reading = read(scene.pixels)
    (unread,) = reading.unread
    assert holds(unread, matrix, lone)
    assert names(reading) == SIX


@pytest.fixture(scope="module")
def surveyed(shipped_reader):
    """The indices of a lone card beside two melds, and a way to read the photo from others."""
    photo = Photo.from_pixels(picture(MELDS + row("8D", x=1.2, y=1.9), size=(1200, 900), four_indices=False))
    indices = shipped_reader._indices.read(photo)
    survey = whole_cards.from_above(shipped_reader._segmenter, photo, flattened(photo, indices))
    eights = [index for index in indices if index.glyphs.argmax() == 7 and index.real > 0.9]
    others = [index for index in indices if all(index is not eight for eight in eights)]

    def with_and_without_whole_cards(*added):
        every = [*others, *added]
        return [names(assemble(photo, each)) for each in (whole_cards.placed(every, survey), every)]

    return eights, with_and_without_whole_cards


def test_a_doubtful_index_on_the_bare_table_is_thrown_out(surveyed):
    (eight, _), read_with = surveyed
    chip = replace(eight, points=eight.points + np.array([-330, 0]), real=0.8)
    assert read_with(chip) == [SIX, sorted([*SIX, "8D"])]


def test_a_misread_corner_of_a_clear_card_is_no_second_card(surveyed):
    (upper, lower), read_with = surveyed
    queen = replace(lower, glyphs=np.eye(len(lower.glyphs))[11], covered=0.9)
    assert read_with(upper, queen) == [sorted([*SIX, "8D"]), sorted([*SIX, "QD", "8D"])]


def test_a_doubtful_far_corner_that_may_be_a_sure_card_s_own_is_no_second_card(surveyed):
    (upper, lower), read_with = surveyed
    three_or_eight = replace(lower, glyphs=np.eye(len(lower.glyphs))[2], covered=0.9)
    assert read_with(upper, three_or_eight) == [sorted([*SIX, "8D"])] * 2


def test_a_doubtful_index_right_beside_a_card_s_own_is_another_card(surveyed):
    (upper, lower), read_with = surveyed
    beside = upper.points - 0.6 * (upper.points[2] - upper.points[0])
    three = replace(upper, points=beside, glyphs=np.eye(len(upper.glyphs))[2], covered=0.9)
    assert read_with(upper, lower, three) == [sorted([*SIX, "3D", "8D"])] * 2


def test_corners_of_one_card_that_do_not_line_up_are_one_entry(surveyed):
    (upper, lower), read_with = surveyed
    bent = (lower.points - lower.points[0]) @ np.array([[0.85, 0.53], [-0.53, 0.85]]) + lower.points[0]
    assert read_with(upper, replace(lower, points=bent)) == [sorted([*SIX, "8D"]), sorted([*SIX, "8D", "8D"])]


def test_a_folder_of_weights_from_before_the_segmenter_still_reads(tmp_path):
    for name in ("detector.onnx", "classifier.onnx"):
        (tmp_path / name).write_bytes(files("ginsight.models").joinpath(name).read_bytes())
    reading = Reader(tmp_path).read(Photo.from_pixels(picture(MELDS + STOCK)))
    assert (names(reading), len(reading.backs)) == (SIX, 1)


def test_a_face_needs_a_card_s_edges_and_print_on_a_cloth_has_none():
    cloth = np.full((200, 200, 3), 228, np.uint8)
    for x, y in np.random.default_rng(0).integers(0, 200, (60, 2)).tolist():
        cv2.circle(cloth, (x, y), 5, (190, 30, 40), -1)
    outline = WholeCard(103 + 98j, 20 + 2j, -3 + 29j, face=1, back=0, uncovered=1, agreement=1, in_view=1)
    assert edges(cloth, outline) == 0
    assert edges(cv2.rectangle(cloth, (80, 71), (120, 129), (235, 235, 235), -1), outline) == 4
