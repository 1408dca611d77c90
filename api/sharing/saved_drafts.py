"""The drafts and photos of saved hands, as a backup takes them out and a join puts them in."""

import json
from contextlib import suppress
from pathlib import Path
from sqlite3 import Row

from ginsight.api.drafts.store import photo_path
from ginsight.api.log.database import Database
from ginsight.api.log.files import folder_errors, write_whole
from ginsight.api.sharing.archive import JPEG_START
from ginsight.api.sharing.forms import KeptDraftJson

_JOINING = ".joining"
"""Ends a photo's name until its join is committed, so that a killed one leaves nothing that passes for a photo."""
_DRAFTS = (
    "SELECT id, game, photos, CAST(entry AS BLOB), CAST(record AS BLOB), CAST(progress AS BLOB) FROM drafts"
)


class SavedDraftStore:
    def __init__(self, database: Database) -> None:
        self._database, self._folder = database, database.folder
        self._joining: list[Path] = []

    def drafts_of(self, game_id: str) -> list[KeptDraftJson | None]:
        """None for each that is damaged."""
        with self._database.transaction() as sql:
            return [_kept(row) for row in sql.execute(f"{_DRAFTS} WHERE game = ? ORDER BY id", (game_id,))]

    def read_photo(self, draft_id: str, number: int) -> bytes | None:
        with folder_errors(self._folder), suppress(FileNotFoundError):
            return photo_path(self._folder, draft_id, number).read_bytes()
        return None

    def take_in(self, draft: KeptDraftJson, game_id: str) -> bool:
        """Keep the draft for this game, unless another game has one of its id. Returns whether this game has it now."""
        with self._database.transaction(write=True) as sql:
            here = sql.execute(f"{_DRAFTS} WHERE id = ?", (draft.id,)).fetchone()
            if here and here["game"] and (here["game"] != game_id or _kept(here)):
                return bool(here["game"] == game_id)
            texts = (each.model_dump_json() for each in (draft.first_read, draft.case, draft.progress))
            sql.execute(
                "INSERT OR REPLACE INTO drafts (id, game, touched_at, photos, entry, record, progress) "
                "VALUES (?, ?, '', ?, ?, ?, ?)",
                (draft.id, game_id, draft.photos, *texts),
            )
        return True

    def add_photo(self, draft_id: str, number: int, jpeg: bytes) -> bool:
        """Returns whether it was lacking."""
        path = photo_path(self._folder, draft_id, number)
        with folder_errors(self._folder):
            with suppress(FileNotFoundError), path.open("rb") as file:
                if file.read(len(JPEG_START)) == JPEG_START:
                    return False
            self._joining.append(path.with_name(path.name + _JOINING))
            write_whole(self._joining[-1], jpeg)
        return True

    def give_up_joining(self) -> None:
        while self._joining:
            with suppress(OSError):
                self._joining.pop().unlink()

    def finish_joining(self) -> None:
        """Name the photos of a join that was committed, and remove those of one that was killed before that."""
        with self._database.transaction(write=True) as sql:
            self._joining.clear()
            for path in list(self._folder.glob(f"photos/*{_JOINING}")):
                if sql.execute(
                    "SELECT 1 FROM drafts WHERE id = ?", (path.name.partition("-")[0],)
                ).fetchone():
                    path.replace(path.with_suffix(""))
                else:
                    path.unlink()


def _kept(row: Row) -> KeptDraftJson | None:
    with suppress(ValueError):
        first_read, case, progress = map(json.loads, row[3:])
        return KeptDraftJson(
            id=row["id"], photos=row["photos"], first_read=first_read, case=case, progress=progress
        )
    return None
