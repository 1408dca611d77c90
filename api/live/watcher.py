"""Frames in, finished hands out."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ginsight.api.live.left_from_play import judge_with_arrivals
from ginsight.api.live.repeat_filter import SAME_DEAL, Novelty, RepeatFilter, cards_of
from ginsight.api.live.settling import STILL_SECONDS, has_settled, held_cards, is_complete, tracks_of
from ginsight.api.live.withdrawal import Withdrawal, overturned
from ginsight.api.referee import Case, Verdict
from ginsight.scoring import Card, Rules
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import labels
from ginsight.vision import Photo, Reader
from ginsight.vision.reading import Hint, SeenCard
from ginsight.vision.tracking.boxes import LYING_SECONDS
from ginsight.vision.tracking.track import Track
from ginsight.vision.tracking.tracker import Tracker

STUCK_SECONDS = 3.0
"""A full table that has been still for this long without a score is not just between two cards."""
RETRY_SECONDS = 1.0
"""A table that could not be scored is slow to judge. While its cards stay the same, it is judged only this often."""
NEARLY_FULL = 2 * HAND_SIZE - 2
TOO_SMALL = "The cards are too small to read. Move the camera closer."


class Stage(StrEnum):
    WATCHING = "watching"
    STUCK = "stuck"  # the hands seem to be down but cannot be scored, or the cards are too small to read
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
    withdrawal: Withdrawal | None = None
    """Of the finding before. The same frame may bring the one that corrects it."""


class Watcher:
    """Follows one camera. `rules` and `upcard` may be changed between frames."""

    def __init__(self, reader: Reader, rules: Rules) -> None:
        self.rules = rules
        self.upcard: Card | None = None
        self._tracker, self._repeats = Tracker(reader), RepeatFilter()
        self._called: tuple[Verdict, float] | None = None
        """The last finding's verdict and time, until it is withdrawn."""
        self._obstacle: str | None = None
        self._unscorable: tuple[object, float, Finding] | None = None
        """What the last incomplete finding was made from, its time, and the finding."""

    def see(self, photo: Photo, now: float) -> Sight:
        """`now` is when the frame was taken, in seconds on any clock."""
        if not self._tracker.see(photo, now):
            return self._sight(None, None)
        self._repeats.watch(self._tracker.tracks)
        withdrawal = self._withdrawal()
        if withdrawal:
            self._called, self._repeats.withdrawn = None, True
        return self._sight(self._finished_hand(), withdrawal)

    def call_now(self) -> Finding | None:
        """The table as it stands, because the players ask. Only cards that are known to be there now count."""
        finding = self._judged([track for track in self._tracker.tracks if track.until == self._tracker.time])
        if finding:
            self._note(finding)
        return finding

    def _note(self, finding: Finding) -> None:
        self._repeats.note(finding.verdict)
        self._called = finding.verdict, self._tracker.time

    def _present(self) -> list[Track]:
        """A card unseen since the last was laid may be gone. It can hold a hand back, but has no say in its score."""
        laid_at = self._tracker.last_laid_at
        return [track for track in self._tracker.tracks if track.until >= laid_at]

    def _withdrawal(self) -> Withdrawal | None:
        tracker, present = self._tracker, self._present()
        if self._called is None or tracker.time - tracker.last_laid_at < LYING_SECONDS:
            return None
        called, called_at = self._called
        further = {
            track.card
            for track in present
            if track.until - track.since >= LYING_SECONDS
            and (track.card not in called.ignored or tracker.arrival(track).time > called_at)
        } - cards_of(called)
        unread = any(since > called_at for since in tracker.unread_since)
        finding = self._judged(present) if (further or unread) and self._repeats.is_lying(present) else None
        if finding is None or len(cards_of(finding.verdict) & cards_of(called)) < SAME_DEAL:
            return None
        return overturned(called, finding.verdict, further, unread)

    def _finished_hand(self) -> Finding | None:
        tracks, present = self._tracker.tracks, self._present()
        finding = self._settled(tracks)
        if finding and present != tracks:
            finding = self._settled(present)
        if finding is None:
            return None
        held = tracks_of(held_cards(finding.verdict), present)
        novelty = self._repeats.novelty(held)
        if novelty is Novelty.KNOWN:
            return None
        self._note(finding)
        return replace(finding, novelty=novelty, laid_at=sorted(track.since for track in held)[SAME_DEAL - 1])

    def _settled(self, tracks: list[Track]) -> Finding | None:
        self._obstacle = None
        laid_at = self._tracker.last_laid_at
        still = self._tracker.time - laid_at
        ready = len(tracks) >= NEARLY_FULL and still >= STILL_SECONDS
        finding = self._judged_sparingly(tracks) if ready else None
        if finding is None:
            return None
        verdict = finding.verdict
        if is_complete(verdict):
            return finding if has_settled(verdict, tracks, laid_at) else None
        if still >= STUCK_SECONDS and len(held_cards(verdict)) >= NEARLY_FULL and verdict.questions:
            self._obstacle = _why_stuck(finding)
        return None

    def _judged_sparingly(self, tracks: list[Track]) -> Finding | None:
        now, cards = self._tracker.time, [(track.card, track.is_sure) for track in tracks]
        facts = cards, self._tracker.last_laid_at, self.rules, self.upcard
        if (last := self._unscorable) and last[0] == facts and now - last[1] < RETRY_SECONDS:
            return last[2]
        finding = self._judged(tracks)
        self._unscorable = (facts, now, finding) if finding and not is_complete(finding.verdict) else None
        return finding

    def _judged(self, tracks: list[Track]) -> Finding | None:
        if (still := self._tracker.still(tracks)) is None:
            return None
        case = Case((still.reading,), self.rules, self.upcard)
        return Finding(still.photo, *judge_with_arrivals(case, still.arrivals))

    def _sight(self, finding: Finding | None, withdrawal: Withdrawal | None) -> Sight:
        tracker = self._tracker
        obstacle = TOO_SMALL if tracker.too_small else self._obstacle
        stage = Stage.STUCK if obstacle else Stage.WATCHING
        stage = Stage.DONE if self._repeats.is_lying(tracker.tracks) and self._called else stage
        return Sight(
            cards=tracker.cards(in_view=True),
            remembered=tracker.cards(in_view=False),
            stage=stage,
            changed=tracker.changed,
            hints=tuple(hint for hint in tracker.hints if hint.code != "too_far" or obstacle != TOO_SMALL),
            obstacle=obstacle if stage is Stage.STUCK else None,
            finding=finding,
            withdrawal=withdrawal,
        )


def _why_stuck(finding: Finding) -> str:
    verdict, cause = finding.verdict, finding.verdict.questions[0].cause
    left = [each.card for each in verdict.cards if each.id in finding.case.left_from_play]
    short = len(held_cards(verdict)) < 2 * HAND_SIZE
    return (
        f"{cause} What lay there before the hands is not counted: {labels(left)}."
        if left and short
        else cause
    )
