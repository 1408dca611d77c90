"""The files in a backup besides the games' own exports, and the report of a restore."""

from typing import Annotated

from pydantic import BaseModel, Field

from ginsight.api.drafts.state import DraftState
from ginsight.api.drafts.stored_case import StoredCaseJson
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.fields import GivenUpcard, Id, StrictJson, Time

FORMAT = "ginsight-backup"
VERSION = 1

MAX_PHOTOS = 1000
"""Of one hand, close-ups included. Players take two or three."""


class ContentsJson(StrictJson):
    format: str
    version: int
    made_at: Time
    games: list[Id] = Field(fail_fast=True)
    left_out: list[Id]
    """Games that were too damaged to read, or too long to restore."""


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


class BesideGameJson(StrictJson):
    """What a data folder holds of a game that its export does not."""

    upcard: GivenUpcard
    rematch: Id | None
    drafts: list[Id] = Field(fail_fast=True)


class WarningsJson(BaseModel):
    warnings: list[str]


class RestoredJson(BaseModel):
    added: list[str] = []
    extended: list[str] = []
    """Games that gained hands."""
    kept: list[str] = []
    """Games that differ from the backup's copies in some other way, and were left as they are."""
    unchanged: int = 0
    """Games that held all that the backup has of them."""
    photos: int = 0
    summary: list[str] = []
    """All that was done, in sentences."""
