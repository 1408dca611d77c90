"""Batches for the segmenter: tiles of wide scenes, and for each cell what lies there."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, log_uniform, pick
from ginsight.datasets.labels import NO_BACK, Side
from ginsight.datasets.scenes import for_cards
from ginsight.datasets.scenes.drawing import Scene
from ginsight.models.training import corpus
from ginsight.models.training.sampling import recoloured, shuffled_batches
from ginsight.vision import segmenter
from ginsight.vision.plane import AS_COMPLEX, as_pairs

TILE = 160
BATCH = 16
TILES_PER_SCENE = 4
WIDTHS = (28, 54)
"""The sizes of card to find, in pixels."""
FRAMED_SHARE = 0.3
"""So many tiles are black beyond a line, as a redrawn photo is beyond its frame."""
UNKNOWN, NOT_A_BACK = -1, 3
# Shares of a card that show. Over the first it is uncovered and under the second it is not. Only from the third on
# is its outline taught, since a strip in a fan does not tell where the card ends.
UNCOVERED, COVERED, OUTLINED = 0.68, 0.55, 0.45
AT_INDEX, NEAR_INDEX = 6, 9
"""Pixels from an index's centre. No point is as far as the first from every cell, and between the two is not taught."""

_CELLS = segmenter.cell_centres(*[TILE // segmenter.STRIDE] * 2)
Tile = tuple[Pixels, Floats]


def _targets(scene: Scene, matrix: Floats) -> Floats:
    """Planes for the kind, being uncovered, being at an index, the outline's weight, and the outline's six numbers."""
    assert scene.owners is not None and scene.cards is not None

    def in_tile(points: Floats) -> Floats:
        result: Floats = (points @ matrix[:, :2].T + matrix[:, 2]) @ AS_COMPLEX
        return result

    to_cells = (matrix - [0, 0, _CELLS[0, 0].real]) / segmenter.STRIDE
    owners = cv2.warpAffine(scene.owners, to_cells, _CELLS.shape, flags=cv2.INTER_NEAREST)
    on_card = (owners > 0) & (owners != NO_BACK)
    numbers = np.where(on_card, owners - 1, 0)
    sides, shown = (scene.cards[name][numbers] * on_card for name in ("side", "shown"))
    kinds = np.select([owners == NO_BACK, sides == Side.UNLABELLED_FACE], [NOT_A_BACK, Side.FACE], sides)
    uncovered = np.select([shown > UNCOVERED, on_card & (shown < COVERED)], [1, 0], UNKNOWN)

    centres = in_tile(scene.indices["points"][:, :2].mean(axis=1))
    distances, rank_shown = abs(_CELLS[..., None] - centres), scene.indices["shown"][:, 0]
    at_index = ((distances < AT_INDEX) & (rank_shown > 0.5)).any(axis=2)
    unsure = ((distances < NEAR_INDEX) & (rank_shown > 0.1)).any(axis=2)
    unsure |= (owners == NO_BACK) | (sides == Side.UNLABELLED_FACE)

    first, second, third, fourth = in_tile(scene.cards["outline"]).T
    outline = [
        (first + second + third + fourth)[numbers] / 4 - _CELLS,
        segmenter.doubled((second + third - first - fourth) / 4)[numbers],
        segmenter.doubled((third + fourth - first - second) / 4)[numbers],
    ]
    parts = [part / segmenter.CARD_WIDTH for each in outline for part in (each.real, each.imag)]
    indices = np.select([at_index, unsure], [1, UNKNOWN], 0)
    return np.stack([kinds, uncovered, indices, shown > OUTLINED, *parts]).astype(np.float32)


def _frame(tile: Pixels, targets: Floats, rng: Rng) -> None:
    outward = np.exp(1j * rng.uniform(0, 2 * np.pi))
    edge = complex(TILE, TILE) / 2 + outward * rng.uniform(0.1, 0.4) * TILE
    beyond = edge + outward * TILE * np.array([-1j, 1j, 1 + 1j, 1 - 1j])
    cv2.fillPoly(tile, [as_pairs(beyond).astype(np.int32)], (0, 0, 0))
    targets[:4, ((_CELLS - edge) / outward).real > 0] = np.array([[0], [UNKNOWN], [0], [0]])


def _tiles(scene: Scene, rng: Rng) -> Iterator[Tile]:
    for _ in range(TILES_PER_SCENE):
        zoom = np.sqrt(log_uniform(rng, *WIDTHS) * log_uniform(rng, *WIDTHS)) / for_cards.CARD_WIDTH
        centre, angle = rng.uniform(0.16, 0.84, 2) * scene.pixels.shape[1::-1], rng.uniform(0, 2 * np.pi)
        linear = zoom * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        linear[:, 0] *= pick(rng, (1, 1, -1))
        matrix = np.column_stack([linear, TILE / 2 - linear @ centre])
        tile = cv2.warpAffine(scene.pixels, matrix, (TILE, TILE))
        tile, targets = recoloured(tile, rng, level=rng.random() < 0.85), _targets(scene, matrix)
        if rng.random() < FRAMED_SHARE:
            _frame(tile, targets, rng)
        yield tile, targets


def batches(scenes: Sequence[Path], rng: Rng) -> Iterator[dict[str, Floats]]:
    for tiles in shuffled_batches(
        lambda: _tiles(corpus.load(pick(rng, scenes)), rng), BATCH, 20 * BATCH, rng
    ):
        yield {
            "img": np.stack([pixels for pixels, _ in tiles]),
            "targets": np.stack([targets for _, targets in tiles]),
        }
