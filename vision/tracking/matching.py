"""Which card of a frame is which of those already known: they are matched by where they lie."""

from collections.abc import Iterator, Sequence

import numpy as np

from ginsight.vision.reading import Doubt, Reading, SeenCard
from ginsight.vision.tracking.arrivals import Arrivals
from ginsight.vision.tracking.boxes import BoxTrack, BoxTracks
from ginsight.vision.tracking.motion import CameraMotion, centre_of, common_motion, index_gap, is_at, width_of
from ginsight.vision.tracking.thumbnail import Thumbnail
from ginsight.vision.tracking.track import KEPT_SECONDS, FrameContext, Track

UNSEEN_HAND_SECONDS = 0.8
"""Between two frames this far apart a player could have reached in and out."""
ANOTHER_DEAL = 4
"""So many cards that take new names at once were not misread: the video was cut, or the table laid afresh."""
BACKS_KEPT_SECONDS = 30.0
"""The stock stays where it is, and an arm may rest on it for as long as the hands take to lay."""
FARTHEST = 2.0
"""Card widths between the centres of two outlines that share an index, even if one was guessed the wrong way round."""
MOST_TRACKED = 64
"""A frame with more cards than a deck and a few false ones shows no game, and would be slow to match."""


class TrackSet:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self.arrivals = Arrivals()
        self.backs, self.unread = BoxTracks(BACKS_KEPT_SECONDS), BoxTracks(KEPT_SECONDS)
        self.motion = CameraMotion()
        self.time = float("-inf")

    @property
    def confirmed(self) -> list[Track]:
        return [track for track in self._tracks if track.confirmed]

    def hold(self, now: float) -> None:
        """This frame shows what the last one did."""
        for track in self._tracks:
            track.hold(self.time, now)
        self.backs.hold(self.time, now)
        self.unread.hold(self.time, now)
        self.time = now
        self._tracks = [track for track in self._tracks if not track.lapsed(now)]
        self.arrivals.update(self._tracks, (), now)

    def add(self, reading: Reading, thumbnail: Thumbnail, now: float) -> None:
        cards = [seen for seen in reading.cards if seen.doubt is not Doubt.PICTURE]
        cards = cards if len(cards) <= MOST_TRACKED else []
        self._follow_camera(cards)
        found = dict(self._matches(cards))
        renamed = sum(cards[at].sure and cards[at].card != track.card for track, at in found.items())
        unbroken = now - self.time < UNSEEN_HAND_SECONDS and renamed < ANOTHER_DEAL
        frame, self.time = FrameContext(now, thumbnail, self.motion, len(cards), unbroken), now
        # A deck has one of each card: one that is read elsewhere has been moved, however recently it was here.
        named = {seen.card for seen in cards if seen.sure and not seen.card.is_joker}
        kept = []
        for track in self._tracks:
            if track in found:
                track.see(cards[found[track]], frame)
            else:
                track.miss(frame)
            if not track.lapsed(now) and (track.read_at == now or track.card not in named):
                kept.append(track)
        taken = set(found.values())
        self._tracks = kept + [Track(seen, frame) for at, seen in enumerate(cards) if at not in taken]
        self.arrivals.update(self._tracks, self.unread.tracks, now)
        self.backs.add(reading.backs[:MOST_TRACKED], self.motion, now)
        self.unread.add(reading.unread[:MOST_TRACKED], self.motion, now)
        self.unread.tracks = [box for box in self.unread.tracks if not self._is_known(box)]

    def _is_known(self, box: BoxTrack) -> bool:
        """Whether an unread card is one that another frame did read: now under a thumb or glare, or clear at last."""
        left, top, right, bottom = box.box

        def inside(point: complex) -> bool:
            return left <= point.real <= right and top <= point.imag <= bottom

        return any(
            box.is_at(centre_of(track.shape))
            or (track.read_at < box.until and inside(centre_of(track.shape)))
            for track in self.confirmed
        )

    def _follow_camera(self, cards: Sequence[SeenCard]) -> None:
        sure = {seen.card: seen for seen in cards if seen.sure}
        pairs = [(track.anchor, sure[name]) for track in self._tracks if (name := track.card) in sure]
        self.motion = common_motion(pairs) or (self.motion if self._tracks else CameraMotion())

    def _matches(self, cards: Sequence[SeenCard]) -> Iterator[tuple[Track, int]]:
        """Each track with the number of the card at its spot, preferring one of its own name."""
        on_table = list(map(self.motion.undone.carry, cards))
        centres, near = np.array([centre_of(seen) for seen in on_table]), []
        for track in self._tracks:
            within_reach = abs(centres - centre_of(track.shape)) < FARTHEST * width_of(track.shape)
            near += [
                (seen.card != track.card, index_gap(track.anchor, seen), track, at)
                for at, seen in enumerate(on_table)
                if within_reach[at] and (is_at(track.anchor, seen) or is_at(track.shape, seen))
            ]
        used: set[Track | int] = set()
        for _, _, track, at in sorted(near, key=lambda pair: pair[:2]):
            if used.isdisjoint((track, at)):
                used |= {track, at}
                yield track, at
