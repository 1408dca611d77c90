"""What is kept with a draft while it is a hand in progress.

These are stored: add fields with defaults, but change none.
"""

from typing import Any, Self

from pydantic import BaseModel, Field

from ginsight.api.drafts.stored_case import AnswersJson
from ginsight.api.forms.fields import GivenCards, Player
from ginsight.api.referee import Seat


class Changeable(BaseModel, frozen=True):
    def but(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class UndoStep(BaseModel, frozen=True):
    """A draft as it stood before one change. Photos are only ever added, so their number says which it had."""

    answers: AnswersJson
    owners: tuple[Player, Player] | None
    readings: int
    close_ups: int


class Gist(BaseModel, frozen=True):
    """Enough of the latest verdict to list the hand, and to know it on a sheet, without judging it again."""

    cards: GivenCards = ()
    knocker_seat: Seat = 0
    counts: tuple[int, int] | None = None
    """The knocker's and the defender's."""
    winner_seat: Seat | None = None
    points: int | None = None
    settled: bool = False
    """Whether it has a score and no open question."""


class Progress(Changeable, frozen=True):
    game: str | None = None
    """The game that it was begun in."""
    revision: int = 0
    """Of that game's sheet at the time. A hand that is saved later may be this one."""
    begun_at: str = ""
    called: bool = False
    """By the live view."""
    owners: tuple[Player, Player] | None = None
    """The player of each seat, once that is known. With the knocker's seat it says who knocked."""
    gist: Gist = Gist()
    version: int = 0
    """How often it has been changed."""
    undo: list[UndoStep] = Field(default=[])
    uploads: list[str] = Field(default=[])
    """The request ids of its photos, so that one that is sent again is not added again."""
    keyless: bool = False
    """Made by /score/photo, whose caller needs no key to go on with it until it is saved."""
    discarded: bool = False
    replaces: str | None = None
    replaced_by: str | None = None

    def player_at(self, seat: Seat | None) -> int | None:
        return None if seat is None or self.owners is None else self.owners[seat]

    @property
    def knocked_by(self) -> int | None:
        return self.player_at(self.gist.knocker_seat)

    @property
    def winner(self) -> int | None:
        return self.player_at(self.gist.winner_seat)


class UnsavedHandJson(BaseModel):
    draft_id: str
    called: bool
    begun_at: str
    winner: Player | None
    points: int | None
    """None while the score is in doubt, or nobody has said whose each hand is."""
