"""Whether an outline has a card's edges. Print on a cloth may look like a face, but it has none."""

import numpy as np

from ginsight.vision.crops import Floats
from ginsight.vision.photo import Pixels
from ginsight.vision.segmenter import CARD_WIDTH, WholeCard

ALONG = np.linspace(-0.7, 0.7, 20)
"""Where a side is probed, in half its length from its middle. The round corners are left out."""
OFFSETS, SLANTS = np.arange(-CARD_WIDTH // 4, CARD_WIDTH // 4 + 1), np.linspace(-0.2, 0.2, 9)
"""The outline is only an estimate, so each side is sought so many pixels away from it and at these slopes."""
BROKEN = 6
"""Of the probes along a side, so many may miss it: a thumb or another card may lie there."""
LEAST_STEP = 4
"""Levels of 255 across an edge. A white card on a white cloth shows only by its shadow."""


def _step(picture: Pixels, middle: complex, half: complex) -> float:
    """The largest step in any colour that runs straight along most of this side."""
    outward, along = 1j * half / abs(half), ALONG * abs(half)
    spots = middle + ALONG * half + (OFFSETS[:, None, None] + SLANTS[:, None] * along) * outward
    rows = spots.imag.round().astype(int).clip(0, picture.shape[0] - 1)
    levels = picture[rows, spots.real.round().astype(int).clip(0, picture.shape[1] - 1)].astype(np.int16)
    steps: Floats = np.sort(levels[2:] - levels[:-2], axis=2)
    return float(max(steps[:, :, BROKEN].max(), -steps[:, :, -1 - BROKEN].min()))


def edges(picture: Pixels, card: WholeCard) -> int:
    """How many of its four sides show in the segmenter's picture."""
    return sum(
        _step(picture, card.centre + side * out, half) >= LEAST_STEP
        for out, half in ((card.across, card.along), (card.along, card.across))
        for side in (-1, 1)
    )
