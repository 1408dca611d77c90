import cv2
import numpy as np
import pytest
from drawn_tables import photographed, rows

from ginsight.datasets.scenes.camera import noisy, recompressed
from ginsight.vision import Photo
from ginsight.vision.tracking.thumbnail import Thumbnail


def table(hand="4S 5S 6S / 9C 9D 9H / JD QD KD / 3C"):
    return photographed([*rows(hand), *rows("2C 2D 2H / TC TH TS / 7S 8S KH 5D", y=-3.0)])[0].pixels(1920)


@pytest.fixture(scope="module")
def frame():
    return table()


def same(first, second):
    return Thumbnail(Photo.from_pixels(second)).shows_the_same_as(Thumbnail(Photo.from_pixels(first)))


def test_noise_and_compression_are_no_change(frame):
    rng = np.random.default_rng(0)
    assert same(*(recompressed(noisy(frame, 8, rng), 60) for _ in range(2)))


def test_a_tremor_of_a_pixel_is_no_change(frame):
    shift = np.array([[1, 0, 0.8], [0, 1, -0.6]])
    assert same(frame, cv2.warpAffine(frame, shift, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))


def test_drifting_exposure_is_no_change_but_a_lamp_is(frame):
    assert same(frame, cv2.convertScaleAbs(frame, alpha=0.93))
    assert not same(cv2.convertScaleAbs(frame, alpha=0.4), frame)


def test_one_card_changed_in_the_middle_of_a_meld_is_a_change(frame):
    assert not same(frame, table("4S 5S 6S / 9C 8D 9H / JD QD KD / 3C"))


def test_a_frame_of_another_shape_is_a_change(frame):
    assert not same(frame, np.ascontiguousarray(frame.transpose(1, 0, 2)))
