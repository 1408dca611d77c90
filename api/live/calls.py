"""Telling every device of a finished hand, and saving it after a countdown if the players have asked for that."""

import time
from dataclasses import dataclass
from threading import RLock, Timer

from ginsight.api.errors import Refusal
from ginsight.api.games.scorebook import Scorebook
from ginsight.api.live.seats import Seats, owners
from ginsight.api.live.watcher import Finding
from ginsight.api.referee import Status
from ginsight.api.referee.drafts import load_case, open_draft
from ginsight.api.referee.record import case_record
from ginsight.api.server.events import Events
from ginsight.api.store.folder import Store
from ginsight.api.store.games import Stored
from ginsight.api.store.records import Entered
from ginsight.api.wire import Json, entry_json
from ginsight.scoring import Side

COUNTDOWN_SECONDS = 8.0
"""Long enough to read the score and reach for the phone."""
MOST_CALLS = 64
"""Games whose latest call is remembered, for a phone that was asleep when it was made."""

_CHANGED = "A card on the table has changed since this hand was read. Check its score."


@dataclass
class Call:
    finding: Finding | None
    """Kept only while it may yet be saved, for it holds a whole frame."""
    draft_id: str
    game_id: str | None
    revision: int | None
    """Of the sheet when the hand was called."""
    owners: tuple[int, int] | None
    winner: int | None
    points: int | None
    replaces: str | None
    timer: Timer | None = None
    due: float = 0.0
    saved: bool = False
    """By the countdown."""
    problem: str | None = None

    def to_json(self) -> Json:
        return {
            "game": self.game_id,
            "draft_id": self.draft_id,
            "revision": self.revision,
            "owners": self.owners,
            "winner": self.winner,
            "points": self.points,
            "replaces": self.replaces,
            "seconds": max(0.0, self.due - time.monotonic()) if self.timer else None,
            "saved": self.saved,
            "problem": self.problem,
        }


class Calls:
    """The laptop counts down, not a phone, so that Undo and the save cannot both win."""

    def __init__(self, store: Store, scorebook: Scorebook, events: Events) -> None:
        self._store, self._scorebook, self._events = store, scorebook, events
        self._latest: dict[str | None, Call] = {}
        self._lock = RLock()

    def latest(self, game_id: str) -> Json | None:
        with self._lock:
            call = self._latest.get(game_id)
            return call.to_json() if call else None

    def make(
        self, finding: Finding, stored: Stored | None, seats: Seats | None, auto_save: bool
    ) -> Json | None:
        game_id, revision = (stored.game.id, stored.game.revision) if stored else (None, None)
        with self._lock:
            before = self._latest.get(game_id)
            if before:
                self.hold(before.draft_id)
            if finding.corrects and (before is None or before.revision != revision):
                # It may be on a sheet by now, and calling it again would invite saving it twice.
                return self._tell(before, _CHANGED) if before else None
            draft_id, verdict = open_draft(self._store.drafts, [finding.photo], finding.case)
            whose, breakdown, winner = owners(verdict, seats), verdict.breakdown, None
            if whose and breakdown and breakdown.winner:
                winner = whose[verdict.knocker_seat ^ (breakdown.winner is Side.DEFENDER)]
            call = Call(
                finding=None,
                draft_id=draft_id,
                game_id=game_id,
                revision=revision,
                owners=whose,
                winner=winner,
                points=breakdown.points if breakdown else None,
                replaces=before.draft_id if before and finding.corrects else None,
            )
            if auto_save and stored and whose and verdict.status is Status.SCORED:
                call.finding, call.due = finding, time.monotonic() + COUNTDOWN_SECONDS
                call.timer = Timer(COUNTDOWN_SECONDS, self._save, [call])
                call.timer.daemon = True
                call.timer.start()
            self._latest.pop(game_id, None)
            self._latest[game_id] = call
            if len(self._latest) > MOST_CALLS:
                del self._latest[next(iter(self._latest))]
            return self._tell(call)

    def hold(self, draft_id: str) -> None:
        """Stop this draft's countdown, if it is running."""
        with self._lock:
            for call in self._latest.values():
                if call.draft_id == draft_id and call.timer:
                    call.timer.cancel()
                    call.timer = call.finding = None
                    self._tell(call)

    def close(self) -> None:
        with self._lock:
            for call in self._latest.values():
                self.hold(call.draft_id)

    def _tell(self, call: Call, problem: str | None = None) -> Json:
        call.problem = problem
        self._events.publish("live", told := call.to_json())
        return told

    def _save(self, call: Call) -> None:
        with self._lock:
            finding, call.finding, call.timer = call.finding, None, None
            if finding is None:
                return
            try:
                call.saved = self._saved_untouched(call, finding)
            except Refusal as refusal:
                self._tell(call, f"The hand was not saved. {refusal.message}")
            else:
                self._tell(call)

    def _saved_untouched(self, call: Call, finding: Finding) -> bool:
        """A hand that the players have begun to correct is theirs to save."""
        assert call.game_id and call.owners
        drafts, verdict = self._store.drafts, finding.verdict
        corrected = case_record(load_case(drafts, call.draft_id)) != case_record(finding.case)
        if corrected or drafts.get(call.draft_id).saved:
            return False
        entered = Entered(
            **entry_json(verdict.entry, with_rules=False),
            knocked_by=call.owners[verdict.knocker_seat],
            draft_id=call.draft_id,
        )
        stored = self._scorebook.add_hand(call.game_id, entered, f"live-{call.draft_id}", call.revision)
        self._events.sheet_changed(call.game_id, stored.game.revision)
        return True
