"""Which card of a frame is which of those already known: they are matched by where they lie."""

from collections.abc import Iterator, Sequence

from ginsight.vision.reading import Doubt, Reading, SeenCard
from ginsight.vision.tracking.motion import CameraMotion, centre_gap, common_motion, index_gap
from ginsight.vision.tracking.thumbnail import Thumbnail
from ginsight.vision.tracking.track import FrameContext, Track

# Card widths.
SAME_INDEX = 0.1
"""Indices are found more exactly than this, and in the tightest fan they are twice as far apart."""
SAME_CENTRE = 0.3
"""For a card that shows its other corner now: a centre estimated from one index is off by up to half of this."""

UNSEEN_HAND_SECONDS = 0.8
"""Between two frames this far apart a player could have reached in and out."""
ANOTHER_DEAL = 4
"""So many cards that take new names at once were not misread: the video was cut, or the table laid afresh."""
MOST_TRACKED = 64
"""A frame with more cards than a deck and a few false ones shows no game, and would be slow to match."""


def is_at(known: SeenCard, seen: SeenCard) -> bool:
    """Whether something seen lies where a known card does."""
    gap = index_gap(known, seen)
    other_corner = gap > 1 and seen.card == known.card
    return gap < SAME_INDEX or (other_corner and centre_gap(known, seen) < SAME_CENTRE)


class TrackSet:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self.motion = CameraMotion()
        self.time = float("-inf")

    @property
    def confirmed(self) -> list[Track]:
        return [track for track in self._tracks if track.confirmed]

    def hold(self, now: float) -> None:
        """This frame shows what the last one did."""
        for track in self._tracks:
            track.hold(self.time, now)
        self.time = now
        self._tracks = [track for track in self._tracks if not track.lapsed(now)]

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

    def _follow_camera(self, cards: Sequence[SeenCard]) -> None:
        sure = {seen.card: seen for seen in cards if seen.sure}
        pairs = [(track.anchor, sure[name]) for track in self._tracks if (name := track.card) in sure]
        self.motion = common_motion(pairs) or (self.motion if self._tracks else CameraMotion())

    def _matches(self, cards: Sequence[SeenCard]) -> Iterator[tuple[Track, int]]:
        """Each track with the number of the card at its spot, preferring one of its own name."""
        on_table = list(map(self.motion.undone.carry, cards))
        near = [
            (seen.card != track.card, index_gap(track.anchor, seen), track, at)
            for track in self._tracks
            for at, seen in enumerate(on_table)
            if is_at(track.anchor, seen) or is_at(track.shape, seen)
        ]
        used: set[Track | int] = set()
        for _, _, track, at in sorted(near, key=lambda pair: pair[:2]):
            if used.isdisjoint((track, at)):
                used |= {track, at}
                yield track, at
