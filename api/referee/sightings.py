"""One list of everything that the photos show, with each close-up merged into the photo it is a part of."""

from cmath import phase, rect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist, pi

from ginsight.api.referee.case import Case
from ginsight.api.referee.geometry import Geometry, box_centres
from ginsight.scoring import JOKER, Card
from ginsight.vision.frame import share_in_frame
from ginsight.vision.reading import Box, Doubt, Place, Reading, SeenCard

MOST_SEEN = 64
"""In one photo: a deck, its jokers, and a few false or pictured cards. More is not a hand of gin."""

MOST_BOXES = 12
"""Backs, and unread cards, that are heeded in one photo."""
SLIVER = 0.3
"""Share of a card inside the frame, below which it was hardly meant to be in the photo."""

# Card widths between a card of a close-up and one of the table.
SAME_SPOT = 0.2
"""Less than the step between overlapping cards that both show an index."""
NEARBY = 0.6
SAME_PILE = 0.9


@dataclass(frozen=True, slots=True)
class Sighting:
    id: str
    photo: int
    first: SeenCard
    """As seen in that photo."""
    best: SeenCard
    """With all that close-ups have added. Its place and pile are those of photo number `frame`."""
    frame: int
    glimpse: bool
    unread: bool = False
    """A glimpse of a whole card with no name. Its `SeenCard`s hold a joker in the name's place."""

    @property
    def counts(self) -> bool:
        """Whether it is taken for a card without asking."""
        return not self.glimpse and not self.is_picture

    @property
    def names(self) -> tuple[Card, ...]:
        return () if self.unread else (self.best.card, *self.best.alternatives)

    @property
    def is_picture(self) -> bool:
        return self.best.doubt is Doubt.PICTURE


@dataclass(frozen=True, slots=True)
class Back:
    """The centre of a face-down card or pile, on the table of that photo."""

    photo: int
    spot: complex


def geometry_of(seen: Sequence[Sighting]) -> Geometry:
    return Geometry(
        [each.best.place for each in seen], [each.frame for each in seen], [each.best.pile for each in seen]
    )


def backs(case: Case) -> list[Back]:
    return [
        Back(photo, spot)
        for photo, reading in enumerate(case.readings)
        for spot in box_centres(reading, reading.backs[:MOST_BOXES])
    ]


def may_be_false(case: Case, sighting: Sighting) -> bool:
    """Whether it is unsure, a joker where the rules have none, or a sliver at the edge of the frame."""
    seen = sighting.best
    if not seen.sure or (seen.card.is_joker and not case.rules.jokers):
        return True
    if sighting.photo != sighting.frame or sighting.frame >= len(case.readings):
        return False
    reading = case.readings[sighting.frame]
    return share_in_frame(sighting.first.outline, reading.width, reading.height) < SLIVER


def room_round(case: Case, sighting: Sighting) -> float:
    """Card widths to the edge of the table's photo. A photo of one hand is meant to end beside it."""
    if len(case.readings) > 1 or sighting.photo or not (outline := sighting.first.outline):
        return 0
    reading, width = case.readings[0], min(map(dist, outline, outline[1:]))
    return min(min(x, y, reading.width - x, reading.height - y) for x, y in outline) / max(width, 1)


def is_crowded(reading: Reading) -> bool:
    return sum(card.doubt is not Doubt.PICTURE for card in reading.cards) > MOST_SEEN


def sightings(case: Case) -> list[Sighting]:
    found = [each for photo, reading in enumerate(case.readings) for each in _in_photo(photo, reading)]
    for photo, reading in enumerate(case.close_ups, len(case.readings)):
        closer = [each for each in _in_photo(photo, reading) if each.counts]
        found = _merged(found, closer)
    return found


def _in_photo(photo: int, reading: Reading) -> Iterator[Sighting]:
    if is_crowded(reading):
        return
    everything = list(enumerate((*reading.cards, *reading.glimpses)))
    everything.sort(key=lambda item: item[1].doubt is Doubt.PICTURE)
    for number, seen in everything[: 2 * MOST_SEEN]:
        yield Sighting(f"{photo}.{number}", photo, seen, seen, photo, number >= len(reading.cards))
    spots = box_centres(reading, reading.unread[:MOST_BOXES])
    for number, (box, spot) in enumerate(zip(reading.unread, spots, strict=False), len(everything)):
        seen = _unread(reading, box, spot, -1 - number)
        yield Sighting(f"{photo}.{number}", photo, seen, seen, photo, glimpse=True, unread=True)


def _unread(reading: Reading, box: Box, spot: complex, own_pile: int) -> SeenCard:
    """A box does not show how its card is turned, so it is taken to lie like the nearest."""
    nearest = min(reading.cards, key=lambda seen: abs(_spot(seen.place) - spot))
    pile = nearest.pile if abs(_spot(nearest.place) - spot) < SAME_PILE else own_pile
    left, top, right, bottom = box
    outline = (left, top), (right, top), (right, bottom), (left, bottom)
    place = Place(spot.real, spot.imag, nearest.place.angle)
    return SeenCard(JOKER, 0.0, Doubt.UNCLEAR, (), pile, (box,), outline, place, whole=False)


def _spot(place: Place) -> complex:
    return complex(place.x, place.y)


def _apart(first: Sighting, second: Sighting) -> float:
    return abs(_spot(first.best.place) - _spot(second.best.place))


def _could_be(known: Sighting, closer: Sighting) -> bool:
    return closer.best.card in known.names


def _carrier(closer: Place, known: Sighting, half_turn: float) -> Callable[[Sighting], Sighting]:
    """The shift and turn that lay one card of a close-up on its twin in the table's photo."""
    turn = rect(1, known.best.place.angle - closer.angle + half_turn)

    def carry(each: Sighting) -> Sighting:
        spot = _spot(known.best.place) + (_spot(each.best.place) - _spot(closer)) * turn
        place = Place(spot.real, spot.imag, each.best.place.angle + phase(turn))
        return replace(each, best=replace(each.best, place=place), frame=known.frame)

    return carry


def _carried_over(known: Sequence[Sighting], closer: Sequence[Sighting]) -> list[Sighting] | None:
    """The close-up's cards in their places on the table, or None if the two have no card in common."""
    pairs = [(old, new) for old in known for new in closer if _could_be(old, new)]

    def fit(carry: Callable[[Sighting], Sighting]) -> float:
        moved = [(old, carry(new)) for old, new in pairs]
        return sum(
            max(0, 1 - _apart(old, new) / SAME_PILE) * (2 if old.best.card == new.best.card else 1)
            for old, new in moved
            if old.frame == new.frame
        )

    anchors = sorted(pairs, key=lambda pair: (pair[0].best.card != pair[1].best.card, not pair[0].best.sure))
    carriers = [_carrier(new.best.place, old, half) for old, new in anchors[:8] for half in (0, pi)]
    return list(map(max(carriers, key=fit), closer)) if carriers else None


def _mismatch(old: Sighting, new: Sighting) -> float | None:
    """How unlike one physical card these two are; None if they cannot be one."""
    apart, same_name = _apart(old, new), old.best.card == new.best.card
    if old.frame != new.frame:
        return None
    if same_name and (old.best.sure or apart < SAME_PILE):
        return apart / 100 - 2
    if not old.best.sure and apart < NEARBY:
        return apart - _could_be(old, new)
    return apart + 1 if apart < SAME_SPOT else None


def _combined(old: Sighting, new: Sighting) -> Sighting:
    was, now = old.best, new.best
    better, worse = (was, now) if was.sure and not now.sure else (now, was)
    if old.unread or (better.sure and (better.card == worse.card or not worse.sure)):
        evidence = better
    else:
        names = dict.fromkeys((worse.card, *better.alternatives, *worse.alternatives))
        others = tuple(card for card in names if card != better.card)
        evidence = replace(better, doubt=better.doubt or Doubt.UNCLEAR, alternatives=others)
    best = replace(evidence, place=was.place, pile=was.pile, whole=was.whole or now.whole)
    first = replace(old.first, card=best.card) if old.unread else old.first
    return replace(old, first=first, best=best, glimpse=False, unread=False)


def _merged(known: list[Sighting], closer: list[Sighting]) -> list[Sighting]:
    real = [each for each in known if not each.is_picture]
    carried = _carried_over(real, closer)
    if carried is None:
        return [*known, *closer][: 3 * MOST_SEEN]
    pairs = [(cost, old, new) for old in real for new in carried if (cost := _mismatch(old, new)) is not None]
    updated: dict[str, Sighting] = {}
    unmatched = {each.id: each for each in carried}
    for _, old, new in sorted(pairs, key=lambda pair: pair[0]):
        if old.id not in updated and new.id in unmatched:
            updated[old.id] = _combined(old, unmatched.pop(new.id))

    def piled(new: Sighting) -> Sighting:
        nearest = min((old for old in real if old.frame == new.frame), key=lambda old: _apart(old, new))
        own_pile = -1 - new.best.pile - MOST_SEEN * new.photo  # clear of the table's own numbers
        pile = nearest.best.pile if _apart(nearest, new) < SAME_PILE else own_pile
        return replace(new, best=replace(new.best, pile=pile))

    return [*(updated.get(each.id, each) for each in known), *map(piled, unmatched.values())][: 3 * MOST_SEEN]
