"""Photos with what was read in them: kept for a day, or for good once a saved hand refers to them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from ginsight.api.clock import Clock
from ginsight.api.errors import Refusal
from ginsight.api.referee import Case
from ginsight.api.schemas.entry import CardsJson
from ginsight.api.schemas.fields import time_text
from ginsight.api.schemas.stored_case import StoredCaseJson
from ginsight.api.store.database import Database, new_id
from ginsight.api.store.files import folder_errors, write_whole

LIFETIME = timedelta(days=1)
"""Of an unsaved draft, from its last change."""


@dataclass(frozen=True)
class Draft:
    id: str
    first_read: CardsJson
    """The cards before any correction."""
    case: Case
    photos: int
    game: str | None
    """The game that it was saved to."""

    @property
    def saved(self) -> bool:
        return self.game is not None


class DraftStore:
    """A draft's row is written before its files and removed after them, so a crash orphans no photo."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._folder = database.folder / "photos"

    def create(self, jpegs: Sequence[bytes], first_read: CardsJson, case: Case) -> Draft:
        self.sweep()
        draft = Draft(new_id(), first_read, case, len(jpegs), None)
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "INSERT INTO drafts (id, touched_at, photos, entry, record) VALUES (?, ?, ?, ?, ?)",
                (draft.id, self._time(), draft.photos, first_read.model_dump_json(), _case_text(case)),
            )
        with folder_errors(self._database.folder):
            for number, jpeg in enumerate(jpegs):
                write_whole(self._path(draft.id, number), jpeg)
        return draft

    def get(self, draft_id: str) -> Draft:
        with self._database.transaction() as sql:
            row = sql.execute(
                "SELECT * FROM drafts WHERE id = ? AND (game IS NOT NULL OR touched_at > ?)",
                (draft_id, self._time(LIFETIME)),
            ).fetchone()
        if row is None:
            raise Refusal("unknown_draft", "That photo is gone: unsaved photos are kept for a day.")
        case = StoredCaseJson.model_validate_json(row["record"]).value()
        return Draft(row["id"], CardsJson.model_validate_json(row["entry"]), case, row["photos"], row["game"])

    def update(self, draft_id: str, case: Case) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "UPDATE drafts SET record = ?, touched_at = ? WHERE id = ?",
                (_case_text(case), self._time(), self._unsaved(draft_id).id),
            )

    def add_photo(self, draft_id: str, jpeg: bytes) -> int:
        """Returns the new photo's number."""
        with self._database.transaction(write=True) as sql:
            draft = self._unsaved(draft_id)
            write_whole(self._path(draft.id, draft.photos), jpeg)
            sql.execute(
                "UPDATE drafts SET photos = photos + 1, touched_at = ? WHERE id = ?", (self._time(), draft.id)
            )
        return draft.photos

    def photo(self, draft_id: str, number: int) -> bytes:
        draft = self.get(draft_id)
        if 0 <= number < draft.photos:
            with folder_errors(self._database.folder), suppress(FileNotFoundError):
                return self._path(draft.id, number).read_bytes()
        raise Refusal("unknown_photo", "There is no such photo.")

    def keep(self, draft_id: str, game_id: str) -> Draft:
        """Keep a draft as long as the game. One of another game is copied, as either may be deleted."""
        with self._database.transaction(write=True) as sql:
            draft = self.get(draft_id)
            if draft.game not in (None, game_id):
                jpegs = [self.photo(draft.id, number) for number in range(draft.photos)]
                draft = self.create(jpegs, draft.first_read, draft.case)
            sql.execute("UPDATE drafts SET game = ? WHERE id = ?", (game_id, draft.id))
            return self.get(draft.id)

    def release(self, game_id: str) -> None:
        """Leave a game's photos to the next sweep."""
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE drafts SET game = NULL, touched_at = '' WHERE game = ?", (game_id,))

    def sweep(self) -> None:
        """Remove the unsaved drafts whose day is over."""
        with self._database.transaction(write=True) as sql:
            query = "SELECT id, photos FROM drafts WHERE game IS NULL AND touched_at <= ?"
            for draft_id, photos in sql.execute(query, (self._time(LIFETIME),)).fetchall():
                # Windows cannot remove a photo that is open elsewhere; the next sweep tries again.
                with suppress(PermissionError):
                    for number in range(photos + 1):  # one more, in case adding it was interrupted
                        self._path(draft_id, number).unlink(missing_ok=True)
                    sql.execute("DELETE FROM drafts WHERE id = ?", (draft_id,))

    def _unsaved(self, draft_id: str) -> Draft:
        """A saved hand's draft is the evidence for its points, so it never changes again."""
        draft = self.get(draft_id)
        if draft.saved:
            raise Refusal("draft_saved", "This hand is saved. To change it, open it on the sheet.")
        return draft

    def _time(self, ago: timedelta = timedelta()) -> str:
        return time_text(self._clock.now() - ago)

    def _path(self, draft_id: str, number: int) -> Path:
        return self._folder / f"{draft_id}-{number}.jpg"


def _case_text(case: Case) -> str:
    return StoredCaseJson.model_validate(case).model_dump_json()
