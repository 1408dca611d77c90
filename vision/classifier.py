"""Naming each candidate index, with further looks at the doubtful ones."""

from dataclasses import dataclass

import numpy as np

from ginsight.vision import crops
from ginsight.vision.crops import Floats
from ginsight.vision.detector import Candidates
from ginsight.vision.network import Network
from ginsight.vision.photo import Photo, Pixels

SETTLED = 0.985
"""A first look that gives a card this probability needs no other."""
HOPELESS = 0.02
"""Nor does one that gives less than this to there being an index at all."""
NUDGES = np.array(
    [[[0, 0], [0, 0], [0, 0]], [[0, -0.07], [0, 0.07], [0.14, -0.07]], [[0, 0.05], [0, -0.05], [-0.1, 0.05]]]
)
"""The further looks, as shifts of the three points in spans: straightened, then wider, then tighter."""
BATCH = 32
MANY, PROMISING = 100, 0.5
"""Of so many candidates, one of the best batch must be a card with this probability, or the rest are not read."""
FIRST_LOOK_SPAN = 0.75 * crops.SPAN
"""Pixels. The first look makes do with a slightly soft copy of the photo, which is mostly decoded already."""
MOST_SHIFT = 0.8
"""In spans. A correction of an index's points by more than this would be a leap to its neighbour."""
MAYBE_MIRRORED, PLAINLY_BETTER = 0.08, 0.7
"""From this mean probability the photo is also read mirrored, which must bring it down to this share to prevail."""
MAYBE_COVERED = 0.2
"""From this probability an index gets the further looks, however clearly it reads."""


@dataclass(frozen=True)
class Index:
    """One corner of one card. The numbers from `found` to `right_corner` are probabilities."""

    points: Floats
    """Rank, suit, and one span to the card's right of the rank, in the original's pixels."""
    found: float
    """The detector's score."""
    real: float
    """That it is an index at all."""
    glyphs: Floats
    suits: Floats
    """Clubs, diamonds, hearts, spades, hidden."""
    inks: Floats
    covered: float
    right_corner: float
    crop: Pixels
    support: float = 1.0
    """A factor on its odds of being an index: under 1 where the segmenter sees no card's corner."""
    on_card: int | None = None
    """The number of the uncovered whole card that it is printed on, if the segmenter saw one."""

    @property
    def span(self) -> float:
        return float(np.hypot(*(self.points[1] - self.points[0])))


def _probabilities(answers: Floats) -> Floats:
    result = answers.astype(np.float64)
    for part in (crops.GLYPH, crops.SUIT, crops.INK):
        odds = np.exp(result[:, part] - result[:, part].max(axis=1, keepdims=True))
        result[:, part] = odds / odds.sum(axis=1, keepdims=True)
    flags = [crops.COVERED, crops.MIRRORED, crops.RIGHT_CORNER]
    result[:, flags] = 1 / (1 + np.exp(-result[:, flags]))
    return result


def _shifted(points: Floats, offsets: Floats) -> Floats:
    """Move each index's points by offsets given in its own frame."""
    axes = np.stack([points[:, 2] - points[:, 0], points[:, 1] - points[:, 0]], axis=1)
    result: Floats = points + offsets @ axes
    return result


def look(network: Network, photo: Photo, points: Floats, least_span: float) -> tuple[Floats, Floats, Pixels]:
    """Probabilities, corrected points and crops, cut from a copy of the photo where a span is `least_span` pixels."""
    span = np.median(np.linalg.norm(points[:, 1] - points[:, 0], axis=1))
    source = photo.about(round(max(photo.width, photo.height) * least_span / span))
    scale = np.array([source.shape[1] / photo.width, source.shape[0] / photo.height])
    cuts = crops.cut(source, (points + 0.5) * scale - 0.5)
    answers = np.concatenate([network(cuts[start : start + BATCH]) for start in range(0, len(cuts), BATCH)])
    answers = crops.with_every_glyph(answers)
    offsets = answers[:, crops.POINTS].reshape(-1, 3, 2).clip(-MOST_SHIFT, MOST_SHIFT)
    offsets[:, 2] += offsets[:, 0]
    return _probabilities(answers), _shifted(points, offsets), cuts


def _first_look(network: Network, photo: Photo, found: Candidates) -> tuple[Floats, Floats, Pixels]:
    """A mirrored photo is read by cutting every crop mirrored, so that positions stay as shown."""
    points = crops.squared(found.points[:, 0], found.points[:, 1])
    straight = look(network, photo, points, FIRST_LOOK_SPAN)

    def mirroredness(answers: Floats) -> float:
        return float(np.average(answers[:, crops.MIRRORED], weights=found.scores**3))

    if mirroredness(straight[0]) < MAYBE_MIRRORED:
        return straight
    points[:, 2] = 2 * points[:, 0] - points[:, 2]
    flipped = look(network, photo, points, FIRST_LOOK_SPAN)
    return flipped if mirroredness(flipped[0]) < PLAINLY_BETTER * mirroredness(straight[0]) else straight


def _likeliest_card(answers: Floats) -> Floats:
    result: Floats = answers[:, : crops.NOT_AN_INDEX].max(axis=1) * answers[:, crops.SUIT].max(axis=1)
    return result


def _all_print(network: Network, photo: Photo, found: Candidates) -> bool:
    """Whether even the best of a great many candidates are no indices, as on a bare printed cloth."""
    if len(found.scores) < MANY:
        return False
    answers, _, _ = _first_look(network, photo, Candidates(found.points[:BATCH], found.scores[:BATCH]))
    return bool(_likeliest_card(answers).max() < PROMISING)


def name(network: Network, photo: Photo, found: Candidates) -> list[Index]:
    """`found` has its best candidates first."""
    if not len(found.scores) or _all_print(network, photo, found):
        return []
    answers, points, cuts = _first_look(network, photo, found)
    real = 1 - answers[:, crops.NOT_AN_INDEX]
    best = _likeliest_card(answers)
    doubtful = np.flatnonzero(
        ((best < SETTLED) | (answers[:, crops.COVERED] > MAYBE_COVERED))
        & ((real > HOPELESS) | (found.scores > 0.5))
    )
    if len(doubtful):
        again = np.concatenate([_shifted(points[doubtful], nudge) for nudge in NUDGES])
        more, better, _ = look(network, photo, again, crops.SPAN)
        answers[doubtful] = (answers[doubtful] + more.reshape(len(NUDGES), len(doubtful), -1).sum(axis=0)) / (
            1 + len(NUDGES)
        )
        points[doubtful] = better.reshape(len(NUDGES), -1, 3, 2).mean(axis=0)
    return [
        Index(
            points=place,
            found=float(score),
            real=float(1 - row[crops.NOT_AN_INDEX]),
            glyphs=row[: crops.NOT_AN_INDEX] / row[: crops.NOT_AN_INDEX].sum(),
            suits=row[crops.SUIT],
            inks=row[crops.INK],
            covered=float(row[crops.COVERED]),
            right_corner=float(row[crops.RIGHT_CORNER]),
            crop=cut,
        )
        for row, place, score, cut in zip(answers, points, found.scores, cuts, strict=True)
        if row[crops.NOT_AN_INDEX] < 1 - HOPELESS
    ]
