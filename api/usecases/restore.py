"""Restoring a backup: all of it is checked first, and then what is missing is added in one transaction."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeVar

from pydantic import BaseModel, ValidationError

from ginsight.api.errors import Refusal
from ginsight.api.games.export import check_history, parse_export
from ginsight.api.games.wording import counted, listed
from ginsight.api.limits import check_parts, read_json
from ginsight.api.schemas.backup import (
    FORMAT,
    VERSION,
    BesideGameJson,
    ContentsJson,
    KeptDraftJson,
    RestoredJson,
)
from ginsight.api.schemas.events import Announce, RecordChanged, SheetChanged, tell_nobody
from ginsight.api.schemas.game import Game
from ginsight.api.schemas.record import RecordNotes
from ginsight.api.schemas.refusal import refusal_of
from ginsight.api.store.archive import (
    CONTENTS,
    JPEG_START,
    NOTES,
    Archive,
    bad_backup,
    beside_file,
    draft_file,
    game_file,
    photo_file,
)
from ginsight.api.store.folder import Store
from ginsight.scoring import ScoringError
from ginsight.scoring.names import name_key

_Form = TypeVar("_Form", bound=BaseModel)


def restore(store: Store, backup: "CheckedBackup", announce: Announce = tell_nobody) -> RestoredJson:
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


class CheckedBackup:
    """A zip in which everything has been read and found sound.

    Games are parsed again when they are wanted, so that only one is in memory at a time.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = Archive(file)
        self._check_version()
        self.contents = self._form(CONTENTS, ContentsJson, "games")
        self.notes = self._form(NOTES, RecordNotes, "openings", "payments", "merges")
        if len(set(self.contents.games)) < len(self.contents.games):
            raise bad_backup("The backup lists a game twice.")
        drafts: set[str] = set()
        for game_id in self.contents.games:
            game, beside = self.game(game_id), self.beside(game_id)
            with _reading(game_file(game_id)):
                check_history(game)
                if beside.upcard:
                    game.rules.limit_for(beside.upcard)
            for draft_id in beside.drafts:
                if draft_id in drafts:
                    raise bad_backup("The backup lists a photo twice.")
                drafts.add(draft_id)
                for number in self.draft(draft_id).numbers:
                    self.photo(draft_id, number)

    def game(self, game_id: str) -> Game:
        name = game_file(game_id)
        content = self._archive.read(name)
        with _reading(name):
            game = parse_export(content)
        if game.id != game_id:
            raise bad_backup(f"The backup is damaged: {name} holds another game.")
        return game

    def beside(self, game_id: str) -> BesideGameJson:
        return self._form(beside_file(game_id), BesideGameJson, "drafts")

    def draft(self, draft_id: str) -> KeptDraftJson:
        draft = self._form(draft_file(draft_id), KeptDraftJson)
        if draft.id != draft_id:
            raise bad_backup(f"The backup is damaged: {draft_file(draft_id)} is about another photo.")
        return draft

    def photo(self, draft_id: str, number: int) -> bytes:
        name = photo_file(draft_id, number)
        jpeg = self._archive.read(name)
        if not jpeg.startswith(JPEG_START):
            raise bad_backup(f"The backup is damaged: {name} is not a photo.")
        return jpeg

    def _check_version(self) -> None:
        content = self._archive.read(CONTENTS)
        with _reading(CONTENTS):
            contents = read_json(content, "It")
        if not isinstance(contents, dict) or contents.get("format") != FORMAT:
            raise bad_backup("This zip is not a Ginsight backup.")
        if isinstance(version := contents.get("version"), int) and version > VERSION:
            raise bad_backup("The backup is from a newer Ginsight. Upgrade to restore it.")

    def _form(self, name: str, form: type[_Form], *long_lists: str) -> _Form:
        content = self._archive.read(name)
        with _reading(name):
            document = read_json(content, "It")
            if isinstance(document, dict):
                check_parts(document, long_lists, "It")
            parsed = form.model_validate(document)
            # Whatever is stored must read back, which a number too large for a float would not.
            return form.model_validate_json(parsed.model_dump_json())


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise bad_backup(
            f"The backup is damaged at {name}. {refusal_of(error.errors(), 'It').message}"
        ) from None
    except (Refusal, ScoringError) as error:
        raise bad_backup(f"The backup is damaged at {name}. {error.message}") from None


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
        try:
            here = games.find(game_id)
        except Refusal as refusal:
            if refusal.code != "data_damaged":
                raise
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
