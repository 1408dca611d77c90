"""Frames in, finished hands out."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ginsight.api.live.composite import Frame, composite
from ginsight.api.live.glance import Glance
from ginsight.api.live.memory import Memory
from ginsight.api.live.once import SAME_DEAL, LastHand, Novelty
from ginsight.api.live.settling import STILL_SECONDS, has_settled, held_cards, is_complete, tracks_of
from ginsight.api.live.track import Track
from ginsight.api.referee import Case, Verdict, judge
from ginsight.scoring import Card, Rules
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision import Photo, Reader
from ginsight.vision.reading import Hint, SeenCard

REREAD_SHARE = 0.5
"""An unchanged scene is read again after this share of the time for which it has been so: ever more rarely."""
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
        self._reader = reader
        self._memory, self._last_hand = Memory(), LastHand()
        self._glance: Glance | None = None
        self._best: Frame | None = None
        self._hints: tuple[Hint, ...] = ()
        self._obstacle: str | None = None
        self._changed_at = self._read_at = 0.0

    def see(self, photo: Photo, now: float) -> Sight:
        """`now` is when the frame was taken, in seconds on any clock."""
        glance, finding = Glance(photo), None
        # Against the last frame that was read, so that a slow change adds up until it is noticed.
        changed = self._glance is None or not glance.shows_the_same_as(self._glance)
        if changed:
            self._changed_at = now
        else:
            self._memory.hold(now)
        if changed or now - self._read_at >= max(
            STILL_SECONDS, REREAD_SHARE * (self._read_at - self._changed_at)
        ):
            self._read(photo, glance, now)
            finding = self._finished_hand()
        return self._sight(changed, finding)

    def call_now(self) -> Finding | None:
        """The table as it stands, because the players ask. Only cards that are known to be there now count."""
        finding = self._judged([track for track in self._memory.tracks if track.until == self._memory.time])
        if finding:
            self._last_hand.note(finding.verdict)
        return finding

    def _read(self, photo: Photo, glance: Glance, now: float) -> None:
        if self._glance and self._glance.size != glance.size:  # the phone was turned on its side
            self._memory, self._best = Memory(), None
        reading = self._reader.read(photo, thorough=False)
        self._memory.add(reading, glance, now)
        self._last_hand.watch(self._memory.tracks)
        self._glance, self._read_at, self._hints = glance, now, reading.hints
        frame, best = Frame(photo, reading, self._memory.motion, now), self._best
        if best is None or best.time < self._memory.changed_at or frame.quality >= best.quality:
            self._best = frame

    def _finished_hand(self) -> Finding | None:
        tracks, laid_at = self._memory.tracks, self._memory.changed_at
        finding = self._settled(tracks)
        # A card unseen since the last was laid may be gone. It can hold a hand back, but has no say in its score.
        present = [track for track in tracks if track.until >= laid_at]
        if finding and present != tracks:
            finding = self._settled(present)
        if finding is None:
            return None
        held = tracks_of(held_cards(finding.verdict), present)
        novelty = self._last_hand.novelty(finding.verdict, held)
        if novelty is Novelty.KNOWN:
            return None
        self._last_hand.note(finding.verdict)
        return replace(finding, novelty=novelty, laid_at=sorted(track.since for track in held)[SAME_DEAL - 1])

    def _settled(self, tracks: list[Track]) -> Finding | None:
        self._obstacle = None
        still = self._memory.time - self._memory.changed_at
        finding = self._judged(tracks) if len(tracks) >= NEARLY_FULL and still >= STILL_SECONDS else None
        if finding is None:
            return None
        verdict = finding.verdict
        if is_complete(verdict):
            return finding if has_settled(verdict, tracks) else None
        if still >= STUCK_SECONDS and len(held_cards(verdict)) >= NEARLY_FULL and verdict.questions:
            # The cause alone: the advice after it is about photos.
            self._obstacle = verdict.questions[0].cause
        return None

    def _judged(self, tracks: list[Track]) -> Finding | None:
        if self._best is None or (reading := composite(self._best, tracks)) is None:
            return None
        case = Case((reading,), self.rules, self.upcard)
        return Finding(self._best.photo, case, judge(case))

    def _sight(self, changed: bool, finding: Finding | None) -> Sight:
        memory, tracks = self._memory, self._memory.tracks
        cards = [(track.read_at == memory.time, memory.motion.carry(track.combined())) for track in tracks]
        stage = Stage.STUCK if self._obstacle else Stage.WATCHING
        stage = Stage.DONE if self._last_hand.is_lying(tracks) else stage
        return Sight(
            cards=tuple(seen for in_view, seen in cards if in_view),
            remembered=tuple(seen for in_view, seen in cards if not in_view),
            stage=stage,
            changed=changed,
            hints=self._hints,
            obstacle=self._obstacle if stage is Stage.STUCK else None,
            finding=finding,
        )
