"""From named indices to the reading: one entry for each physical card, where it lies, and its pile."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ginsight.vision import corners, evidence, lettering
from ginsight.vision.classifier import Index
from ginsight.vision.crops import Floats
from ginsight.vision.detector import SAME_INDEX
from ginsight.vision.geometry import box_round, depth_within
from ginsight.vision.hints import hints_for
from ginsight.vision.photo import Photo
from ginsight.vision.piles import group_piles
from ginsight.vision.plane import AS_COMPLEX, Plane, fit_plane
from ginsight.vision.reading import CARD_LENGTH, Box, Doubt, Place, Reading, SeenCard
from ginsight.vision.screens import tiled

INDEX_EXTENT = np.array([[-0.45, -0.6], [0.45, -0.6], [0.45, 1.45], [-0.45, 1.45]])
"""The ink of an index in spans, across and down from the centre of its rank."""
INDEX_HEIGHT = float(np.ptp(INDEX_EXTENT[:, 1]))
CARD_EXTENT = np.array([-1 - 1j, -1 + 1j, 1 + 1j, 1 - 1j])
JOKER_WORD = 3.5
"""The length of the word in spans."""
PEEPING = 2
"""In spans: an index this near a card's own may be that of a card that peeps out from under it."""
JOKER_LINE = 0.6
"""In spans: how far off the line of that word its letters may seem to lie."""
LEAST_REAL = 0.1
"""An index that is less likely than this to be one cannot even make a glimpse."""
COVERED_RANKING, COVERED_MEASURING = 0.3, 0.7
"""The share of its weight that a covered index loses: against a rival on its spot, and in measuring the table."""
CLEARLY_RIGHT, FOUR_INDEX_SHARE, STRAY_RIGHT = 0.9, 0.1, 0.4
"""A deck has right corners if this share of its indices clearly are. Otherwise each probability is cut by this."""
JOKER_WEIGHT, TILE_WEIGHT = 0.01, 0.001
"""In measuring the table. A joker's mark has no suit under it to measure by, and a screen's tile is no card's size."""


def _distinct(indices: Sequence[Index]) -> list[Index]:
    """Clearest first, without the candidates that a closer look moved onto another."""
    ranked = sorted(
        indices,
        key=lambda index: (
            -evidence.realness(index) * index.glyphs.max() * (1 - COVERED_RANKING * index.covered)
        ),
    )
    kept: list[Index] = []
    ranks = np.zeros(len(ranked), complex)
    for index in ranked:
        rank, suit, _ = index.points @ AS_COMPLEX
        others = (ranks[: len(kept)] - rank) / (suit - rank)
        same = abs(others) < SAME_INDEX
        if lettering.glyph_of(index) == "joker":  # any two letters of the word pass for an index
            jokers = np.array([lettering.glyph_of(other) == "joker" for other in kept], bool)
            same |= jokers & (abs(others.imag) < JOKER_LINE) & (abs(others.real) < JOKER_WORD)
        if evidence.realness(index) > LEAST_REAL and not same.any():
            ranks[len(kept)] = rank
            kept.append(index)
    return kept


def _printed_on(seen: SeenCard, cards: Sequence[SeenCard]) -> bool:
    """Whether a lone, doubtful index lies well inside a whole card, and so is likely part of its picture."""
    if seen.sure or len(seen.corners) > 1 or seen.confidence > evidence.TWIN:
        return False
    left, top, right, bottom = seen.corners[0]
    middle, margin = ((left + right) / 2, (top + bottom) / 2), min(right - left, bottom - top) / 2
    return any(depth_within(card.outline, middle) > margin for card in cards if card.whole)


def _one_to_a_card(
    flat: corners.Corners, groups: Sequence[list[int]], weighed: Sequence[evidence.Evidence]
) -> list[evidence.Evidence]:
    """Use that an uncovered card has one name.

    A doubtful sighting on the same card as a clearer one is that card's picture, or its other corner under a thumb.
    It drops a step: from a card to a glimpse, or from a glimpse to nothing.
    """
    result, holders = list(weighed), dict[int, list[int]]()
    for at in sorted(
        range(len(weighed)), key=lambda n: (weighed[n].doubt is not None, -weighed[n].confidence)
    ):
        found, group = weighed[at], groups[at]
        cards = set(flat.on_card[group].tolist())
        if found.doubt is not None and cards <= holders.keys():
            held = [number for card in cards for number in holders[card]]
            if abs(flat.ranks[group][:, None] - flat.ranks[held]).min() > PEEPING:
                result[at] = found.as_glimpse() if found.listed else replace(found, real=0)
        elif found.listed and found.doubt is not Doubt.PICTURE:
            holders |= dict.fromkeys(cards - {-1} - holders.keys(), group)
    return result


def _box(index: Index, photo: Photo) -> Box:
    rank, suit, right = index.points
    return box_round(rank + INDEX_EXTENT @ np.array([right - rank, suit - rank]), photo.width, photo.height)


def _right_corners(indices: Sequence[Index]) -> Floats:
    """Most decks have no right corners at all, and a few doubtful ones are then left corners."""
    right = np.array([index.right_corner for index in indices])
    return right if (right > CLEARLY_RIGHT).mean() > FOUR_INDEX_SHARE else right * STRAY_RIGHT


@dataclass(frozen=True)
class Assembled:
    """The cards that some indices make, not yet piled."""

    cards: list[SeenCard]
    glimpses: list[SeenCard]
    indices: list[Index]
    """Those of the `cards`."""
    plane: Plane | None

    def reading(self, photo: Photo) -> Reading:
        cards, glimpses = in_piles(self.cards, self.glimpses)
        hints = hints_for(photo, self.indices, cards, self.plane.tilt if self.plane else 0)
        return Reading(photo.width, photo.height, cards, hints, glimpses)


def assemble(photo: Photo, named: Sequence[Index]) -> Assembled:
    indices = _distinct(named)
    if not indices:
        return Assembled([], [], [], None)
    points = np.array([index.points for index in indices]) @ AS_COMPLEX
    handedness = int(np.sign(((points[0, 1] - points[0, 0]) / (points[0, 2] - points[0, 0])).imag)) or 1
    cards = lettering.card_probabilities(indices)
    trust = np.array(
        [evidence.realness(index) * (1 - COVERED_MEASURING * index.covered) for index in indices]
    ) * cards.max(axis=1)
    tiles = tiled(points, cards)
    measurable = trust * (1 + JOKER_WEIGHT - cards[:, -1]) * (1 + TILE_WEIGHT - tiles)
    plane = fit_plane(points, measurable, handedness, max(photo.width, photo.height))
    ranks, suits = plane.flatten(points[:, 0]), plane.flatten(points[:, 1])
    on_card = np.array([-1 if index.on_card is None else index.on_card for index in indices])
    flat = corners.Corners(ranks, suits - ranks, _right_corners(indices), cards, handedness, on_card)
    reach = corners.measure_reach(flat)
    width, french = corners.card_width(reach), lettering.shows_french(indices)

    groups = [sorted(group) for group in corners.join(flat, reach)]
    sizes = [float(np.average(abs(flat.downs[group]), weights=trust[group])) for group in groups]
    weighed = [
        evidence.weigh([indices[n] for n in group], cards[group], size, bool(tiles[group].all()), french)
        for group, size in zip(groups, sizes, strict=True)
    ]
    weighed = evidence.one_of_each(_one_to_a_card(flat, groups, weighed))
    listed, glimpses, used = [], [], list[Index]()
    for group, size, found in zip(groups, sizes, weighed, strict=True):
        scale = size if found.doubt is Doubt.PICTURE else 1
        centre, heading, whole = corners.locate(flat, group, reach * scale)
        outline = plane.restore(
            centre + heading * width * scale / 2 * (CARD_EXTENT.real * CARD_LENGTH + 1j * CARD_EXTENT.imag)
        )
        seen = SeenCard(
            card=found.card,
            confidence=found.confidence,
            doubt=found.doubt,
            alternatives=found.alternatives,
            pile=-1,
            corners=tuple(_box(indices[number], photo) for number in group),
            outline=tuple((point.real, point.imag) for point in outline.tolist()),
            place=Place(centre.real / width, centre.imag / width, float(np.angle(heading))),
            whole=whole and found.doubt is not Doubt.PICTURE,
        )
        if found.listed:
            listed.append(seen)
            used += [indices[number] for number in group]
        elif found.real > evidence.GLIMPSED and found.doubt is not Doubt.PICTURE:
            glimpses.append(seen)
    printed = [seen for seen in listed if _printed_on(seen, listed)]
    listed = sorted(
        (seen for seen in listed if seen not in printed), key=lambda seen: (seen.place.x, seen.place.y)
    )
    return Assembled(listed, glimpses + printed, used, plane)


def in_piles(
    cards: list[SeenCard], glimpses: list[SeenCard]
) -> tuple[tuple[SeenCard, ...], tuple[SeenCard, ...]]:
    """Pictures of cards are piled apart, and a glimpse takes the pile it lies in without joining two."""
    real = [card for card in cards if card.doubt is not Doubt.PICTURE]
    pictures = [card for card in cards if card.doubt is Doubt.PICTURE]
    piled: list[SeenCard] = []
    for kind in (real, pictures):
        first = len({card.pile for card in piled})
        piled += [
            replace(card, pile=first + pile)
            for card, pile in zip(kind, group_piles([c.place for c in kind]), strict=True)
        ]
    spare = len({card.pile for card in piled})

    def pile_under(number: int, glimpse: SeenCard) -> int:
        def distance(card: SeenCard) -> float:
            return float(np.hypot(card.place.x - glimpse.place.x, card.place.y - glimpse.place.y))

        nearest = min(piled[: len(real)], key=distance, default=None)
        return (
            nearest.pile
            if nearest and group_piles([nearest.place, glimpse.place]) == [0, 0]
            else spare + number
        )

    glimpsed = tuple(
        replace(glimpse, pile=pile_under(number, glimpse)) for number, glimpse in enumerate(glimpses)
    )
    return tuple(sorted(piled, key=lambda card: card.pile)), glimpsed
