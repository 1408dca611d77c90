"""The whole cards that have no name: backs, and faces whose indices could not be read."""

from collections.abc import Sequence

import numpy as np

from ginsight.vision.edges import edges
from ginsight.vision.geometry import box_round
from ginsight.vision.patches import patches_of_back
from ginsight.vision.photo import Photo
from ginsight.vision.plane import AS_COMPLEX, as_pairs
from ginsight.vision.reading import Box, SeenCard
from ginsight.vision.segmenter import CARD_WIDTH, Segments, WholeCard
from ginsight.vision.whole_cards import Survey

# A false back or a false unread card makes the referee ask needlessly, so these are set for precision.
BACK, BLIND_BACK = 0.7, 0.9
"""The least probability of a back, averaged over its outline; more, where nothing tells how large a card is."""
PLAINLY_A_BACK, SURELY_A_BACK = 0.9, 0.98
"""A back of this probability is believed even with a named card under it; and even if both its corners show."""
WHOLE_TABLE, MAYBE_A_BACK = range(19, 41), 0.3
"""Among as many named cards as two hands and the discards have, this probability will do if no other back is found."""
AGREEMENT = 0.55
"""The least share of an outline's cells that put the card there."""
BACK_IN_VIEW, FACE_IN_VIEW = 0.3, 0.75
"""The least share within the frame. The stock is often cut off; a face that is, is out of play or gets a hint."""
BACK_EDGES, FACE_EDGES = 2, 3
"""The sides that must show as straight edges. A stock's outline is rougher than one card's."""
MOSTLY_IN_VIEW, BESIDE = 0.75, 3.6
"""A back of which less shows must lie within so many card widths of another card, as a stock does of the discards.
Much that is off the table shows at a photo's edge, and a piece of it has no outline to be judged by."""
SIZE_ERROR = 0.35
"""As a log ratio to the deck's cards: what is larger still is no card. What is too small does not fill its outline."""

# Depths within an outline, which is 0 on its edge and 1 at its centre.
ON_THE_CARD, NEAR_THE_CARD = -0.05, -0.5
"""An index this deep is on the card, as outlines are a little off, and far more so at a guessed size."""
MUCH_OVERLAP, SAME_PLACE = 0.35, 0.75
"""Another card whose centre is this deep shares much of the card's place, or all of it."""


def _boxes(cards: Sequence[WholeCard], survey: Survey, photo: Photo) -> tuple[Box, ...]:
    outlines = [as_pairs(survey.in_photo(card.outline)) for card in cards]
    return tuple(sorted(box_round(outline, photo.width, photo.height) for outline in outlines))


class _Named:
    """The cards that have a name, in the survey's picture. Each method answers for all of them."""

    def __init__(self, cards: Sequence[SeenCard], survey: Survey) -> None:
        boxes = np.array([box for seen in cards for box in seen.corners], float).reshape(-1, 2, 2)
        outlines = np.array([seen.outline for seen in cards], float).reshape(-1, 4, 2)
        self._indices = survey.in_picture(boxes.mean(axis=1) @ AS_COMPLEX)
        self.centres = survey.in_picture(outlines @ AS_COMPLEX).mean(axis=1)
        self._owners = np.repeat(np.arange(len(cards)), [len(seen.corners) for seen in cards])
        self._whole = np.array([seen.whole for seen in cards], bool)
        self._least_depth = NEAR_THE_CARD if survey.blind else ON_THE_CARD

    def has_an_index_on(self, card: WholeCard) -> bool:
        return bool((card.depth(self._indices) > self._least_depth).any())

    def shows_whole_on(self, card: WholeCard) -> bool:
        """Whether one shows opposite corners, with every index inside this outline."""
        return bool(np.delete(self._whole, self._owners[card.depth(self._indices) <= 0]).any())

    def accounts_for(self, card: WholeCard) -> bool:
        # Neighbours in a fan overlap much, but a card that shows opposite corners is the top one.
        enough = np.where(self._whole, MUCH_OVERLAP, SAME_PLACE)
        return self.has_an_index_on(card) or bool((card.depth(self.centres) > enough).any())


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


def unnamed(
    survey: Survey, photo: Photo, cards: Sequence[SeenCard]
) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """The backs, and the uncovered faces that none of these cards accounts for."""
    shaped, named = _card_shaped(survey), _Named(cards, survey)
    backs = [card for card in shaped if _is_a_back(card, named, survey.blind)]
    backs += [] if survey.blind else _other_backs(survey.segments, backs, named)
    backs = [
        card for card in backs if card.back >= PLAINLY_A_BACK or edges(survey.picture, card) >= BACK_EDGES
    ]
    backs = _in_play(backs, named)
    if not backs and len(cards) in WHOLE_TABLE:
        backs = _likeliest_stock(shaped, named, survey)
    unread = [
        card
        for card in shaped
        if card.is_uncovered_face
        and card.in_view >= FACE_IN_VIEW
        and not named.accounts_for(card)
        and edges(survey.picture, card) >= FACE_EDGES
    ]
    return _boxes(backs, survey, photo), _boxes(unread, survey, photo)


def _likeliest_stock(shaped: Sequence[WholeCard], named: _Named, survey: Survey) -> list[WholeCard]:
    """A whole table mostly has a stock, and without it the discard may pass for a card of a hand."""
    possible = [
        card
        for card in shaped
        if card.back >= MAYBE_A_BACK
        and (abs(named.centres - card.centre) < BESIDE * CARD_WIDTH).any()
        and not named.accounts_for(card)
        and edges(survey.picture, card) >= FACE_EDGES
    ]
    return sorted(possible, key=lambda card: -card.back)[:1]


def _in_play(backs: Sequence[WholeCard], named: _Named) -> list[WholeCard]:
    """Without those that the frame cuts far from every other card."""
    whole = np.array([*named.centres, *(back.centre for back in backs if back.in_view >= MOSTLY_IN_VIEW)])
    return [back for back in backs if (abs(whole - back.centre) < BESIDE * CARD_WIDTH).any()]


def _is_a_back(card: WholeCard, named: _Named, blind: bool) -> bool:
    """A court card or a joker can look like a back, so what lies where a named card does is none."""
    if card.back < (BLIND_BACK if blind else BACK) or card.in_view < BACK_IN_VIEW:
        return False
    if blind:
        return not named.has_an_index_on(card)
    if card.back >= SURELY_A_BACK:
        return True
    # The discards under a knock card lie in its place too, but what shows of them is outside its outline.
    return not (named.shows_whole_on(card) if card.back >= PLAINLY_A_BACK else named.accounts_for(card))


def _other_backs(segments: Segments, found: Sequence[WholeCard], named: _Named) -> list[WholeCard]:
    """Those whose cells agree that they show a back, but not on its outline."""
    centres = np.array([card.centre for card in found], complex)
    return [
        patch
        for patch in patches_of_back(segments.on_a_back)
        if not (patch.depth(centres) > 0).any() and not named.accounts_for(patch)
    ]
