"""From the glyphs and suits seen to cards. Which letters a deck prints is inferred from the whole photo."""

from collections.abc import Sequence

import numpy as np

from ginsight.scoring import DECK, JOKER
from ginsight.vision.classifier import Index
from ginsight.vision.crops import GLYPHS, SUIT_HIDDEN, Floats

CARDS = (*DECK, JOKER)
"""The order of every list of probabilities over cards."""

LETTERINGS = {
    "english": {"A": 1, "J": 11, "Q": 12, "K": 13},
    "german": {"A": 1, "B": 11, "D": 12, "K": 13},
    "french": {"1": 1, "A": 1, "V": 11, "D": 12, "R": 13},
    "dutch": {"A": 1, "B": 11, "V": 12, "H": 13},
    "nordic": {"E": 1, "A": 1, "1": 1, "Kn": 11, "B": 11, "D": 12, "K": 13},
    "russian": {"T": 1, "A": 1, "B": 11, "Д": 12, "K": 13},  # Т, В and К are read as their Latin likenesses
}
PRIOR = np.array([0.58, 0.13, 0.11, 0.05, 0.07, 0.06])
FOREIGN = 0.03
"""The weight of a letter that the deck's lettering lacks. Not zero: the lettering is itself a guess."""
CLEAR_LETTER = 0.9
"""The probability from which one letter settles which language a deck is in."""
_COMMON = {"joker": 0, **{str(rank): rank for rank in range(2, 11)}}
_USUAL = {
    glyph: rank for letters in reversed(LETTERINGS.values()) for glyph, rank in letters.items()
} | _COMMON


def _meanings() -> Floats:
    """Lettering x glyph x rank, with the joker as rank 0."""
    table = np.zeros((len(LETTERINGS), len(GLYPHS), 14))
    for row, letters in zip(table, LETTERINGS.values(), strict=True):
        for weights, glyph in zip(row, GLYPHS, strict=True):
            weights[letters.get(glyph, _USUAL[glyph])] = (
                1 if glyph in letters or glyph in _COMMON else FOREIGN
            )
    return table


_MEANINGS = _meanings()


def card_probabilities(indices: Sequence[Index]) -> Floats:
    """For each index, a probability for each of `CARDS`, given that it is one."""
    glyphs = np.array([index.glyphs for index in indices])
    trust = np.array([index.real * (1 - index.covered) for index in indices])
    ranks = np.einsum("ig,lgr->ilr", glyphs, _MEANINGS)
    support = np.log(ranks.sum(axis=2)) * trust[:, None]
    others = support.sum(axis=0) - support  # an index is not evidence for itself
    lettering = PRIOR * np.exp(others - others.max(axis=1, keepdims=True))
    # The classifier has already learnt how rare each letter is: only what the photo adds to that counts.
    weights = np.einsum("il,lgr->igr", lettering / lettering.sum(axis=1, keepdims=True), _MEANINGS)
    ranks = np.einsum("ig,igr->ir", glyphs, weights / (PRIOR @ _MEANINGS.sum(axis=2))[:, None])
    ranks /= ranks.sum(axis=1, keepdims=True)
    suits = np.array([index.suits[:SUIT_HIDDEN] + index.suits[SUIT_HIDDEN] / 4 for index in indices])
    return np.column_stack([(suits[:, :, None] * ranks[:, None, 1:]).reshape(len(indices), -1), ranks[:, 0]])


def glyph_of(index: Index) -> str:
    return GLYPHS[int(index.glyphs.argmax())]


def shows_french(indices: Sequence[Index]) -> bool:
    """Whether a clear D or R rules out a Dutch deck, in which V is the queen."""
    return any(
        glyph_of(index) in ("D", "R") and index.real * index.glyphs.max() > CLEAR_LETTER for index in indices
    )
