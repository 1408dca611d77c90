"""What is listed as a card, and what is left as a glimpse."""

import numpy as np
import pytest

from ginsight.vision import crops
from ginsight.vision.classifier import Index
from ginsight.vision.crops import NOT_AN_INDEX
from ginsight.vision.evidence import Evidence, by_elimination, weigh
from ginsight.vision.lettering import CARDS, card_probabilities
from ginsight.vision.reading import Doubt


def corner(found, real):
    """A red ace of diamonds, with the detector's score and the classifier's belief that it is an index."""
    return Index(
        points=np.array([[0, 0], [0, 20], [20, 0]]),
        found=found,
        real=real,
        glyphs=np.eye(NOT_AN_INDEX)[0],
        suits=np.eye(5)[1],
        inks=np.eye(3)[1],
        covered=0,
        right_corner=0,
        crop=np.zeros((1, 1, 3), np.uint8),
    )


@pytest.mark.parametrize(
    ("corners", "listed"),
    [
        ([(0.8, 0.45)], False),
        ([(0.8, 0.55)], True),
        ([(0.3, 0.77)], False),
        ([(0.3, 0.84)], True),
        ([(0.3, 0.58), (0.3, 0.58)], True),
    ],
)
def test_a_lone_corner_that_was_hardly_seen_has_to_be_clearer(corners, listed):
    indices = [corner(found, real) for found, real in corners]
    evidence = weigh(indices, card_probabilities(indices), size=1, tile=False, french=False)
    assert (str(evidence.card), evidence.listed) == ("AD", listed)


def test_a_classifier_from_before_the_russian_letters_keeps_its_meaning():
    older = np.arange(40.0)[None]
    answers = crops.with_every_glyph(older)[0]
    assert answers[crops.GLYPHS.index("joker")] == 21
    assert (answers[NOT_AN_INDEX], answers[crops.SUIT][0], answers[crops.POINTS][-1]) == (22, 23, 39)
    assert answers[[crops.GLYPHS.index(letter) for letter in "TД"]].max() < -20


def half_seen(doubt, **shares):
    probabilities = np.array([shares.get(str(card)[::-1], 0.0) for card in CARDS])
    return Evidence(probabilities, 1.0, doubt)


def test_a_covered_card_is_likelier_for_what_is_seen_elsewhere_but_neither_sure_nor_renamed():
    five, six = half_seen(None, H5=1), half_seen(Doubt.COVERED, H6=0.7, H5=0.3)
    _, narrowed = by_elimination([five, six])
    assert (str(narrowed.card), narrowed.confidence > 0.95, narrowed.doubt) == ("6H", True, Doubt.COVERED)
    twin = half_seen(Doubt.COVERED, H5=0.7, H6=0.3)
    assert by_elimination([five, twin])[1] is twin
