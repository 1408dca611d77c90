"""One photo with every card marked where it lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from ginsight.api.annotate import paint
from ginsight.api.annotate.framing import WIDTH, frame
from ginsight.api.annotate.paint import AMBER, INK, PAPER, Colour, Floats, Pixels
from ginsight.api.annotate.placing import Lying, Room, lined_up, middles
from ginsight.api.annotate.tags import UNSURE, Tag, card_tags, meld_tags, side_of
from ginsight.api.referee import TableCard, Verdict
from ginsight.scoring import Side
from ginsight.scoring.cards import labels
from ginsight.vision import Photo
from ginsight.vision.reading import Box

_SMALLEST_TAG, _LARGEST_TAG = 46, 76
"""Pixels. The smallest is still legible on a phone; between them a tag grows with the room it has."""
_NAME_HEIGHT = 60
_HALO = 3
"""Pixels left bare round an index: a stem that touched a 6 would make it look like another sign."""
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
    """A tag in its place, with a stem to the point it belongs to."""

    tag: Tag
    at: Floats
    height: float
    root: Floats | None = None


def marked(photo: Photo, number: int, verdict: Verdict) -> Pixels:
    """Photo `number` of the verdict. With no score all of it is shown, since a card may have been missed."""
    shown = [(each, each.seen) for each in verdict.cards if each.photo == number and each.seen and each.box]
    shown = sorted(shown, key=lambda pair: pair[0].seat is None)[:_MOST_TAGS]
    cards = [each for each, _ in shown]
    tags = card_tags(verdict)
    elsewhere = _melds_elsewhere(verdict, [tags[each.id] for each in cards])
    reading = verdict.readings[number]
    view = frame(photo, reading, verdict.breakdown is None, _BAND if elsewhere else 0)
    canvas = view.pixels
    lying = [Lying(seen.pile, view.place(seen.corners), view.place(seen.outline)) for _, seen in shown]
    boxes = [box for seen in (*reading.cards, *reading.glimpses) for box in seen.corners]
    every_index = view.place(boxes).reshape(-1, 4) + np.array([-1, -1, 1, 1]) * _HALO
    patches = [(area, canvas[area].copy()) for area in map(_area, every_index)]
    room = Room(canvas.shape[1], canvas.shape[0], lying, every_index)

    indices = lined_up(lying)
    height = _tag_height(indices)
    pins = list(_by_their_cards(room, [tags[each.id] for each in cards], lying, indices, height))
    pins += list(_in_the_band(room, elsewhere, pins))
    inward = {
        each.box: card.centre - middles(card.indices[0]) for each, card in zip(cards, lying, strict=True)
    }
    for box, tag in _doubts(cards, verdict, number).items():
        pins.append(_ring(canvas, room, tag, view.place(box), inward.get(box, np.zeros(2)), height))
    pins += _hand_names(room, cards, lying, verdict, below=bool(elsewhere))

    _layoff_arrows(canvas, pins)
    _draw(canvas, pins)
    # Lines may cross an index, so each is put back on top: the picture must never hide the evidence.
    for area, patch in patches:
        canvas[area] = patch
    return canvas


def _area(box: Floats) -> tuple[slice, slice]:
    left, top, right, bottom = np.maximum(np.rint(box), 0).astype(int)
    return slice(top, bottom), slice(left, right)


def _tag_height(indices: Sequence[Floats]) -> float:
    if len(indices) < 2:
        return _LARGEST_TAG
    points = middles(np.array(indices))
    nearest = np.sort(np.abs(points[:, None] - points).max(axis=2), axis=1)[:, 1]
    return float(np.clip(np.quantile(nearest, 0.25) - 6, _SMALLEST_TAG, _LARGEST_TAG))


def _by_their_cards(
    room: Room, tags: Sequence[Tag], cards: Sequence[Lying], indices: Sequence[Floats], height: float
) -> Iterator[_Pin]:
    for pile in dict.fromkeys(card.pile for card in cards):
        members = [at for at, card in enumerate(cards) if card.pile == pile]
        sizes = [tags[at].size(height) for at in members]
        spots = room.for_pile([cards[at] for at in members], [indices[at] for at in members], sizes)
        yield from (
            _Pin(tags[at], place, height, root) for at, (place, root) in zip(members, spots, strict=True)
        )


def _doubts(cards: Sequence[TableCard], verdict: Verdict, number: int) -> dict[Box, Tag]:
    """What the questions point at, and the unsure cards of either hand, which are named as they were read."""
    doubts: dict[Box, Tag] = {}
    for question in verdict.questions[:_MOST_TAGS]:
        boxes = [each.box for each in cards if each.id in question.cards]
        if not 0 < len(boxes) <= _MOST_RINGS:
            boxes = [question.box] if question.photo == number else []
        doubts |= {box: UNSURE for box in boxes if box}
    for each in cards:
        if each.box and not each.sure and (each.seat is not None or each.box in doubts):
            doubts[each.box] = replace(UNSURE, text=f"{each.card.label}?")
    return doubts


def _ring(canvas: Pixels, room: Room, tag: Tag, box: Floats, inward: Floats, height: float) -> _Pin:
    """Ring what is in doubt, and find a place for its tag on the `inward` side."""
    (x, y), (across, down) = middles(box), box[2:] - box[:2] + 16
    _line(canvas, paint.rounded((x, y), (across, down), 12), AMBER, 7, closed=True)
    width = tag.size(height)[0]
    # At a long side of an index lies more of the same card, and at a short side often the next one.
    aside = np.array([(across + width) / 2, 0] if across < down else [0, (down + height) / 2])
    place = room.near(np.array([x, y]) + aside * (1 if np.dot(aside, inward) >= 0 else -1), (width, height))
    return _Pin(tag, place, height, np.clip(place, box[:2] - 8, box[2:] + 8))


def _melds_elsewhere(verdict: Verdict, tags: Sequence[Tag]) -> list[Tag]:
    """A tag that spells out each meld which takes a layoff from this photo but lies in the other."""
    if not verdict.breakdown:
        return []
    wanted = {tag.onto for tag in tags} - {tag.meld for tag in tags}
    melds = zip(verdict.breakdown.knocker.melds, meld_tags(verdict.breakdown, Side.KNOCKER), strict=True)
    return [
        replace(tag, text=f" {tag.text}: {labels(meld.cards)} ") for meld, tag in melds if tag.meld in wanted
    ]


def _in_the_band(room: Room, melds: Sequence[Tag], pins: Sequence[_Pin]) -> Iterator[_Pin]:
    """Line the melds up above the photo, each over its layoffs if it is the only one."""
    over = {tag: np.mean([pin.at[0] for pin in pins if pin.tag.onto == tag.meld]) for tag in melds}
    for at, tag in enumerate(sorted(melds, key=lambda tag: over[tag])):
        x = over[tag] if len(melds) == 1 else WIDTH * (at + 0.5) / len(melds)
        yield _Pin(tag, room.near(np.array([x, _BAND / 2]), tag.size(_NAME_HEIGHT)), _NAME_HEIGHT)


def _layoff_arrows(canvas: Pixels, pins: Sequence[_Pin]) -> None:
    for meld in sorted({pin.tag.onto for pin in pins if pin.tag.onto}):
        layoffs = [pin for pin in pins if pin.tag.onto == meld]
        targets = [pin for pin in pins if pin.tag.meld == meld]
        # Layoffs that lie together are joined by a bar, and share one arrow.
        pairs = sorted(product(layoffs, targets), key=lambda pair: _apart(*pair))
        while pairs:
            start, end = pairs[0]
            _arrow(canvas, start, end)
            pairs = [pair for pair in pairs if _apart(pair[0], start) > _LINK_REACH * start.height]


def _apart(one: _Pin, other: _Pin) -> float:
    return float(np.hypot(*(one.at - other.at)))


def _arrow(canvas: Pixels, start: _Pin, end: _Pin) -> None:
    chord = end.at - start.at
    bow = (start.at + end.at) / 2 + np.array([-chord[1], chord[0]]) * 0.12
    step = np.linspace(0, 1, 120)[:, None]
    curve = (1 - step) ** 2 * start.at + 2 * step * (1 - step) * bow + step**2 * end.at
    curve = curve[(np.abs(curve - end.at) > np.array(end.tag.size(end.height)) / 2 + 6).any(axis=1)]
    if len(curve) < 2:
        return
    tip, along = curve[-1], (curve[-1] - curve[-2]) / np.hypot(*(curve[-1] - curve[-2]))
    across = np.array([-along[1], along[0]])
    head = np.array([tip, tip - 36 * along + 18 * across, tip - 36 * along - 18 * across])
    shaft = curve[np.hypot(*(curve - tip).T) > 24][::-4]
    paint.stroke(canvas, head, INK, 6, closed=True)
    if len(shaft):
        _line(canvas, shaft, start.tag.fill, 8)
    paint.polygon(canvas, head, start.tag.fill)


def _hand_names(
    room: Room, cards: Sequence[TableCard], lying: Sequence[Lying], verdict: Verdict, below: bool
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
            tag = Tag(f" {side.capitalize()} ", PAPER)
            wish = np.array([x, y - reach if above else y + reach])
            yield _Pin(tag, room.on_the_table(wish, tag.size(_NAME_HEIGHT)), _NAME_HEIGHT)


def _draw(canvas: Pixels, pins: Sequence[_Pin]) -> None:
    for pin in pins:
        if pin.root is not None:
            _line(canvas, np.array([pin.root, pin.at]), pin.tag.fill, 5)
    for one, other in combinations([pin for pin in pins if pin.tag.meld or pin.tag.onto], 2):
        if one.tag == other.tag and _apart(one, other) < _LINK_REACH * one.height:
            _line(canvas, np.array([one.at, other.at]), one.tag.fill, one.height * 0.3)
    for pin in pins:
        pin.tag.draw(canvas, (pin.at[0], pin.at[1]), pin.height)


def _line(canvas: Pixels, points: Floats, colour: Colour, width: float, closed: bool = False) -> None:
    paint.stroke(canvas, points, PAPER if colour == INK else INK, width + 4, closed)
    paint.stroke(canvas, points, colour, width, closed)
