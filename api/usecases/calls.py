"""Telling every device of a finished hand, and saving it after a countdown if the players have asked for that."""

from dataclasses import dataclass

from ginsight.api.errors import Refusal
from ginsight.api.live.owners import PlayerSides, owners
from ginsight.api.live.watcher import Finding
from ginsight.api.referee import Status
from ginsight.api.schemas.events import Announce
from ginsight.api.schemas.game import StoredGame
from ginsight.api.schemas.hand import SavedHandJson
from ginsight.api.schemas.live import CallJson
from ginsight.api.store.folder import Store
from ginsight.api.usecases.drafts import Drafts
from ginsight.api.usecases.hands import Hands
from ginsight.scoring import Side

COUNTDOWN_SECONDS = 8.0
"""Long enough to read the score and reach for the phone."""
MOST_CALLS = 64
"""Games whose latest call is remembered, for a phone that was asleep when it was made."""

_CHANGED = "A card on the table has changed since this hand was read. Check its score."


@dataclass
class _Call:
    told: CallJson
    counting: Finding | None = None
    """Kept only during the countdown, for it holds a whole frame."""
    due: float = 0.0


class Calls:
    """The laptop counts down, not a phone, so that Undo and the save cannot both win.

    Whoever is handed a call with `seconds` must call `save_due` once they have passed.
    """

    def __init__(self, store: Store, drafts: Drafts, hands: Hands, announce: Announce) -> None:
        self._store, self._drafts, self._hands, self._announce = store, drafts, hands, announce
        self._latest: dict[str | None, _Call] = {}
        self._lock = store.database.lock

    def latest(self, game_id: str) -> CallJson | None:
        with self._lock:
            call = self._latest.get(game_id)
            return self._as_of_now(call) if call else None

    def make(
        self, finding: Finding, stored: StoredGame | None, sides: PlayerSides | None, auto_save: bool
    ) -> CallJson | None:
        game_id, revision = (stored.game.id, stored.game.revision) if stored else (None, None)
        with self._lock:
            before = self._latest.get(game_id)
            if before:
                self.hold(before.told.draft_id)
            if finding.corrects and (before is None or before.told.revision != revision):
                # It may be on a sheet by now, and calling it again would invite saving it twice.
                return self._tell(before, _CHANGED) if before else None
            draft = self._drafts.open([finding.photo], finding.case)
            verdict = draft.verdict
            whose, breakdown, winner = owners(verdict, sides), verdict.breakdown, None
            if whose and breakdown and breakdown.winner:
                winner = whose[verdict.knocker_seat ^ (breakdown.winner is Side.DEFENDER)]
            told = CallJson(
                game=game_id,
                draft_id=draft.id,
                revision=revision,
                owners=whose,
                winner=winner,
                points=breakdown.points if breakdown else None,
                replaces=before.told.draft_id if before and finding.corrects else None,
            )
            call = _Call(told)
            if auto_save and stored and whose and verdict.status is Status.SCORED:
                call.counting, call.due = finding, self._store.clock.seconds() + COUNTDOWN_SECONDS
            self._latest.pop(game_id, None)
            self._latest[game_id] = call
            if len(self._latest) > MOST_CALLS:
                del self._latest[next(iter(self._latest))]
            return self._tell(call)

    def hold(self, draft_id: str) -> None:
        """Stop this draft's countdown, if it is running."""
        with self._lock:
            for call in self._latest.values():
                if call.told.draft_id == draft_id and call.counting:
                    call.counting = None
                    self._tell(call)

    def save_due(self) -> None:
        """Save each hand whose countdown has run out."""
        with self._lock:
            for call in self._latest.values():
                if call.counting and call.due <= self._store.clock.seconds():
                    finding, call.counting = call.counting, None
                    try:
                        call.told.saved = self._saved_untouched(call.told, finding)
                    except Refusal as refusal:
                        self._tell(call, f"The hand was not saved. {refusal.message}")
                    else:
                        self._tell(call)

    def _as_of_now(self, call: _Call) -> CallJson:
        left = max(0.0, call.due - self._store.clock.seconds())
        return call.told.model_copy(update={"seconds": left if call.counting else None})

    def _tell(self, call: _Call, problem: str | None = None) -> CallJson:
        call.told.problem = problem
        self._announce(told := self._as_of_now(call))
        return told

    def _saved_untouched(self, call: CallJson, finding: Finding) -> bool:
        """A hand that the players have begun to correct is theirs to save."""
        assert call.game and call.owners
        draft, verdict = self._store.drafts.get(call.draft_id), finding.verdict
        if draft.case != finding.case or draft.saved:
            return False
        hand = SavedHandJson.of(
            verdict.entry,
            knocked_by=call.owners[verdict.knocker_seat],
            draft_id=call.draft_id,
            request_id=f"live-{call.draft_id}",
            revision=call.revision,
        )
        self._hands.save(call.game, hand)
        return True
