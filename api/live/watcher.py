"""Frames in, finished hands out."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ginsight.api.live.repeat_filter import SAME_DEAL, Novelty, RepeatFilter
from ginsight.api.live.settling import STILL_SECONDS, has_settled, held_cards, is_complete, tracks_of
from ginsight.api.referee import Case, Verdict, judge
from ginsight.scoring import Card, Rules
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision import Photo, Reader
from ginsight.vision.reading import Hint, SeenCard
from ginsight.vision.tracking.track import Track
from ginsight.vision.tracking.tracker import Tracker

STUCK_SECONDS = 3.0
"""A full table that has been still for this long without a score is not just between two cards."""
NEARLY_FULL = 2 * HAND_SIZE - 2


class Stage(StrEnum):
    WATCHING = "watching"
    STUCK = "stuck"  # the hands seem to be down, but cannot be scored
    DONE = "done"  # this table has been called


@dataclass(frozen=True, slots=True)
class Finding:
    """A table to be shown to the players."""

    photo: Photo
    case: Case
    verdict: Verdict
    novelty: Novelty = Novelty.NEW
    laid_at: float = 0.0
    """When enough of its cards were down to tell the deal by."""

    @property
    def corrects(self) -> bool:
        """Whether it takes the place of the finding before."""
        return self.novelty is Novelty.CORRECTED


@dataclass(frozen=True, slots=True)
class Sight:
    """What is known after one frame."""

    cards: tuple[SeenCard, ...]
    """Those in view, in this frame's pixels."""
    remembered: tuple[SeenCard, ...]
    stage: Stage
    changed: bool
    hints: tuple[Hint, ...]
    obstacle: str | None
    """Why a table is stuck."""
    finding: Finding | None


class Watcher:
    """Follows one camera. `rules` and `upcard` may be changed between frames."""

    def __init__(self, reader: Reader, rules: Rules) -> None:
        self.rules = rules
        self.upcard: Card | None = None
        self._tracker, self._repeats = Tracker(reader), RepeatFilter()
        self._obstacle: str | None = None

    def see(self, photo: Photo, now: float) -> Sight:
        """`now` is when the frame was taken, in seconds on any clock."""
        if not self._tracker.see(photo, now):
            return self._sight(None)
        self._repeats.watch(self._tracker.tracks)
        return self._sight(self._finished_hand())

    def call_now(self) -> Finding | None:
        """The table as it stands, because the players ask. Only cards that are known to be there now count."""
        finding = self._judged([track for track in self._tracker.tracks if track.until == self._tracker.time])
        if finding:
            self._repeats.note(finding.verdict)
        return finding

    def _finished_hand(self) -> Finding | None:
        tracks, laid_at = self._tracker.tracks, self._tracker.last_laid_at
        finding = self._settled(tracks)
        # A card unseen since the last was laid may be gone. It can hold a hand back, but has no say in its score.
        present = [track for track in tracks if track.until >= laid_at]
        if finding and present != tracks:
            finding = self._settled(present)
        if finding is None:
            return None
        held = tracks_of(held_cards(finding.verdict), present)
        novelty = self._repeats.novelty(finding.verdict, held)
        if novelty is Novelty.KNOWN:
            return None
        self._repeats.note(finding.verdict)
        return replace(finding, novelty=novelty, laid_at=sorted(track.since for track in held)[SAME_DEAL - 1])

    def _settled(self, tracks: list[Track]) -> Finding | None:
        self._obstacle = None
        still = self._tracker.time - self._tracker.last_laid_at
        finding = self._judged(tracks) if len(tracks) >= NEARLY_FULL and still >= STILL_SECONDS else None
        if finding is None:
            return None
        verdict = finding.verdict
        if is_complete(verdict):
            return finding if has_settled(verdict, tracks) else None
        if still >= STUCK_SECONDS and len(held_cards(verdict)) >= NEARLY_FULL and verdict.questions:
            self._obstacle = verdict.questions[0].cause
        return None

    def _judged(self, tracks: list[Track]) -> Finding | None:
        if (still := self._tracker.still(tracks)) is None:
            return None
        photo, reading = still
        case = Case((reading,), self.rules, self.upcard)
        return Finding(photo, case, judge(case))

    def _sight(self, finding: Finding | None) -> Sight:
        tracker = self._tracker
        stage = Stage.STUCK if self._obstacle else Stage.WATCHING
        stage = Stage.DONE if self._repeats.is_lying(tracker.tracks) else stage
        return Sight(
            cards=tracker.cards(in_view=True),
            remembered=tracker.cards(in_view=False),
            stage=stage,
            changed=tracker.changed,
            hints=tracker.hints,
            obstacle=self._obstacle if stage is Stage.STUCK else None,
            finding=finding,
        )
