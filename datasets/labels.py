"""What is known about each index and each card in a labelled picture."""

from enum import IntEnum

import numpy as np

from ginsight.datasets.arrays import Floats, project

LETTERINGS = {
    "english": ("A", "J", "Q", "K"),
    "german": ("A", "B", "D", "K"),
    "french": ("1", "V", "D", "R"),
    "dutch": ("A", "B", "V", "H"),
    "nordic": ("E", "Kn", "D", "K"),
    "russian": ("T", "B", "Д", "K"),
}
"""What each country prints for ace, jack, queen and king. Russian Т, В and К count as their Latin likenesses."""

GLYPHS = (*"A23456789", "10", *"JQKBV", "Kn", *"DRH1E", "joker", *"TД")
SUITS = "CDHS"
INKS = ("black", "red", "other")

INDEX = np.dtype(
    [
        # The centres of rank and suit, and the point as far from the rank along the card's top edge.
        ("points", np.float32, (3, 2)),
        ("glyph", np.int8),
        ("suit", np.int8),  # -1 here and below: unknown, or a joker has none
        ("ink", np.int8),
        ("right", np.int8),  # 1 in the upper right corner of a four-index card, 0 in the upper left
        ("shown", np.float32, (2,)),  # the share of the rank and of the suit that is not covered
        ("square", np.bool_),  # whether the third point was known, rather than assumed
    ]
)


class Side(IntEnum):
    """Which side of a card is up."""

    FACE = 1
    BACK = 2
    UNLABELLED_FACE = 3  # a face whose indices are not among the labels


CARD = np.dtype(
    [
        ("outline", np.float32, (4, 2)),  # clockwise from the upper left corner, so a short side comes first
        ("side", np.int8),
        ("shown", np.float32),  # of the part that is in the picture, the share that is not covered
    ]
)
NO_BACK = 255
"""The owner of a pixel of a real photo that may show a face or the table, but shows no back."""


def glyph_of(rank: int, letters: tuple[str, ...] = LETTERINGS["english"]) -> str:
    return {0: "joker", 1: letters[0], 11: letters[1], 12: letters[2], 13: letters[3]}.get(rank, str(rank))


def moved(indices: Floats, matrix: Floats) -> Floats:
    """The same labels after the picture went through a homography."""
    result = indices.copy()
    result["points"] = project(matrix, indices["points"])
    return result


def spans(indices: Floats) -> Floats:
    """The distance from rank to suit: the measure of an index's size everywhere."""
    result: Floats = np.linalg.norm(indices["points"][:, 1] - indices["points"][:, 0], axis=1)
    return result
