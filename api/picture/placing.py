"""Where every mark goes on one photo. They are worked out in a picture's pixels, and handed over in the photo's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import ceil

import numpy as np

from ginsight.api.picture.framing import WIDTH, Floats, viewport
from ginsight.api.picture.free_space import CardShape, FreeSpace, lined_up, middles
from ginsight.api.picture.labels import UNSURE, Label, card_labels, meld_labels, side_of
from ginsight.api.picture.marks import AMBER, PAPER, Colour, Mark, MarkedPhoto, Stroke, contrasting
from ginsight.api.referee import TableCard, Verdict
from ginsight.scoring import Side
from ginsight.scoring.cards import labels as spelt_out
from ginsight.vision.reading import Box

_SMALLEST_TAG, _LARGEST_TAG = 46, 76
"""Pixels. The smallest is still legible on a phone; between them a tag grows with the room it has."""
_NAME_HEIGHT = 60
_HALO = 3
"""Pixels left bare round an index: a stem that touched a 6 would make it look like another sign."""
_RING_GAP = 8
"""Pixels between what is in doubt and the ring round it."""
_BAND = 96
"""Pixels above the photo for melds that lie in the other one."""
_MOST_TAGS = 80
"""More than any table holds. A photo tiled with cards gets no more, and so takes no longer."""
_MOST_RINGS = 4
"""Cards of one question that get a ring each. More than a meld's worth share one."""
_LINK_REACH = 1.9
"""In tag heights. Tags of one meld that are closer than this are joined by a bar."""


@dataclass(frozen=True, slots=True)
class _Pin:
    """A label in its place, with a stem to the point it belongs to."""

    label: Label
    at: Floats
    height: float
    root: Floats | None = None


def place_marks(verdict: Verdict, number: int) -> MarkedPhoto:
    """For photo `number` of the verdict. With no score all of it is shown, since a card may have been missed."""
    shown = [(each, each.seen) for each in verdict.cards if each.photo == number and each.seen and each.box]
    shown = sorted(shown, key=lambda pair: pair[0].seat is None)[:_MOST_TAGS]
    cards = [each for each, _ in shown]
    named = card_labels(verdict)
    labels = [named[each.id] for each in cards]
    elsewhere = _melds_elsewhere(verdict, labels)
    reading = verdict.readings[number]
    view = viewport(reading, verdict.breakdown is None, _BAND if elsewhere else 0)
    lying = [CardShape(seen.pile, view.place(seen.corners), view.place(seen.outline)) for _, seen in shown]
    halo = ceil(_HALO / view.scale)
    bare = tuple(
        (left - halo, top - halo, right + halo, bottom + halo)
        for seen in (*reading.cards, *reading.glimpses)
        for left, top, right, bottom in seen.corners
    )
    room = FreeSpace(WIDTH, view.height, lying, view.place(bare).reshape(-1, 4))

    indices = lined_up(lying)
    height = _tag_height(indices)
    pins = list(_by_their_cards(room, labels, lying, indices, height))
    pins += list(_in_the_band(room, elsewhere, pins))
    inward = {
        each.box: card.centre - middles(card.indices[0]) for each, card in zip(cards, lying, strict=True)
    }
    doubts = _doubts(cards, verdict, number)
    for box, label in doubts.items():
        pins.append(_beside_ring(room, label, view.place(box), inward.get(box, np.zeros(2)), height))
    pins += _hand_names(room, cards, lying, verdict, below=bool(elsewhere))

    marks: list[Mark] = [stroke for box in doubts for stroke in _ring(view.place(box))]
    marks += [*_layoff_arrows(pins), *_stems_and_bars(pins)]
    marks += [pin.label.tag((float(pin.at[0]), float(pin.at[1])), pin.height) for pin in pins]
    return MarkedPhoto(view.area, tuple(map(view.in_photo, marks)), bare)


def _tag_height(indices: Sequence[Floats]) -> float:
    if len(indices) < 2:
        return _LARGEST_TAG
    points = middles(np.array(indices))
    nearest = np.sort(np.abs(points[:, None] - points).max(axis=2), axis=1)[:, 1]
    return float(np.clip(np.quantile(nearest, 0.25) - 6, _SMALLEST_TAG, _LARGEST_TAG))


def _by_their_cards(
    room: FreeSpace,
    labels: Sequence[Label],
    cards: Sequence[CardShape],
    indices: Sequence[Floats],
    height: float,
) -> Iterator[_Pin]:
    for pile in dict.fromkeys(card.pile for card in cards):
        members = [at for at, card in enumerate(cards) if card.pile == pile]
        sizes = [labels[at].size(height) for at in members]
        spots = room.for_pile([cards[at] for at in members], [indices[at] for at in members], sizes)
        yield from (
            _Pin(labels[at], place, height, root) for at, (place, root) in zip(members, spots, strict=True)
        )


def _doubts(cards: Sequence[TableCard], verdict: Verdict, number: int) -> dict[Box, Label]:
    """What the questions point at, and the unsure cards of either hand, which are named as they were read."""
    doubts: dict[Box, Label] = {}
    for question in verdict.questions[:_MOST_TAGS]:
        boxes = [each.box for each in cards if each.id in question.cards]
        if not 0 < len(boxes) <= _MOST_RINGS:
            boxes = [question.box] if question.photo == number else []
        doubts |= {box: UNSURE for box in boxes if box}
    for each in cards:
        if each.box and not each.sure and (each.seat is not None or each.box in doubts):
            doubts[each.box] = replace(UNSURE, text=f"{each.card.label}?")
    return doubts


def _ring(box: Floats) -> list[Stroke]:
    """Round what is in doubt: a quarter circle about each of its corners, joined up."""
    corners = box[[2, 3, 0, 3, 0, 1, 2, 1]].reshape(4, 1, 2)
    turns = (np.arange(4)[:, None] + np.linspace(0, 1, 4)) * np.pi / 2
    points = (corners + _RING_GAP * np.dstack([np.cos(turns), np.sin(turns)])).reshape(-1, 2)
    return _line(np.vstack([points, points[0]]), AMBER, 7)


def _beside_ring(room: FreeSpace, label: Label, box: Floats, inward: Floats, height: float) -> _Pin:
    """Find a place for the tag of what is in doubt, on the `inward` side."""
    (x, y), (across, down) = middles(box), box[2:] - box[:2] + 2 * _RING_GAP
    width = label.size(height)[0]
    # At a long side of an index lies more of the same card, and at a short side often the next one.
    aside = np.array([(across + width) / 2, 0] if across < down else [0, (down + height) / 2])
    place = room.near(np.array([x, y]) + aside * (1 if np.dot(aside, inward) >= 0 else -1), (width, height))
    return _Pin(label, place, height, np.clip(place, box[:2] - _RING_GAP, box[2:] + _RING_GAP))


def _melds_elsewhere(verdict: Verdict, labels: Sequence[Label]) -> list[Label]:
    """A tag that spells out each meld which takes a layoff from this photo but lies in the other."""
    if not verdict.breakdown:
        return []
    wanted = {label.onto for label in labels} - {label.meld for label in labels}
    melds = zip(verdict.breakdown.knocker.melds, meld_labels(verdict.breakdown, Side.KNOCKER), strict=True)
    return [
        replace(label, text=f" {label.text}: {spelt_out(meld.cards)} ")
        for meld, label in melds
        if label.meld in wanted
    ]


def _in_the_band(room: FreeSpace, melds: Sequence[Label], pins: Sequence[_Pin]) -> Iterator[_Pin]:
    """Line the melds up above the photo, each over its layoffs if it is the only one."""
    over = {label: np.mean([pin.at[0] for pin in pins if pin.label.onto == label.meld]) for label in melds}
    for at, label in enumerate(sorted(melds, key=lambda label: over[label])):
        x = over[label] if len(melds) == 1 else WIDTH * (at + 0.5) / len(melds)
        yield _Pin(label, room.near(np.array([x, _BAND / 2]), label.size(_NAME_HEIGHT)), _NAME_HEIGHT)


def _layoff_arrows(pins: Sequence[_Pin]) -> Iterator[Stroke]:
    for meld in sorted({pin.label.onto for pin in pins if pin.label.onto}):
        layoffs = [pin for pin in pins if pin.label.onto == meld]
        targets = [pin for pin in pins if pin.label.meld == meld]
        # Layoffs that lie together are joined by a bar, and share one arrow.
        pairs = sorted(product(layoffs, targets), key=lambda pair: _apart(*pair))
        while pairs:
            start, end = pairs[0]
            yield from _arrow(start, end)
            pairs = [pair for pair in pairs if _apart(pair[0], start) > _LINK_REACH * start.height]


def _apart(one: _Pin, other: _Pin) -> float:
    return float(np.hypot(*(one.at - other.at)))


def _arrow(start: _Pin, end: _Pin) -> list[Stroke]:
    chord = end.at - start.at
    bow = (start.at + end.at) / 2 + np.array([-chord[1], chord[0]]) * 0.12
    step = np.linspace(0, 1, 120)[:, None]
    curve = (1 - step) ** 2 * start.at + 2 * step * (1 - step) * bow + step**2 * end.at
    curve = curve[(np.abs(curve - end.at) > np.array(end.label.size(end.height)) / 2 + 6).any(axis=1)]
    if len(curve) < 2:
        return []
    tip, along = curve[-1], (curve[-1] - curve[-2]) / np.hypot(*(curve[-1] - curve[-2]))
    across = np.array([-along[1], along[0]])
    left, right = tip - 36 * along + 18 * across, tip - 36 * along - 18 * across
    rim, head = _line(np.array([tip, left, right, tip]), start.label.fill, 2, filled=True)
    shaft = curve[np.hypot(*(curve - tip).T) > 24][::-4]
    return [rim, *(_line(shaft, start.label.fill, 8) if len(shaft) > 1 else ()), head]


def _hand_names(
    room: FreeSpace, cards: Sequence[TableCard], lying: Sequence[CardShape], verdict: Verdict, below: bool
) -> Iterator[_Pin]:
    """Name each hand, on its side away from the other, or `below` to keep out of the way of arrows going up."""
    for side in Side:
        outlines = [
            place.outline for card, place in zip(cards, lying, strict=True) if side_of(card, verdict) is side
        ]
        if outlines:
            points = np.vstack(outlines)
            (x, y), reach = points.mean(axis=0), np.ptp(points[:, 1]) / 2 + _NAME_HEIGHT
            above = not below and y <= np.mean([place.centre[1] for place in lying]) + _NAME_HEIGHT
            label = Label(f" {side.capitalize()} ", PAPER, hand=side)
            wish = np.array([x, y - reach if above else y + reach])
            place = room.on_the_table(wish, label.size(_NAME_HEIGHT))
            # Where the photo ends close to the cards both names land between the hands, so each points to its own.
            edges = np.vstack([(outline + np.roll(outline, 1, axis=0)) / 2 for outline in outlines])
            root = edges[np.hypot(*(edges - place).T).argmin()]
            yield _Pin(label, place, _NAME_HEIGHT, root if np.hypot(*(place - wish)) > _NAME_HEIGHT else None)


def _stems_and_bars(pins: Sequence[_Pin]) -> Iterator[Stroke]:
    for pin in pins:
        if pin.root is not None:
            yield from _line(np.array([pin.root, pin.at]), pin.label.fill, 5)
    for one, other in combinations([pin for pin in pins if pin.label.meld or pin.label.onto], 2):
        if one.label == other.label and _apart(one, other) < _LINK_REACH * one.height:
            yield from _line(np.array([one.at, other.at]), one.label.fill, one.height * 0.3)


def _line(points: Floats, colour: Colour, width: float, filled: bool = False) -> list[Stroke]:
    """A stroke on top of a wider one, so that it shows on any table."""
    path = tuple((x, y) for x, y in points.tolist())
    return [Stroke(path, width + 4, contrasting(colour)), Stroke(path, width, colour, filled)]
