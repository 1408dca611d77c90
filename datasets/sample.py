"""The sample photo: a knock with a chained layoff, drawn rather than photographed."""

from pathlib import Path

import numpy as np
import typer

from ginsight.datasets.arrays import Pixels, jpeg_bytes
from ginsight.datasets.decks.art import Art, fetched_art, plain_art
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import noisy
from ginsight.datasets.scenes.drawing import Placed, draw, framing
from ginsight.datasets.scenes.surfaces import wood
from ginsight.scoring import parse_cards
from ginsight.scoring.breakdown import HAND_SIZE

KNOCKER = ("5H 6H 7H", "9C 9D 9S", "QC QD QS", "2C")
DEFENDER = ("JC JD JH", "KC KD KH", "3H 4H 8D AS")
SEED = 4
_PILE_STEP = 1.3
"""Card widths from a pile's last card to the next pile's first, which leaves a gap between the piles."""


def _hand(piles: tuple[str, ...], step: float, facing: int, rng: np.random.Generator) -> list[Placed]:
    """Piles in a line in front of a player at the bottom (`facing` 1) or the top (-1)."""
    placed, x = [], -(_PILE_STEP * len(piles) + step * (HAND_SIZE - len(piles)) - _PILE_STEP) / 2
    for pile in piles:
        y, skew = 1.45 + rng.normal(0, 0.04), rng.normal(0, 0.03)
        for number, card in enumerate(parse_cards(pile)):
            angle = skew + 0.035 * (number - 1) + np.pi * (facing < 0)
            placed.append(Placed(card, facing * x, facing * (y + rng.normal(0, 0.012)), angle))
            x += step
        x += _PILE_STEP - step
    return placed


def sample_table(size: tuple[int, int], art: Art | None = None, seed: int = SEED) -> Pixels:
    """The near player knocks with 2 and wins 7."""
    rng = np.random.default_rng(seed)
    deck = InventedDeck(art or plain_art(), rng, ordinary=True)
    step = deck.index_reach[0] + 0.13
    placed = _hand(KNOCKER, step, 1, rng) + _hand(DEFENDER, step, -1, rng)
    matrix = framing(np.concatenate([each.outline(deck.length) for each in placed]), size, 0.9, tilt=0.25)
    return noisy(
        draw(placed, deck, matrix, wood(np.random.default_rng(seed + 1), *size), rng).pixels, 2.5, rng
    )


def main(path: Path, art: Path = Path("runs/art"), seed: int = SEED) -> None:
    """Draw the sample photo."""
    path.write_bytes(jpeg_bytes(sample_table((1600, 1200), fetched_art(art), seed), 82))


if __name__ == "__main__":
    typer.run(main)
