"""Following what a reading gives only a box for: face-down cards, and face-up cards that could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass

from ginsight.vision.reading import Box
from ginsight.vision.tracking.motion import CameraMotion, middle_of

SAME_BOX = 0.25
"""Of a box's shorter side: how far its middle may stray between frames."""
LYING_SECONDS = 0.45
"""What has not kept its place for this long is in someone's hand, or was a trick of one frame."""


@dataclass(slots=True)
class BoxTrack:
    box: Box
    """In the table's pixels, where it was first seen."""
    since: float
    until: float

    @property
    def confirmed(self) -> bool:
        return self.until - self.since >= LYING_SECONDS

    @property
    def centre(self) -> complex:
        return middle_of(self.box)

    def is_at(self, point: complex) -> bool:
        left, top, right, bottom = self.box
        return abs(point - self.centre) < SAME_BOX * min(right - left, bottom - top)


class BoxTracks:
    """The boxes of one kind. One that is no longer seen is remembered for `kept_seconds`."""

    def __init__(self, kept_seconds: float) -> None:
        self.tracks: list[BoxTrack] = []
        self._kept_seconds = kept_seconds

    def add(self, boxes: Iterable[Box], motion: CameraMotion, now: float) -> None:
        for box in map(motion.undone.carry_box, boxes):
            if known := next((track for track in self.tracks if track.is_at(middle_of(box))), None):
                known.until = now
            else:
                self.tracks.append(BoxTrack(box, now, now))
        self._forget(now)

    def hold(self, then: float, now: float) -> None:
        """Nothing has changed between these times."""
        for track in self.tracks:
            track.until = now if track.until == then else track.until
        self._forget(now)

    def lying(self, motion: CameraMotion) -> tuple[Box, ...]:
        """In the pixels of the frame that had this motion."""
        return tuple(motion.carry_box(track.box) for track in self.tracks if track.confirmed)

    def _forget(self, now: float) -> None:
        self.tracks = [
            track
            for track in self.tracks
            if now - track.until <= (self._kept_seconds if track.confirmed else LYING_SECONDS)
        ]
