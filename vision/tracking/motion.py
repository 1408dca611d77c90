"""Where cards are in a frame, and how a shaken camera moves them all. Points are complex: x + iy pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ginsight.vision.reading import Box, SeenCard

# Card widths.
SAME_INDEX = 0.1
"""Indices are found more exactly than this, and in the tightest fan they are twice as far apart."""
SAME_CENTRE = 0.3
"""For a card that shows its other corner now: a centre estimated from one index is off by up to half of this."""

FEWEST_WITNESSES = 6
"""Cards that must move as one before the camera is blamed: more than the meld that a player may slide."""
AS_ONE = 0.25
"""Card widths by which they may differ from a plain shift, since a shaken camera also turns a little."""


def centre_of(card: SeenCard) -> complex:
    return sum(complex(*point) for point in card.outline) / len(card.outline)


def width_of(card: SeenCard) -> float:
    first, second, third, fourth = (complex(*point) for point in card.outline)
    return max(1.0, (abs(second - first) + abs(fourth - third)) / 2)


def middle_of(box: Box) -> complex:
    return complex(box[0] + box[2], box[1] + box[3]) / 2


def nearest_indices(first: SeenCard, second: SeenCard) -> tuple[complex, complex]:
    """One index of each, as close together as any are."""
    pairs = [(middle_of(one), middle_of(another)) for one in first.corners for another in second.corners]
    return min(pairs, key=lambda pair: abs(pair[0] - pair[1]))


def index_gap(first: SeenCard, second: SeenCard) -> float:
    """In card widths."""
    one, another = nearest_indices(first, second)
    return abs(one - another) / width_of(first)


def centre_gap(first: SeenCard, second: SeenCard) -> float:
    """In card widths."""
    return abs(centre_of(first) - centre_of(second)) / width_of(first)


def is_at(known: SeenCard, seen: SeenCard) -> bool:
    """Whether something seen lies where a known card does."""
    gap = index_gap(known, seen)
    other_corner = gap > 1 and seen.card == known.card
    return gap < SAME_INDEX or (other_corner and centre_gap(known, seen) < SAME_CENTRE)


@dataclass(frozen=True, slots=True)
class CameraMotion:
    """A turn, a zoom and a shift of the picture."""

    factor: complex = 1
    shift: complex = 0

    @property
    def undone(self) -> "CameraMotion":
        return CameraMotion(1 / self.factor, -self.shift / self.factor)

    def carry_box(self, box: Box) -> Box:
        step = middle_of(box) * (self.factor - 1) + self.shift
        x, y = round(step.real), round(step.imag)
        return box[0] + x, box[1] + y, box[2] + x, box[3] + y

    def carry(self, card: SeenCard) -> SeenCard:
        outline = [complex(*point) * self.factor + self.shift for point in card.outline]
        return replace(
            card,
            corners=tuple(map(self.carry_box, card.corners)),
            outline=tuple((point.real, point.imag) for point in outline),
        )


def common_motion(pairs: Sequence[tuple[SeenCard, SeenCard]]) -> CameraMotion | None:
    """What takes most first cards to their second, if anything does."""
    if len(pairs) < FEWEST_WITNESSES:
        return None
    before, after = np.array([nearest_indices(*pair) for pair in pairs]).T
    steps = after - before
    usual = complex(np.median(steps.real), np.median(steps.imag))
    together = abs(steps - usual) < AS_ONE * np.median([width_of(first) for first, _ in pairs])
    if together.sum() < max(FEWEST_WITNESSES, len(pairs) / 2):
        return None
    before, after = before[together], after[together]
    spread = before - before.mean()
    factor = (1 + np.vdot(spread, after - after.mean())) / (1 + np.vdot(spread, spread))
    return CameraMotion(complex(factor), complex(after.mean() - factor * before.mean()))
