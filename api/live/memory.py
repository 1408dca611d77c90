"""The cards on the table, as all recent frames together show them."""

from collections.abc import Iterator, Sequence

from ginsight.api.live.glance import Glance
from ginsight.api.live.motion import Motion, centre_gap, common_motion, index_gap
from ginsight.api.live.track import Look, Track
from ginsight.api.referee.sightings import is_crowded
from ginsight.vision.reading import Doubt, Reading, SeenCard

# Card widths.
SAME_INDEX = 0.1
"""Indices are found more exactly than this, and in the tightest fan they are twice as far apart."""
SAME_CENTRE = 0.3
"""For a card that shows its other corner now: a centre estimated from one index is off by up to half of this."""

UNSEEN_HAND_SECONDS = 0.8
"""Between two frames this far apart a player could have reached in and out."""
ANOTHER_DEAL = 4
"""So many cards that take new names at once were not misread: the video was cut, or the table laid afresh."""


def is_at(known: SeenCard, seen: SeenCard) -> bool:
    """Whether something seen lies where a known card does."""
    gap = index_gap(known, seen)
    other_corner = gap > 1 and seen.card == known.card
    return gap < SAME_INDEX or (other_corner and centre_gap(known, seen) < SAME_CENTRE)


class Memory:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self.motion = Motion()
        self.time = float("-inf")

    @property
    def tracks(self) -> list[Track]:
        return [track for track in self._tracks if track.confirmed]

    @property
    def changed_at(self) -> float:
        """When a card was last laid or moved."""
        return max((track.since for track in self.tracks), default=self.time)

    def hold(self, now: float) -> None:
        """This frame shows what the last one did."""
        for track in self._tracks:
            track.hold(self.time, now)
        self.time = now
        self._tracks = [track for track in self._tracks if not track.lapsed(now)]

    def add(self, reading: Reading, glance: Glance, now: float) -> None:
        cards = [] if is_crowded(reading) else [c for c in reading.cards if c.doubt is not Doubt.PICTURE]
        self._follow_camera(cards)
        found = dict(self._matches(cards))
        renamed = sum(cards[at].sure and cards[at].card != track.card for track, at in found.items())
        unbroken = now - self.time < UNSEEN_HAND_SECONDS and renamed < ANOTHER_DEAL
        look, self.time = Look(now, glance, self.motion, len(cards), unbroken), now
        # A deck has one of each card: one that is read elsewhere has been moved, however recently it was here.
        named = {seen.card for seen in cards if seen.sure and not seen.card.is_joker}
        kept = []
        for track in self._tracks:
            if track in found:
                track.see(cards[found[track]], look)
            else:
                track.miss(look)
            if not track.lapsed(now) and (track.read_at == now or track.card not in named):
                kept.append(track)
        taken = set(found.values())
        self._tracks = kept + [Track(seen, look) for at, seen in enumerate(cards) if at not in taken]

    def _follow_camera(self, cards: Sequence[SeenCard]) -> None:
        sure = {seen.card: seen for seen in cards if seen.sure}
        pairs = [(track.anchor, sure[name]) for track in self._tracks if (name := track.card) in sure]
        self.motion = common_motion(pairs) or (self.motion if self._tracks else Motion())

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
