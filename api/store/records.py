"""What is kept of a game. The same records are stored and exported, so a change here is a new format."""

import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ginsight.api.shapes import GivenCards, GivenMelds

MAX_NAME_LENGTH = 100
MAX_NOTE_LENGTH = 500
MAX_REQUEST_ID_LENGTH = 200
MAX_POINTS = 10_000
"""For one hand. No rules give more than a few thousand."""

_YEARS = range(1970, 3000)
"""Those that every system can show in local time."""

_INVISIBLE = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
)
"""Control characters, which would steer a terminal, and marks that reverse the text after them."""


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def time_text(moment: datetime) -> str:
    """In UTC, and written so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _in_utc(text: str) -> str:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip())
        if moment.tzinfo and moment.year in _YEARS:
            return time_text(moment)
    raise ValueError("This should be a time with its zone, like 2026-01-31T19:30:00Z.")


def _two_names(names: list[str]) -> list[str]:
    if len(names) != 2 or not all(names):
        raise ValueError("A game needs two names.")
    if names[0] == names[1]:
        raise ValueError("The players need different names.")
    return names


Player = Annotated[int, Field(ge=0, le=1)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH), AfterValidator(_one_line)]
Names = Annotated[
    list[Name], AfterValidator(_two_names), Field(json_schema_extra={"minItems": 2, "maxItems": 2})
]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_LENGTH), AfterValidator(_one_line)]
HandKind = Literal["knock", "gin", "big_gin", "undercut", "tie", "dead", "override"]
RequestId = Annotated[str, StringConstraints(min_length=1, max_length=MAX_REQUEST_ID_LENGTH)]
Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
Time = Annotated[str, AfterValidator(_in_utc)]


class Record(BaseModel):
    """Strict, so that a misspelt field or a count of `true` is refused and not guessed at."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Override(Record):
    """A result that the players agreed on."""

    winner: Player | None
    points: Points

    @model_validator(mode="after")
    def _points_need_a_winner(self) -> Self:
        if self.winner is None and self.points:
            raise ValueError("Say who scores the points.")
        return self


class Entered(Record):
    """A hand as the players gave it: cards, two counts, a dead hand or an agreed result."""

    knocked_by: Player | None = None
    knocker: GivenCards = None
    defender: GivenCards = None
    knocker_melds: GivenMelds = None
    knocker_count: int | None = None
    defender_count: int | None = None
    big_gin: bool = False
    upcard: str | None = None
    draft_id: str | None = None
    dead: bool = False
    override: Override | None = None
    note: Note = ""

    @property
    def has_cards(self) -> bool:
        return not (self.knocker is None and self.defender is None and self.knocker_melds is None)

    @property
    def has_counts(self) -> bool:
        return not (self.knocker_count is None and self.defender_count is None)


class Line(Record):
    reason: str
    points: Points


class Hand(Record):
    """A hand with its score as it was then: no later version of the solver changes a saved game."""

    game: Annotated[int, Field(ge=1)]
    entered: Entered
    kind: HandKind
    winner: Player | None
    lines: list[Line]
    rule: str
    breakdown: dict[str, Any] | None = None
    corrections: list[str] = []
    """How the saved cards differ from those first read in the photo."""

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


Action = Literal["add", "edit", "delete", "restore"]


class Change(Record):
    """One step in a game's history, with the whole hand as it stood afterwards."""

    request_id: RequestId
    at: Time
    action: Action
    hand_id: Id
    hand: Hand


class Game(Record):
    id: Id
    players: Names
    rules: dict[str, Any]
    first_dealer: Player
    created_at: Time
    changes: list[Change] = []

    @property
    def revision(self) -> int:
        return len(self.changes)

    @property
    def updated_at(self) -> str:
        return self.changes[-1].at if self.changes else self.created_at

    def latest(self) -> dict[str, Change]:
        """Each hand's last change, by the hand's id, in the order played."""
        return {change.hand_id: change for change in self.changes}

    def hands(self) -> dict[str, Hand]:
        """The hands that are not deleted."""
        return {key: change.hand for key, change in self.latest().items() if change.action != "delete"}
