"""Restoring a backup: what the data folder lacks of it is added in one transaction."""

from collections import Counter

from ginsight.api.folder import Store
from ginsight.api.forms.events import Announce, RecordChanged, SheetChanged, tell_nobody
from ginsight.api.games.game import DamagedGame
from ginsight.api.record.forms import RecordNotes
from ginsight.api.sharing.checked_backup import CheckedBackup
from ginsight.api.sharing.forms import (
    KeptDraftJson,
    RestoredJson,
)
from ginsight.api.wording import counted, listed
from ginsight.scoring.names import name_key


def restore(store: Store, backup: CheckedBackup, announce: Announce = tell_nobody) -> RestoredJson:
    work = _Restoring(store, backup)
    try:
        with store.database.transaction(write=True):
            work.add_everything()
    except BaseException:
        for draft_id, number in work.written:
            store.saved_drafts.remove_photo(draft_id, number)
        raise
    for event in work.events:
        announce(event)
    announce(RecordChanged())
    return work.report()


class _Restoring:
    def __init__(self, store: Store, backup: CheckedBackup) -> None:
        self._store, self._backup = store, backup
        self._done = RestoredJson()
        self._notes: Counter[str] = Counter()
        self._remarks: list[str] = []
        self.written: list[tuple[str, int]] = []
        """The photos, which a failed transaction does not take away."""
        self.events: list[SheetChanged] = []

    def add_everything(self) -> None:
        self._add_notes(self._backup.notes)
        rematches = {game_id: self._add_game(game_id) for game_id in self._backup.contents.games}
        for game_id, rematch in rematches.items():
            if rematch:
                self._store.games.set_rematch_if_none(game_id, rematch)

    def report(self) -> RestoredJson:
        done, left_out = self._done, self._backup.contents.left_out
        added = Counter({"game": len(done.added), "photo": len(self.written)}) + self._notes
        summary = (
            [f"Added {listed(counted(number, thing) for thing, number in added.items())}."] if added else []
        )
        if done.extended:
            summary.append(f"Added newer hands to {counted(len(done.extended), 'game')}.")
        summary = summary or ["Nothing was added."]
        if done.unchanged:
            summary.append(f"{counted(done.unchanged, 'game')} needed nothing from the backup.")
        if left_out:
            summary.append(
                f"The backup lacks {counted(len(left_out), 'game')} that could not be copied at the time."
            )
        return done.model_copy(update={"photos": len(self.written), "summary": summary + self._remarks})

    def _add_game(self, game_id: str) -> str | None:
        """Returns the id of its rematch."""
        games, game, beside = self._store.games, self._backup.game(game_id), self._backup.beside(game_id)
        named = f"The game of {' and '.join(game.players)} begun on {game.created_at[:10]} ({game_id})"
        here = games.look_up(game_id)
        if isinstance(here, DamagedGame):
            self._keep(
                game_id, f"{named} is damaged here. To take the backup's copy, delete it and restore again."
            )
            return None
        if here is None:
            games.add(game)
            games.set_upcard(game_id, beside.upcard)
            self._done.added.append(game_id)
        elif here.game.grew_from(game):
            self._done.unchanged += 1
            game = here.game
        elif game.only_adds_hands_to(here.game):
            games.extend(game, known=here.game.revision)
            games.set_upcard(game_id, beside.upcard)
            self._done.extended.append(game_id)
            self.events.append(SheetChanged(id=game_id, revision=game.revision))
        else:
            advice = "To take the backup's copy instead, delete it and restore again."
            self._keep(game_id, f"{named} differs from the backup's copy, and was left as it is. {advice}")
            game = here.game
        wanted = {change.hand.entered.draft_id for change in game.changes}
        for draft_id in beside.drafts:
            if draft_id in wanted:
                self._add_photos(self._backup.draft(draft_id), game_id)
        return beside.rematch

    def _keep(self, game_id: str, why: str) -> None:
        self._done.kept.append(game_id)
        self._remarks.append(why)

    def _add_photos(self, draft: KeptDraftJson, game_id: str) -> None:
        if self._store.saved_drafts.take_in(draft, game_id):
            for number in draft.numbers:
                if not self._store.saved_drafts.has_photo(draft.id, number):
                    self.written.append((draft.id, number))
                    self._store.saved_drafts.write_photo(
                        draft.id, number, self._backup.photo(draft.id, number)
                    )

    def _add_notes(self, notes: RecordNotes) -> None:
        store = self._store.notes
        merged = {name_key(merge.spelling) for merge in store.merges()}
        for merge in notes.merges:
            if name_key(merge.spelling) not in merged:
                store.set_merge(merge)
                self._notes["merged name"] += merge.name is not None
        spellings, openings = store.spellings(), store.all_openings()
        # Looked up before any is added: one pair can have several, from before their spellings were merged.
        carried = {frozenset(map(spellings.player, opening.players)) for opening in openings}
        for opening in notes.openings:
            if frozenset(map(spellings.player, opening.players)) not in carried:
                store.set_opening(opening)
                self._notes["opening balance"] += 1
            elif opening not in openings:
                self._remarks.append(
                    f"{' and '.join(opening.players)} keep the opening balance that they have here."
                )
        for payment in notes.payments:
            self._notes["payment"] += store.add_payment(payment) and not payment.undone
