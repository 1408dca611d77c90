"""A game with its history. It is stored and exported in this form, so a change here is a new format."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, Field

from ginsight.api.schemas.fields import (
    GivenRules,
    GivenUpcard,
    Id,
    Names,
    Player,
    RequestId,
    StrictJson,
    Time,
)
from ginsight.api.schemas.hand import ScoredHand
from ginsight.scoring import Card

Action = Literal["add", "edit", "delete", "restore"]


class Change(StrictJson):
    """One step in a game's history, with the whole hand as it stood afterwards."""

    request_id: RequestId
    at: Time
    action: Action
    hand_id: Id
    hand: ScoredHand


class Game(StrictJson):
    id: Id
    players: Names
    rules: GivenRules
    first_dealer: Player
    created_at: Time
    changes: list[Change] = Field(default=[])

    @property
    def revision(self) -> int:
        return len(self.changes)

    @property
    def updated_at(self) -> str:
        return self.changes[-1].at if self.changes else self.created_at

    def latest(self) -> dict[str, Change]:
        """Each hand's last change, by the hand's id, in the order played."""
        return {change.hand_id: change for change in self.changes}

    def hands(self) -> dict[str, ScoredHand]:
        """The hands that are not struck out."""
        return {key: change.hand for key, change in self.latest().items() if change.action != "delete"}


@dataclass(frozen=True)
class StoredGame:
    """A game, with what belongs to this data folder and is not exported."""

    game: Game
    upcard: Card | None
    """Of the hand in play."""
    rematch: str | None
    drafts: frozenset[str]
    """Those whose photos are kept for it."""


class NewGameJson(StrictJson):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"players": ["Ann", "Bo"], "rules": "standard"}]}
    )

    players: Names
    rules: GivenRules | None = None
    first_dealer: Player = 0


class UpcardJson(StrictJson):
    upcard: GivenUpcard
