"""Frames in, and out the cards that lie on the table: reads a frame only when that could tell something new."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ginsight.vision.photo import Photo
from ginsight.vision.reader import Reader
from ginsight.vision.reading import Hint, Reading, SeenCard
from ginsight.vision.tracking.arrivals import Arrival
from ginsight.vision.tracking.composite import ReadFrame, composite
from ginsight.vision.tracking.matching import TrackSet
from ginsight.vision.tracking.size_check import SizeCheck
from ginsight.vision.tracking.thumbnail import Thumbnail
from ginsight.vision.tracking.track import Track

REREAD_SECONDS = 0.95
"""An unchanged scene is first read again after a second. Just under, so that an early frame is not passed over."""
REREAD_SHARE = 0.5
"""Later it is read again after this share of the time for which it has been unchanged: ever more rarely."""


@dataclass(frozen=True, slots=True)
class Still:
    """The clearest frame since the last card was laid, with all that is known of the table as one reading of it."""

    photo: Photo
    reading: Reading
    arrivals: Mapping[SeenCard, Arrival]


class Tracker:
    """Follows the cards in one camera's frames. It is told the time, and keeps no clock."""

    def __init__(self, reader: Reader) -> None:
        self.changed = True
        """Whether the last frame differed from the last that was read."""
        self.hints: tuple[Hint, ...] = ()
        self._reader = reader
        self._tracks, self._size_check = TrackSet(), SizeCheck(reader)
        self._thumbnail: Thumbnail | None = None
        self._clearest: ReadFrame | None = None
        self._before: Reading | None = None
        """Lets a changed frame be read quickly. A scene at rest is searched afresh, in case that size was wrong."""
        self._changed_at = self._read_at = 0.0

    @property
    def tracks(self) -> list[Track]:
        return self._tracks.confirmed

    @property
    def time(self) -> float:
        """Of the last frame."""
        return self._tracks.time

    @property
    def last_laid_at(self) -> float:
        """When a card was last laid or moved."""
        return max((*(track.since for track in self.tracks), *self.unread_since), default=self.time)

    @property
    def unread_since(self) -> list[float]:
        """When each card was laid that lies face up and has never been read."""
        return [box.since for box in self._tracks.unread.tracks if box.confirmed]

    @property
    def too_small(self) -> bool:
        """Whether the camera is so far away that cards cannot be read."""
        return self._size_check.too_small

    def see(self, photo: Photo, now: float) -> bool:
        """Take the frame of `now`, in seconds on any clock, and say whether it was read."""
        thumbnail = Thumbnail(photo)
        # Against the last frame that was read, so that a slow change adds up until it is noticed.
        self.changed = self._thumbnail is None or not thumbnail.shows_the_same_as(self._thumbnail)
        if self.changed:
            self._changed_at = now
        else:
            self._tracks.hold(now)
        wait = max(REREAD_SECONDS, REREAD_SHARE * (self._read_at - self._changed_at))
        due = self.changed or now - self._read_at >= wait
        if due:
            self._read(photo, thumbnail, now)
        return due

    def cards(self, *, in_view: bool) -> tuple[SeenCard, ...]:
        """In the last frame's pixels: the cards that it showed, or else those that are only remembered."""
        chosen = [track for track in self.tracks if (track.read_at == self.time) == in_view]
        return tuple(self._tracks.motion.carry(track.combined()) for track in chosen)

    def still(self, tracks: Sequence[Track]) -> Still | None:
        """None until a frame has shown enough cards to place the others by."""
        frame = self._clearest
        if frame is None or (reading := composite(frame, tracks)) is None:
            return None
        backs, unread = self._tracks.backs.lying(frame.motion), self._tracks.unread.lying(frame.motion)
        by_outline = {frame.motion.carry(track.shape).outline: self.arrival(track) for track in tracks}
        arrivals = {seen: by_outline[seen.outline] for seen in reading.cards if seen.outline in by_outline}
        return Still(frame.photo, replace(reading, backs=backs, unread=unread), arrivals)

    def arrival(self, track: Track) -> Arrival:
        return self._tracks.arrivals.of(track)

    def _read(self, photo: Photo, thumbnail: Thumbnail, now: float) -> None:
        if self._thumbnail and self._thumbnail.size != thumbnail.size:  # the phone was turned on its side
            self._tracks, self._clearest, self._before = TrackSet(), None, None
        reading = self._reader.read(photo, thorough=False, before=self._before if self.changed else None)
        self._before = reading
        self._tracks.add(reading, thumbnail, now)
        self._size_check.add(photo, reading, now, self._changed_at)
        self._thumbnail, self._read_at, self.hints = thumbnail, now, reading.hints
        frame, best = ReadFrame(photo, reading, self._tracks.motion, now), self._clearest
        if best is None or best.time < self.last_laid_at or frame.quality >= best.quality:
            self._clearest = frame
