"""Making a backup while games go on, and restoring one."""

from collections.abc import Iterator
from typing import IO

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.events import Announce, tell_nobody
from ginsight.api.forms.fields import time_text
from ginsight.api.sharing.archive import (
    CONTENTS,
    JPEG_START,
    NOTES,
    beside_file,
    draft_file,
    game_file,
    photo_file,
    too_intricate,
    zip_files,
)
from ginsight.api.sharing.checked_backup import CheckedBackup
from ginsight.api.sharing.export import to_json
from ginsight.api.sharing.forms import FORMAT, VERSION, BesideGameJson, ContentsJson, RestoredJson
from ginsight.api.sharing.restore import restore


class Backup:
    """Each game is read whole in a short transaction of its own, so no save waits for the backup."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._made = store.clock.now()
        self.file_name = f"ginsight-backup-{self._made.astimezone():%Y-%m-%d}.zip"
        self.games: list[str] = []
        self.left_out: list[str] = []
        """Games that are too damaged to read, or too long to restore."""
        self.photos = self._lost_photos = 0

    @property
    def warnings(self) -> list[str]:
        lost = (
            [f"Photos whose files are gone are not in the backup: {self._lost_photos}."]
            if self._lost_photos
            else []
        )
        return [
            f"Game {game_id} is damaged or too long, and is not in the backup." for game_id in self.left_out
        ] + lost

    def pieces(self) -> Iterator[bytes]:
        """The zip. The counts above are complete once its last piece has been taken."""
        return zip_files(self._files(), self._made)

    def _files(self) -> Iterator[tuple[str, bytes]]:
        # Before the games, so that no payment is in the backup without the games that it paid for.
        yield NOTES, self._store.notes.everything().model_dump_json().encode()
        for game_id in self._store.games.ids():
            yield from self._game_files(game_id)
        contents = ContentsJson(
            format=FORMAT,
            version=VERSION,
            made_at=time_text(self._made),
            games=self.games,
            left_out=self.left_out,
        )
        yield CONTENTS, contents.model_dump_json().encode()

    def _game_files(self, game_id: str) -> Iterator[tuple[str, bytes]]:
        try:
            with self._store.database.transaction():
                stored, drafts = self._store.games.find(game_id), self._store.saved_drafts.drafts_of(game_id)
        except Refusal as refusal:
            if refusal.code != "data_damaged":
                raise
            self.left_out.append(game_id)
            return
        if stored is None:  # deleted since the backup began
            return
        export = to_json(stored.game, indent=None)
        if too_intricate(export):  # a restore would refuse the whole backup for it
            self.left_out.append(game_id)
            return
        for draft in drafts:
            for number in range(draft.photos):
                jpeg = self._store.saved_drafts.read_photo(draft.id, number)
                # A restore would refuse the whole backup for one file that is no photo.
                if jpeg and jpeg.startswith(JPEG_START):
                    self.photos += 1
                    yield photo_file(draft.id, number), jpeg
                else:
                    self._lost_photos += 1
                    draft.lost.append(number)
            yield draft_file(draft.id), draft.model_dump_json().encode()
        beside = BesideGameJson(
            upcard=stored.upcard, rematch=stored.rematch, drafts=[draft.id for draft in drafts]
        )
        yield game_file(game_id), export
        yield beside_file(game_id), beside.model_dump_json().encode()
        self.games.append(game_id)


class Backups:
    def __init__(self, store: Store, announce: Announce = tell_nobody) -> None:
        self._store, self._announce = store, announce
        self.last: Backup | None = None
        """What a backup lacks is known only once it has been sent, so the page asks afterwards."""

    def begin(self) -> Backup:
        self.last = Backup(self._store)
        return self.last

    def restore(self, file: IO[bytes]) -> RestoredJson:
        return restore(self._store, CheckedBackup(file), self._announce)
