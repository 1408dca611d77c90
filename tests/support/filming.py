"""Frames for tests of the live logic that need no model: cards painted as blanks, and a reader that is told."""

from dataclasses import replace
from math import pi

import cv2
import numpy as np
from readings import ANOTHER, DEFENDER, HEIGHT, KNOCKER, WIDTH, hand, reading, seen

from ginsight.api.live.watcher import Watcher
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Photo
from ginsight.vision.tracking.motion import CameraMotion

SHRINK = 4
"""Frames are painted this much smaller than the readings' pixels, since nothing looks closer."""
CLOTH, PAPER, INK, ARM, GLARE = 60, 210, 20, 130, 255


class ToldReader:
    def __init__(self):
        self.next, self.reads = reading(), 0
        self.on_a_closer_look = None

    def read(self, photo, thorough=True, before=None):
        self.reads += 1
        return (thorough and self.on_a_closer_look) or self.next


def names(cards):
    return {str(each.card) for each in cards}


def without(cards, text):
    return [each for each in cards if str(each.card) not in text.split()]


def shifted(cards, pixels):
    """As a jolted camera sees them: elsewhere in the frame, and in an overhead view of another origin."""
    moved = map(CameraMotion(1, pixels).carry, cards)
    return [replace(each, place=replace(each.place, x=each.place.x + pixels.real / 7)) for each in moved]


def shot(cards, arm="", glare="", **more):
    """A frame of these cards and its reading, which lacks those named as under an `arm` or under `glare`.

    `more` are other fields of the reading.
    """
    pixels = np.full((HEIGHT // SHRINK, WIDTH // SHRINK, 3), CLOTH, np.uint8)

    def paint(points, grey):
        cv2.fillConvexPoly(pixels, (np.array(points) / SHRINK).round().astype(np.int32), (grey,) * 3)

    def index(each, margin):
        left, top, right, bottom = np.add(each.corners[0], (-margin, -margin, margin, margin))
        return (left, top), (right, top), (right, bottom), (left, bottom)

    for each in cards:
        paint(each.outline, PAPER)
    for each in cards:
        paint(index(each, -4), INK + 12 * each.card.rank % 60)
    for each in cards:
        if str(each.card) in arm.split():
            paint(each.outline, ARM)
        if str(each.card) in glare.split():
            paint(index(each, 8), GLARE)
    return Photo(WIDTH, HEIGHT, b"", pixels), replace(reading(without(cards, f"{arm} {glare}")), **more)


STEP = 0.25


def lying(near=KNOCKER, far=DEFENDER):
    return [*hand(near, y=3), *hand(far, y=-3, turn=pi)]


TABLE = lying()
"""The near hand scores 7."""
NEXT = lying(*ANOTHER)
STAND_IN = seen("KS", -3.3, -1.8)
"""Close enough to the far hand to pass for its tenth card."""


class Film:
    def __init__(self, rules=STANDARD):
        self.reader = ToldReader()
        self.watcher = Watcher(self.reader, rules)
        self.now, self.findings, self.times, self.withdrawals = 0.0, [], [], []

    def show(self, cards, seconds=STEP, step=STEP, **hidden):
        self.photo, self.reader.next = shot(cards, **hidden)
        for _ in range(round(seconds / step)):
            self.sight = self.watcher.see(self.photo, self.now)
            if self.sight.withdrawal:
                self.withdrawals.append(self.sight.withdrawal.message)
            if self.sight.finding:
                self.findings.append(self.sight.finding)
                self.times.append(self.now)
            self.now += step
        return self

    def lay(self, cards, beside=(), step=STEP):
        for count in range(1, len(cards) + 1):
            self.show([*beside, *cards[:count]], step)
        return self

    @property
    def called(self):
        verdicts = [finding.verdict for finding in self.findings]
        return [(each.status, each.breakdown and each.breakdown.points) for each in verdicts]
