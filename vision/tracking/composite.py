"""One reading of the whole table: every remembered card, set into the frame that shows the most."""

from cmath import phase, rect
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ginsight.vision.assembly import in_piles
from ginsight.vision.crops import Floats
from ginsight.vision.geometry import homography, mapped
from ginsight.vision.photo import Photo
from ginsight.vision.reading import CARD_LENGTH, Doubt, Place, Reading, SeenCard
from ginsight.vision.tracking.motion import CameraMotion, is_at
from ginsight.vision.tracking.track import Track

FEWEST_FOR_A_PLANE = 3
"""Cards. With fewer, a frame does not show how the table is tilted."""


@dataclass(frozen=True, slots=True)
class ReadFrame:
    photo: Photo
    reading: Reading
    motion: CameraMotion
    time: float

    @property
    def real_cards(self) -> list[SeenCard]:
        return [seen for seen in self.reading.cards if seen.doubt is not Doubt.PICTURE]

    @property
    def quality(self) -> tuple[int, int, int]:
        """Sure cards, then corners, which an arm or glare would hide, then few faults."""
        sure = [seen for seen in self.reading.cards if seen.sure]
        return len(sure), sum(len(seen.corners) for seen in sure), -len(self.reading.hints)


def composite(frame: ReadFrame, tracks: Sequence[Track]) -> Reading | None:
    """None if the frame shows too little to place the other cards by."""
    cards = _placed([frame.motion.carry(track.combined()) for track in tracks], frame.real_cards)
    if cards is None:
        return None
    pictures = [seen for seen in frame.reading.cards if seen.doubt is Doubt.PICTURE]
    # What only this frame made of something is left to the referee, who asks if it could matter.
    glimpses = [
        seen
        for seen in (*frame.reading.glimpses, *(seen for seen in frame.real_cards if not seen.sure))
        if not any(is_at(card, seen) for card in cards)
    ]
    cards.sort(key=lambda seen: (seen.place.x, seen.place.y))
    piled, glimpsed = in_piles([*cards, *pictures], glimpses)
    return replace(frame.reading, cards=piled, glimpses=glimpsed)


def _ends(cards: Sequence[SeenCard]) -> Floats:
    """The middles of each card's short sides, in pixels."""
    return np.asarray(np.array([seen.outline for seen in cards], float).reshape(-1, 2, 2).mean(axis=1))


def _placed(cards: Sequence[SeenCard], known: Sequence[SeenCard]) -> list[SeenCard] | None:
    """Every reading has an overhead view of its own, so places are worked out anew in that of `known`."""
    if len(known) < FEWEST_FOR_A_PLANE or not cards:
        return None
    overhead = np.array(
        [
            complex(seen.place.x, seen.place.y) + rect(way * CARD_LENGTH / 2, seen.place.angle)
            for seen in known
            for way in (-1, 1)
        ]
    )
    matrix = homography(_ends(known), np.column_stack([overhead.real, overhead.imag]))
    ends = mapped(matrix, _ends(cards)).reshape(-1, 2, 2) @ (1, 1j)
    return [
        replace(seen, place=Place((top + foot).real / 2, (top + foot).imag / 2, phase(foot - top)))
        for seen, (top, foot) in zip(cards, ends.tolist(), strict=True)
    ]
