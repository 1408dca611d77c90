import math

import pytest

from ginsight.vision.piles import group_piles
from ginsight.vision.reading import Place

UPRIGHT = math.pi / 2


def row(count, x, y=0.0):
    return [Place(x + 0.3 * number, y, UPRIGHT) for number in range(count)]


def fan(x, y):
    turns = [0.13 * (number - 6) for number in range(13)]
    return [Place(x + math.sin(turn), y - math.cos(turn), UPRIGHT + turn) for turn in turns]


@pytest.mark.parametrize(
    ("places", "piles"),
    [
        ([], []),
        (row(3, 0) + row(3, 1.65), [0, 0, 0, 1, 1, 1]),
        ([Place(0, 0.5 * number, UPRIGHT) for number in range(4)], [0] * 4),
        (fan(0, 0), [0] * 13),
        (fan(0, 0) + fan(0, 1.6), [0] * 13 + [1] * 13),
        ([*row(3, 0), Place(1.5, 0.3, 0)], [0] * 4),
        ([Place(0, 0, angle) for angle in (0, 0.8, 1.6)], [0] * 3),
    ],
    ids=["none", "melds a finger apart", "column", "fan", "fans that touch", "crosswise layoff", "discards"],
)
def test_piles(places, piles):
    assert group_piles(places) == piles
