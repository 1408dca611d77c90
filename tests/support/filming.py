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


def shot(cards, arm="", glare="", cover=(0, 0), cloth=None, **more):
    """A frame of these cards and its reading, which lacks those named as under an `arm` or under `glare`.

    `cover` hides the frame from one share of its height to another. `more` are other fields of the reading.
    """
    pixels = np.full((HEIGHT // SHRINK, WIDTH // SHRINK, 3), CLOTH, np.uint8)
    pixels = pixels if cloth is None else cloth.copy()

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
    top, bottom = (share * HEIGHT for share in cover)
    pixels[round(top / SHRINK) : round(bottom / SHRINK)] = ARM
    showing = [
        each
        for each in without(cards, f"{arm} {glare}")
        for x, y in [each.corners[0][:2]]
        if 0 <= x < WIDTH and 0 <= y < HEIGHT and not top <= y < bottom
    ]
    return Photo(WIDTH, HEIGHT, b"", pixels), replace(reading(showing), **more)


def printed_cloth(shift=0j):
    """Patches of many colours, none of which is the table's usual one, as a camera that is shifted so sees them."""
    patches = np.random.default_rng(0).integers(20, 180, (12, 16, 3), np.uint8)
    cloth = cv2.resize(patches, (WIDTH // SHRINK, HEIGHT // SHRINK))
    return np.roll(cloth, (round(shift.imag / SHRINK), round(shift.real / SHRINK)), (0, 1))


STEP = 0.25


def lying(near=KNOCKER, far=DEFENDER):
    return [*hand(near, y=3), *hand(far, y=-3, turn=pi)]


TABLE = lying()
"""The near hand scores 7."""
NEXT = lying(*ANOTHER)
EITHER = lying(far="KC KD KH | JC JD JH | 2S 3S 4S | 6D")
"""Either hand could have knocked."""
STAND_IN = seen("KS", -3.3, -1.8)
"""Close enough to the far hand to pass for its tenth card."""


class Film:
    def __init__(self, rules=STANDARD, cloth=None):
        self.reader, self.cloth = ToldReader(), cloth
        self.watcher = Watcher(self.reader, rules)
        self.now, self.findings, self.times, self.withdrawals = 0.0, [], [], []

    def show(self, cards, seconds=STEP, step=STEP, **hidden):
        self.photo, self.reader.next = shot(cards, **{"cloth": self.cloth, **hidden})
        for _ in range(round(seconds / step)):
            self.sight = self.watcher.see(self.photo, self.now)
            if self.sight.withdrawal:
                self.withdrawals.append(self.sight.withdrawal)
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
