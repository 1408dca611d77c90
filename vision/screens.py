"""Indices that stand in a tight grid with no card round them, as the tiles on a screen do, whatever their size."""

import numpy as np

from ginsight.vision.crops import Floats

# In spans: how far off line, how far beside and how far below its neighbours a tile is.
OFF_LINE = 0.4
BESIDE, BELOW = (0.6, 3.2), (1.7, 4.6)
STRAIGHT = 0.1
"""The spread of the tiles' directions in radians. Fans laid one over another make a grid too, but a curved one."""
DRIFT = 0.1
"""How much farther off line a neighbour may be for each span that it is away."""
PARALLEL, UPSIDE_DOWN = 0.25, 0.6
"""How far one index's direction and size may differ from another's, or from its opposite, as a share of it."""
OPPOSITE_CORNER, WIDEST_CARD = (2, 16), 1.3
"""How far below an index its card's opposite corner can be, and how far across for each span of that."""
FEWEST_TILES = 6
"""Two rows of three. Fewer can be real cards that happen to lie so."""


def tiled(points: Floats, cards: Floats) -> Floats:
    """For each index (three complex points, and card probabilities), whether it is such a tile.

    Real cards can be laid in overlapping rows too, but then the top card shows its opposite corner.
    """
    rank, down, across = points[:, 0], points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]
    apart, area = rank - rank[:, None], (across.conj() * down).imag[:, None] + 1e-9
    x, y = (apart.conj() * down[:, None]).imag / area, (across.conj()[:, None] * apart).imag / area
    turn = down / down[:, None]
    parallel = abs(turn - 1) < PARALLEL
    beside = parallel & (abs(y) < OFF_LINE + DRIFT * abs(x)) & (BESIDE[0] < abs(x)) & (abs(x) < BESIDE[1])
    below = parallel & (abs(x) < OFF_LINE + DRIFT * abs(y)) & (BELOW[0] < abs(y)) & (abs(y) < BELOW[1])
    # Beside then below reaches the same index as below then beside: four tiles round a cell.
    in_cell = (((beside * 1.0) @ below > 0) & ((below * 1.0) @ beside > 0)).any(axis=1)
    diagonal = (OPPOSITE_CORNER[0] < y) & (y < OPPOSITE_CORNER[1]) & (abs(x) < WIDEST_CARD * y)
    opposed = ((cards @ cards.T > 0.5) & (abs(turn + 1) < UPSIDE_DOWN) & diagonal).any(axis=1)
    linked = beside | below
    linked |= linked.T
    result = np.zeros(len(points), bool)
    while in_cell.any():
        grid = np.arange(len(points)) == in_cell.argmax()
        while not np.array_equal(grown := grid | linked[grid].any(axis=0), grid):
            grid = grown
        straight = np.std(np.angle(down[grid] / down[grid].mean())) < STRAIGHT
        result |= grid & (in_cell[grid].sum() >= FEWEST_TILES and straight and not opposed[grid].any())
        in_cell &= ~grid
    return result
