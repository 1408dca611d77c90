"""The files in a backup besides the games' own exports, and the report of a join."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ginsight.api.drafts.state import DraftState
from ginsight.api.drafts.stored_case import StoredCaseJson
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.fields import Id, StrictJson, Time
from ginsight.api.record.facts import RecordFact

FORMAT = "ginsight-backup"

MAX_PHOTOS = 1000
"""Of one hand, close-ups included. Players take two or three."""


class ContentsJson(StrictJson):
    format: str
    version: Literal[1, 3]
    """The release that wrote format 2 numbered its backups 1."""
    made_at: Time
    games: list[Id] = Field(fail_fast=True)
    left_out: list[Id]
    """Games that were too damaged to read, or too long to restore."""
    drafts: list[Id] = Field(default=[], fail_fast=True)


class RecordFile(StrictJson):
    facts: list[RecordFact] = Field(fail_fast=True)


class KeptDraftJson(StrictJson):
    """The photos of a saved hand, with what was read in them."""

    id: Id
    photos: Annotated[int, Field(ge=0, le=MAX_PHOTOS)]
    lost: list[int] = Field(default=[])
    """The numbers of those whose files were gone."""
    first_read: CardsJson
    case: StoredCaseJson
    progress: DraftState

    @property
    def numbers(self) -> list[int]:
        return [number for number in range(self.photos) if number not in self.lost]


class WarningsJson(BaseModel):
    warnings: list[str]


class JoinedJson(BaseModel):
    added: list[str] = []
    changed: list[str] = []
    unchanged: int = 0
    in_bin: list[str] = []
    left_out: list[str] = []
    """Games that are damaged here, and that the file cannot mend."""
    questions: int = 0
    """That the join has raised."""
    photos: int = 0
    summary: list[str] = []
    """All that was done, in sentences."""
