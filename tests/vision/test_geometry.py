"""Our own geometry, against OpenCV's."""

import cv2
import numpy as np
import pytest

from ginsight.vision.geometry import common_area, depth_within, homography, mapped


def rectangles(count):
    rng = np.random.default_rng(1)
    return [(tuple(rng.uniform(-1, 1, 2)), (1.45, 1.0), rng.uniform(0, 360)) for _ in range(count)]


def test_the_common_area_of_two_cards():
    shapes = rectangles(20)
    for first in shapes:
        for second in shapes[:5]:
            common = cv2.rotatedRectangleIntersection(first, second)[1]
            expected = 0 if common is None else cv2.contourArea(cv2.convexHull(common))
            outlines = ((cv2.boxPoints(shape) @ (1, 1j)).tolist() for shape in (first, second))
            assert common_area(*outlines) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("way_round", [1, -1])
def test_the_depth_of_a_point_within_a_card(way_round):
    outlines = [cv2.boxPoints(shape)[::way_round].copy() for shape in rectangles(40)]
    expected = np.array([cv2.pointPolygonTest(outline, (0.1, 0.2), True) for outline in outlines])
    found = np.array([depth_within(outline.tolist(), (0.1, 0.2)) for outline in outlines])
    assert 0 < (expected > 0).sum() < len(outlines)
    assert found.clip(0) == pytest.approx(expected.clip(0), abs=1e-5)


@pytest.mark.parametrize(("count", "noise", "tolerance"), [(4, 0, 1e-4), (40, 0.05, 0.02)])
def test_a_homography_is_fitted_to_points(count, noise, tolerance):
    rng = np.random.default_rng(2)
    sources = rng.uniform(0, 2000, (count, 2))
    steep = np.array([[0.01, 0.002, -3], [-0.001, 0.015, 2], [1e-5, 3e-4, 1]])
    targets = mapped(steep, sources) + rng.normal(0, noise, (count, 2))
    expected = cv2.perspectiveTransform(sources[None], cv2.findHomography(sources, targets)[0])[0]
    assert mapped(homography(sources, targets), sources) == pytest.approx(expected, abs=tolerance)


def test_points_in_one_spot_give_a_finite_map():
    assert np.isfinite(homography(np.ones((6, 2)), np.zeros((6, 2)))).all()
