"""The drafts and photos of saved hands, as a backup takes them out and puts them back."""

import json
from contextlib import suppress

from pydantic import ValidationError

from ginsight.api.drafts.store import photo_path
from ginsight.api.log.database import Database
from ginsight.api.log.files import damaged, folder_errors, write_whole
from ginsight.api.sharing.forms import KeptDraftJson


class SavedDraftStore:
    def __init__(self, database: Database) -> None:
        self._database, self._folder = database, database.folder

    def drafts_of(self, game_id: str) -> list[KeptDraftJson]:
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT * FROM drafts WHERE game = ? ORDER BY id", (game_id,)).fetchall()
        try:
            return [
                KeptDraftJson(
                    id=row["id"],
                    photos=row["photos"],
                    first_read=json.loads(row["entry"]),
                    case=json.loads(row["record"]),
                    progress=json.loads(row["progress"]),
                )
                for row in rows
            ]
        except (json.JSONDecodeError, ValidationError) as error:
            raise damaged(self._folder) from error

    def take_in(self, draft: KeptDraftJson, game_id: str) -> bool:
        """Keep the draft for this game, unless another game has one of its id. Returns whether this game has it now."""
        with self._database.transaction(write=True) as sql:
            here = sql.execute("SELECT game FROM drafts WHERE id = ?", (draft.id,)).fetchone()
            if here and here["game"]:
                return bool(here["game"] == game_id)
            sql.execute(
                "INSERT OR REPLACE INTO drafts (id, game, touched_at, photos, entry, record, progress) "
                "VALUES (?, ?, '', ?, ?, ?, ?)",
                (
                    draft.id,
                    game_id,
                    draft.photos,
                    draft.first_read.model_dump_json(),
                    draft.case.model_dump_json(),
                    draft.progress.model_dump_json(),
                ),
            )
        return True

    def has_photo(self, draft_id: str, number: int) -> bool:
        return photo_path(self._folder, draft_id, number).exists()

    def read_photo(self, draft_id: str, number: int) -> bytes | None:
        with folder_errors(self._folder), suppress(FileNotFoundError):
            return photo_path(self._folder, draft_id, number).read_bytes()
        return None

    def write_photo(self, draft_id: str, number: int, jpeg: bytes) -> None:
        with folder_errors(self._folder):
            write_whole(photo_path(self._folder, draft_id, number), jpeg)

    def remove_photo(self, draft_id: str, number: int) -> None:
        with suppress(OSError):
            photo_path(self._folder, draft_id, number).unlink()
