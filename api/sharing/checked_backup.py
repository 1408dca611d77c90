"""Reading a backup, and refusing it whole if any part is unsound."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeVar

from pydantic import BaseModel, ValidationError

from ginsight.api.errors import Refusal
from ginsight.api.forms.refusal import refusal_of
from ginsight.api.games.game import Game
from ginsight.api.limits import check_parts, read_json
from ginsight.api.record.forms import RecordNotes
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
from ginsight.api.sharing.export import check_history, parse_export
from ginsight.api.sharing.forms import (
    FORMAT,
    VERSION,
    BesideGameJson,
    ContentsJson,
    KeptDraftJson,
)
from ginsight.scoring import ScoringError

_Form = TypeVar("_Form", bound=BaseModel)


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
