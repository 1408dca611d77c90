"""The whole cards that have no name: backs, and faces whose indices could not be read."""

from collections.abc import Sequence

import numpy as np

from ginsight.vision.crops import Floats
from ginsight.vision.photo import Photo
from ginsight.vision.plane import AS_COMPLEX, as_pairs
from ginsight.vision.reading import Box, SeenCard
from ginsight.vision.segmenter import WholeCard
from ginsight.vision.whole_cards import Survey

# A false back or a false unread card makes the referee ask needlessly, so these are set for precision.
BACK, BLIND_BACK = 0.7, 0.9
"""The least probability of a back, averaged over its outline; more, where nothing tells how large a card is."""
PLAINLY_A_BACK = 0.9
"""A back of this probability is believed even with a named card under it."""
AGREEMENT = 0.55
"""The least share of an outline's cells that put the card there."""
BACK_IN_VIEW, FACE_IN_VIEW = 0.3, 0.75
"""The least share within the frame. The stock is often cut off; a face that is, is out of play or gets a hint."""
SIZE_ERROR = 0.35
"""As a log ratio to the deck's cards: what is larger still is no card. What is too small does not fill its outline."""

# Depths within an outline, which is 0 on its edge and 1 at its centre.
ON_THE_CARD, NEAR_THE_CARD = -0.05, -0.5
"""An index this deep is on the card, as outlines are a little off, and far more so at a guessed size."""
MUCH_OVERLAP, SAME_PLACE = 0.35, 0.75
"""Another card whose centre is this deep shares much of the card's place, or all of it."""


def _box(card: WholeCard, survey: Survey, photo: Photo) -> Box:
    outline = as_pairs(survey.in_photo(card.outline)).clip(0, (photo.width, photo.height))
    left, top, right, bottom = (
        np.concatenate([outline.min(axis=0), outline.max(axis=0)]).round().astype(int).tolist()
    )
    return left, top, right, bottom


def _index_depths(card: WholeCard, seen: SeenCard, survey: Survey) -> Floats:
    centres = np.array([complex(left + right, top + bottom) / 2 for left, top, right, bottom in seen.corners])
    return card.depth(survey.in_picture(centres))


def _holds_an_index(card: WholeCard, seen: SeenCard, survey: Survey) -> bool:
    return bool(_index_depths(card, seen, survey).max() > (NEAR_THE_CARD if survey.blind else ON_THE_CARD))


def _depth_of(seen: SeenCard, card: WholeCard, survey: Survey) -> float:
    return float(card.depth(survey.in_picture(np.array(seen.outline) @ AS_COMPLEX).mean()))


def _card_shaped(survey: Survey) -> list[WholeCard]:
    """One for each pile, since a pile's lower cards may show too."""
    kept: list[WholeCard] = []
    for card in sorted(survey.segments.cards, key=lambda card: -card.agreement * card.uncovered):
        piled = any(
            other.depth(np.array(card.centre)) > MUCH_OVERLAP and (other.back > 0.5) == (card.back > 0.5)
            for other in kept
        )
        if card.agreement >= AGREEMENT and card.size_error <= SIZE_ERROR and not piled:
            kept.append(card)
    return kept


def _accounts_for(seen: SeenCard, card: WholeCard, survey: Survey) -> bool:
    # Neighbours in a fan overlap much, but a card that shows opposite corners is the top one.
    enough = MUCH_OVERLAP if seen.whole else SAME_PLACE
    return _holds_an_index(card, seen, survey) or _depth_of(seen, card, survey) > enough


def backs(survey: Survey, photo: Photo, named: Sequence[SeenCard]) -> tuple[Box, ...]:
    """A court card or a joker can look like a back, so what lies where a named card does is none."""

    def is_named(card: WholeCard, seen: SeenCard) -> bool:
        if survey.blind:
            return _holds_an_index(card, seen, survey)
        # The discards under a knock card lie in its place too, but what shows of them is outside its outline.
        if card.back >= PLAINLY_A_BACK:
            return seen.whole and _index_depths(card, seen, survey).min() > 0
        return _accounts_for(seen, card, survey)

    found = [
        card
        for card in _card_shaped(survey)
        if card.back >= (BLIND_BACK if survey.blind else BACK)
        and card.in_view >= BACK_IN_VIEW
        and not any(is_named(card, seen) for seen in named)
    ]
    return tuple(sorted(_box(card, survey, photo) for card in found))


def unread(survey: Survey, photo: Photo, named: Sequence[SeenCard]) -> tuple[Box, ...]:
    """The uncovered faces that no named card accounts for."""

    found = [
        card
        for card in _card_shaped(survey)
        if card.is_uncovered_face
        and card.in_view >= FACE_IN_VIEW
        and not any(_accounts_for(seen, card, survey) for seen in named)
    ]
    return tuple(sorted(_box(card, survey, photo) for card in found))
