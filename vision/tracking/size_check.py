"""Noticing that the camera is too far away. A quick reading may then find no card, as on an empty table."""

from statistics import median

from ginsight.vision.photo import Photo
from ginsight.vision.reader import Reader
from ginsight.vision.reading import Reading

STEADY_SECONDS = 0.95
"""How long the cards must have looked too small. One blurred frame says nothing about the camera's place."""
SEARCH_SECONDS, BUSY_SEARCH_SECONDS = 5.0, 20.0
"""The least time between thorough searches, which are slow: of a scene at rest, and of one that keeps changing."""
FEWEST_FOUND = 3
"""Cards that a thorough search must find. One or two may be print or a pattern."""
MARGINAL_INDEX = 1 / 75
"""Of the frame's long side. With smaller indices a quick reading names some cards clearly and misses the rest."""


def _is_marginal(reading: Reading) -> bool:
    sizes = [
        max(right - left, bottom - top) for seen in reading.cards for left, top, right, bottom in seen.corners
    ]
    return median(sizes) < MARGINAL_INDEX * max(reading.width, reading.height)


class SizeCheck:
    def __init__(self, reader: Reader) -> None:
        self.too_small = False
        self._reader = reader
        self._small_since: float | None = None
        self._began: float | None = None
        self._searched_at = float("-inf")

    def add(self, photo: Photo, reading: Reading, now: float, changed_at: float) -> None:
        """The frame of `now` with its quick reading, and when the scene last changed."""
        self._began = now if self._began is None else self._began
        sure = [seen.sure for seen in reading.cards]
        if any(hint.code == "too_far" for hint in reading.hints) and not all(sure):
            self._small_since = now if self._small_since is None else self._small_since
            self.too_small |= now - self._small_since >= STEADY_SECONDS
            return
        self._small_since = None
        at_rest = now > changed_at and now - self._searched_at >= SEARCH_SECONDS
        overdue = now - max(self._searched_at, self._began) >= BUSY_SEARCH_SECONDS
        if any(sure) and not _is_marginal(reading):
            self.too_small = False
        elif changed_at > self._searched_at and (at_rest or overdue):
            self._searched_at = now
            self.too_small = len(self._reader.read(photo).cards) >= len(sure) + FEWEST_FOUND
