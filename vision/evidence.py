"""What the corners of one card add up to: its name, how sure that is, and if not, why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ginsight.scoring import Card
from ginsight.vision.classifier import Index
from ginsight.vision.crops import SUIT_HIDDEN, Floats
from ginsight.vision.lettering import CARDS, glyph_of
from ginsight.vision.reading import Doubt
from ginsight.vision.search import STRONG

SURE = 0.95
"""The least confidence of a sure card. `make calibrate` shows what each value costs and lets through."""
SURE_IF_COVERED = 0.985
"""What is left of a covered rank can be a perfect likeness of another, so the bar is higher."""
REPORTED = 0.5
"""A card is listed if it is more likely than not to be what we call it. Less is a glimpse."""
REPORTED_IF_FAINT = 0.6
"""Below this, half of the lone corners that the detector hardly saw are wrong, on unseen drawn scenes."""
REPORTED_IF_ODD = 0.95
"""Something of the wrong size is mostly a pip or part of a picture, so it has to be very clear."""
GLIMPSED = 0.25
TWIN = 0.85
"""A second sighting of a sure card that is less clear than this is a glimpse, and casts no doubt on it."""
PLAUSIBLE = 0.002
"""The least probability of an alternative worth offering."""
MOST_ALTERNATIVES = 4
SIZE_ERROR = 0.33
"""As a log ratio to the deck's other indices: beyond it, a card is a picture of one."""
SMALLEST_SURE = 7.5
"""An index's span in the photo's pixels, which makes it about 14 tall. Below it, spades pass for clear clubs."""

# Ranks that can be mistaken for each other when a side is hidden, whatever the classifier thinks.
LOOKALIKES = ({5, 6}, {3, 8}, {6, 8}, {8, 9}, {3, 9}, {3, 5}, {10, 12})
COVERED, COVERED_DISCOUNT = 0.4, 0.6
"""The probability from which a rank counts as covered, and the share of its say that a covered corner loses."""
PLAINLY_RED, PLAINLY_BLACK = 0.8, 0.9
"""Ink this likely contradicts a suit of the other colour. Red passes for black in dim light, so black needs more."""
RAISED = 5 * PLAUSIBLE
"""What a card that a doubt brings up is given at least, so that it is offered."""
ELSEWHERE = 0.1
"""The share of its probability that a name keeps if it is clearly seen elsewhere, which may be on the card box."""
NEXT_NAME, TAKEN = 0.1, 0.005
"""A twin takes its next name if that is this likely. The name that it gives up keeps this share of its probability."""


@dataclass(frozen=True)
class Evidence:
    probabilities: Floats
    """For each of `CARDS`, given that it is a card."""
    real: float
    doubt: Doubt | None
    faint: bool = False
    """There is one corner, which the detector hardly saw."""

    @cached_property
    def card(self) -> Card:
        return CARDS[int(self.probabilities.argmax())]

    @cached_property
    def confidence(self) -> float:
        return float(self.probabilities.max() * self.real)

    @property
    def listed(self) -> bool:
        if self.doubt is Doubt.PICTURE:
            return self.confidence >= REPORTED_IF_ODD
        least = REPORTED_IF_FAINT if self.faint else REPORTED
        return self.confidence >= least and self.doubt is not Doubt.SUIT_HIDDEN

    @property
    def alternatives(self) -> tuple[Card, ...]:
        order = np.argsort(-self.probabilities, kind="stable")[1 : 1 + MOST_ALTERNATIVES]
        least = min(PLAUSIBLE, self.probabilities[order[0]]) if self.doubt else PLAUSIBLE
        return tuple(CARDS[number] for number in order if self.probabilities[number] >= least)

    def as_glimpse(self) -> "Evidence":
        return replace(self, real=min(self.real, REPORTED - PLAUSIBLE))

    def doubting(self, doubt: Doubt, others: Sequence[bool]) -> "Evidence":
        """With this doubt, and these of `CARDS` among the alternatives."""
        raised = np.maximum(self.probabilities, np.multiply(others, RAISED))
        return replace(self, probabilities=raised / raised.sum(), doubt=doubt)


def realness(index: Index) -> float:
    """The classifier's belief in an index, tempered where the detector or the segmenter hardly saw one."""
    odds = index.real / (1 - index.real + 1e-4) * min(1.0, index.found / 0.5) ** 2 * index.support
    return odds / (1 + odds)


def clarity(index: Index) -> float:
    """The probability that it is an index, of its likeliest glyph and suit."""
    return float(realness(index) * index.glyphs.max() * index.suits.max())


def _is_red(card: Card) -> bool:
    return card.suit in ("D", "H")


def _ink_disagrees(index: Index, card: Card) -> bool:
    black, red, _ = index.inks
    return bool(red > PLAINLY_RED if card.suit in ("C", "S") else black > PLAINLY_BLACK and not card.is_joker)


def weigh(indices: Sequence[Index], cards: Floats, size: float, tile: bool, french: bool) -> Evidence:
    """`cards` holds each index's probabilities; `size` is the card's, relative to the deck's."""
    reals = np.array([realness(index) for index in indices])
    weights = reals * np.array([1 - COVERED_DISCOUNT * index.covered for index in indices])
    # Corners share their print and their light, so two that agree are not twice the evidence.
    logs = weights @ np.log(cards + 1e-6) / np.sqrt(weights.sum() * weights.max())
    probabilities = np.exp(logs - logs.max())
    probabilities /= probabilities.sum()
    faint = len(indices) == 1 and indices[0].found < STRONG
    evidence = Evidence(probabilities, float(1 - np.prod(1 - reals)), None, faint)
    card, clearest = evidence.card, indices[int(weights.argmax())]
    same_rank = [other.rank == card.rank for other in CARDS]

    if tile or abs(np.log(size)) > SIZE_ERROR * (2 if card.is_joker else 1):
        return replace(evidence, doubt=Doubt.PICTURE)
    if not card.is_joker and min(index.suits[SUIT_HIDDEN] for index in indices) > 0.5:
        return evidence.doubting(Doubt.SUIT_HIDDEN, same_rank)
    if glyph_of(clearest) == "V" and not french:
        either = [other.suit == card.suit and other.rank in (11, 12) for other in CARDS]
        return evidence.doubting(Doubt.LETTER, either)
    if all(_ink_disagrees(index, card) for index in indices):
        return evidence.doubting(Doubt.COLOUR, same_rank)
    # Among tiny indices, one that measures larger than the rest was mismeasured.
    if max(index.span for index in indices) / max(size, 1) < SMALLEST_SURE:
        same_ink = [other.rank == card.rank and _is_red(other) == _is_red(card) for other in CARDS]
        return evidence.doubting(Doubt.UNCLEAR, same_ink)
    if min(index.covered for index in indices) > COVERED:
        alike = [other.suit == card.suit and {other.rank, card.rank} in LOOKALIKES for other in CARDS]
        if any(alike) or evidence.confidence < SURE_IF_COVERED:
            return evidence.doubting(Doubt.COVERED, alike)
    return evidence if evidence.confidence >= SURE else replace(evidence, doubt=Doubt.UNCLEAR)


def by_elimination(found: Sequence[Evidence]) -> list[Evidence]:
    """A partly seen card is hardly one that is clearly seen elsewhere. That makes it likelier, but never sure."""
    clear = [each for each in found if each.confidence >= SURE and each.doubt is not Doubt.PICTURE]

    def narrowed(each: Evidence) -> Evidence:
        taken = {other.card for other in clear if other is not each and not other.card.is_joker}
        # Only a covered rank that is too broken to list may lose its likeliest name here.
        broken = each.doubt is Doubt.COVERED and not each.listed and each.real >= REPORTED
        if each.card in taken and not broken:
            return each
        remaining = each.probabilities * [ELSEWHERE if card in taken else 1 for card in CARDS]
        return replace(each, probabilities=remaining / remaining.sum())

    return [narrowed(each) if each.doubt in (Doubt.COVERED, Doubt.UNCLEAR) else each for each in found]


def one_of_each(found: Sequence[Evidence]) -> list[Evidence]:
    """Use that a deck has one of each card: a doubtful twin takes its next name, and other twins are both unsure."""
    result, holders = list(found), dict[Card, int]()
    for number in sorted(range(len(found)), key=lambda n: (found[n].doubt is not None, -found[n].confidence)):
        evidence = found[number]
        if not evidence.listed or evidence.card.is_joker or evidence.doubt is Doubt.PICTURE:
            continue
        if evidence.card in holders:
            holder = holders[evidence.card]
            free = np.array([card not in holders for card in CARDS])
            if found[holder].doubt is None and (evidence.probabilities * free).max() > NEXT_NAME:
                remaining = evidence.probabilities * np.where(free, 1, TAKEN)
                result[number] = replace(evidence, probabilities=remaining / remaining.sum())
            elif found[holder].doubt is None and evidence.confidence < TWIN:
                result[number] = evidence.as_glimpse()
                continue
            else:
                result[number], result[holder] = (
                    replace(evidence, doubt=Doubt.TWIN),
                    replace(result[holder], doubt=Doubt.TWIN),
                )
        holders.setdefault(result[number].card, number)
    return result
