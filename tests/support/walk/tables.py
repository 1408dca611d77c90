"""The photos of the walk, and a reader that knows them by sight, so that new weights cannot change a scene."""

from dataclasses import replace
from functools import cache

import numpy as np
from drawn_tables import photographed, rows
from page_photos import DEFENDER, KNOCKER, TABLES

from ginsight.scoring import Card
from ginsight.vision.reading import Doubt

SIZE = 1280, 720
_GLANCE = 160
"""Pixels across, at which any two of these tables differ."""

_HANDS = TABLES | {
    "KH unsure": (KNOCKER, DEFENDER),
    "5D unread": (KNOCKER, DEFENDER),
    "a discard": (KNOCKER, DEFENDER),
    "over the limit": (KNOCKER.replace("3C", "KC AD").replace("9H", ""), DEFENDER),
    "KH unsure, alone": (DEFENDER,),
    "no cards": ("AS",),
}


@cache
def table(name):
    """The photo and its reading. Each is turned a little further than the last, so that no two look alike."""
    piles = [pile for at, hand in enumerate(_HANDS[name]) for pile in rows(hand, y=-4.0 * at)]
    if name == "a discard":
        piles += [[replace(placed, x=6.5) for placed in pile] for pile in rows("QH", y=-2.0)]
    photo, reading = photographed(
        piles, SIZE, turn=0.0 if name in TABLES else 0.015 * list(_HANDS).index(name)
    )
    cards = {str(seen.card): seen for seen in reading.cards}
    if name.startswith("KH unsure"):
        doubt = {"confidence": 0.6, "doubt": Doubt.UNCLEAR, "alternatives": (Card.parse("4H"),)}
        reading = replace(reading, cards=tuple((cards | {"KH": replace(cards["KH"], **doubt)}).values()))
    if name == "5D unread":
        corners = np.array(cards.pop("5D").outline, int)
        box = (*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
        reading = replace(reading, cards=tuple(cards.values()), unread=(box,))
    return photo, replace(reading, cards=()) if name == "no cards" else reading


@cache
def jpeg(name):
    return table(name)[0].jpeg(SIZE[0])


def _glance(photo):
    return photo.pixels(_GLANCE).astype(float)


class KnowingReader:
    def __init__(self):
        self._known = [(_glance(photo), reading) for photo, reading in map(table, _HANDS)]

    def read(self, photo, thorough=True, before=None):
        if (photo.width, photo.height) != SIZE:  # the page's sample table
            return table("knock")[1]
        glance = _glance(photo)
        return min(self._known, key=lambda known: np.abs(known[0] - glance).mean())[1]
