"""Reading a backup of any format, a part at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TypeVar

from pydantic import BaseModel, ValidationError

from ginsight.api.errors import Refusal
from ginsight.api.forms.refusal import refusal_of
from ginsight.api.games.replay import replay
from ginsight.api.games.totals import GameTotals, totals_of
from ginsight.api.limits import check_parts, read_json
from ginsight.api.old_formats.games import OldBeside
from ginsight.api.old_formats.notes import OldNotes
from ginsight.api.record.facts import RecordFact
from ginsight.api.sharing.archive import (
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
from ginsight.api.sharing.export import VERSION, GameFile, from_json
from ginsight.api.sharing.forms import FORMAT, ContentsJson, KeptDraftJson, RecordFile
from ginsight.scoring import ScoringError

_PAYMENT_PARTS = 10
"""Times the size of a hand that one payment may have. It names every game that it pays, up to 50,000."""

_Form = TypeVar("_Form", bound=BaseModel)


class OpenedBackup:
    def __init__(self, file: IO[bytes]) -> None:
        self._archive = Archive(file)
        self._check_version()
        self.contents = self._form(CONTENTS, ContentsJson, "games", "drafts")
        self._drafts = set(self.contents.drafts)
        self._old_games: list[GameTotals] = []
        if len(set(self.contents.games)) < len(self.contents.games):
            raise bad_backup("The backup lists a game twice.")

    def game(self, game_id: str) -> GameFile:
        name, old = game_file(game_id), self.contents.version < VERSION
        beside = self._form(beside_file(game_id), OldBeside, "drafts") if old else None
        content = self._archive.read(name)
        with reading(name):
            file = from_json(content, beside)
            if beside:
                self._drafts.update(beside.drafts)
                self._old_games += [totals_of(game) for game in [replay(file.id, file.facts)] if game]
        if file.id != game_id:
            raise bad_backup(f"The backup is damaged: {name} holds another game.")
        return file

    def record(self) -> Sequence[RecordFact]:
        """Ask for it after all the games, which the payments of format 2 are shared out among."""
        if self.contents.version == VERSION:
            return self._form(NOTES, RecordFile, "facts").facts
        notes = self._form(NOTES, OldNotes, *OldNotes.model_fields)
        return notes.facts(self._old_games, self.contents.made_at)

    def drafts(self, wanted: set[str]) -> Iterator[KeptDraftJson]:
        for draft_id in sorted(wanted & self._drafts):
            draft = self._form(draft_file(draft_id), KeptDraftJson)
            if draft.id != draft_id:
                raise bad_backup(f"The backup is damaged: {draft_file(draft_id)} is about another photo.")
            yield draft

    def photo(self, draft_id: str, number: int) -> bytes:
        name = photo_file(draft_id, number)
        jpeg = self._archive.read(name)
        if not jpeg.startswith(JPEG_START):
            raise bad_backup(f"The backup is damaged: {name} is not a photo.")
        return jpeg

    def _check_version(self) -> None:
        content = self._archive.read(CONTENTS)
        with reading(CONTENTS):
            contents = read_json(content, "It")
        if not isinstance(contents, dict) or contents.get("format") != FORMAT:
            raise bad_backup("This zip is not a Ginsight backup.")
        if isinstance(version := contents.get("version"), int) and version > VERSION:
            raise bad_backup("The backup is from a newer Ginsight. Upgrade to restore it.")

    def _form(self, name: str, form: type[_Form], *long_lists: str) -> _Form:
        content = self._archive.read(name)
        with reading(name):
            document = read_json(content, "It")
            if isinstance(document, dict):
                check_parts(document, long_lists, "It", _PAYMENT_PARTS if form is RecordFile else 1)
            parsed = form.model_validate(document)
            # Whatever is stored must read back, which a number too large for a float would not.
            return form.model_validate_json(parsed.model_dump_json())


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Whatever is wrong with this file of a backup refuses the backup. What is wrong with the folder stands."""
    try:
        yield
    except ValidationError as error:
        raise bad_backup(
            f"The backup is damaged at {name}. {refusal_of(error.errors(), 'It').message}"
        ) from None
    except (Refusal, ScoringError) as error:
        if error.code.startswith("data_"):
            raise
        raise bad_backup(f"The backup is damaged at {name}. {error.message}") from None
