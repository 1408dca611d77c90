"""Frames for tests of the live logic that need no model: cards painted as blanks, and a reader that is told."""

from dataclasses import replace

import cv2
import numpy as np
from readings import HEIGHT, WIDTH, reading

from ginsight.vision import Photo
from ginsight.vision.tracking.motion import CameraMotion

SHRINK = 4
"""Frames are painted this much smaller than the readings' pixels, since nothing looks closer."""
TABLE, PAPER, INK, ARM, GLARE = 60, 210, 20, 130, 255


class ToldReader:
    def __init__(self):
        self.next, self.reads = reading(), 0

    def read(self, photo, thorough=True):
        self.reads += 1
        return self.next


def names(cards):
    return {str(seen.card) for seen in cards}


def without(cards, text):
    return [seen for seen in cards if str(seen.card) not in text.split()]


def shifted(cards, pixels):
    """As a jolted camera sees them: elsewhere in the frame, and in an overhead view of another origin."""
    moved = map(CameraMotion(1, pixels).carry, cards)
    return [replace(seen, place=replace(seen.place, x=seen.place.x + pixels.real / 7)) for seen in moved]


def shot(cards, arm="", glare=""):
    """A frame of these cards and its reading, which lacks those named as under an `arm` or under `glare`."""
    pixels = np.full((HEIGHT // SHRINK, WIDTH // SHRINK, 3), TABLE, np.uint8)

    def paint(points, grey):
        cv2.fillConvexPoly(pixels, (np.array(points) / SHRINK).round().astype(np.int32), (grey,) * 3)

    def index(seen, margin):
        left, top, right, bottom = np.add(seen.corners[0], (-margin, -margin, margin, margin))
        return (left, top), (right, top), (right, bottom), (left, bottom)

    for seen in cards:
        paint(seen.outline, PAPER)
    for seen in cards:
        paint(index(seen, -4), INK + 12 * seen.card.rank % 60)
    for seen in cards:
        if str(seen.card) in arm.split():
            paint(seen.outline, ARM)
        if str(seen.card) in glare.split():
            paint(index(seen, 8), GLARE)
    return Photo(WIDTH, HEIGHT, b"", pixels), reading(without(cards, f"{arm} {glare}"))
