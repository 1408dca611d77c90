"""What is known about each index in a labelled picture."""

import numpy as np

from ginsight.datasets.arrays import Floats, project

LETTERINGS = {
    "english": ("A", "J", "Q", "K"),
    "german": ("A", "B", "D", "K"),
    "french": ("1", "V", "D", "R"),
    "dutch": ("A", "B", "V", "H"),
    "nordic": ("E", "Kn", "D", "K"),
}
"""What each country prints for ace, jack, queen and king."""

GLYPHS = (*"A23456789", "10", *"JQKBV", "Kn", *"DRH1E", "joker")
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
