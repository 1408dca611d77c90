import cv2
import numpy as np
import pytest
from drawn import drawn, row

from ginsight.datasets import labels
from ginsight.datasets.decks import backs
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.scenes.for_cards import card_scene
from ginsight.datasets.scenes.for_indices import index_scene
from ginsight.vision import crops


def test_scenes_and_classifier_number_the_glyphs_alike():
    assert labels.GLYPHS == crops.GLYPHS


@pytest.mark.parametrize("draw", [index_scene, card_scene])
def test_a_scene_depends_on_its_seed_alone(draw):
    first, again, other = (draw(plain_art(), [], np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert np.array_equal(first.indices, again.indices)
    assert not np.array_equal(first.pixels, other.pixels)


def test_a_wide_scene_labels_each_card_where_it_shows():
    scene = card_scene(plain_art(), [], np.random.default_rng(3))
    assert {labels.Side.FACE, labels.Side.BACK} <= set(scene.cards["side"].tolist())
    for number, card in enumerate(scene.cards, 1):
        spots = np.argwhere(scene.owners == number)[::7, ::-1].astype(float).tolist()
        assert all(cv2.pointPolygonTest(card["outline"], spot, True) > -1.5 for spot in spots)
    assert 0.9 < np.percentile(scene.cards["shown"], 90) < 1.1
    assert scene.cards["shown"].min() < 0.3


def test_the_backs_that_test_the_reader_are_of_kinds_that_it_never_trains_on():
    assert backs.UNSEEN_KINDS
    assert not set(backs.UNSEEN_KINDS) & set(backs.TRAINED_KINDS)


def test_labels_lie_on_the_ink_and_know_what_is_covered():
    scene, _ = drawn(row("4D 9C"), tilt=0.6, turn=1.0, four_indices=False)
    assert scene.indices["shown"].tolist() == [[1, 1], [0, 0], [1, 1], [1, 1]]
    assert [labels.GLYPHS[glyph] for glyph in scene.indices["glyph"]] == ["4", "4", "9", "9"]
    diamond, _, *clubs = (scene.pixels[y, x] for x, y in scene.indices["points"][:, 1].round().astype(int))
    assert diamond[0] > 120 > diamond[1]
    assert np.max(clubs) < 90
