"""What is sent to start or mend a game, and what a mending would do to the sheet."""

from pydantic import BaseModel, ConfigDict, Field

from ginsight.api.forms.fields import (
    GivenRules,
    GivenUpcard,
    Player,
    RequestId,
    Stake,
    StrictJson,
    TypedNames,
)
from ginsight.api.games.facts import Terms
from ginsight.api.games.sheet_forms import Scores
from ginsight.scoring.rules import STANDARD
from ginsight.scoring.stakes import NOTHING


class NewGameJson(StrictJson):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"players": ["Ann", "Bo"], "rules": "standard"}]}
    )

    players: TypedNames
    rules: GivenRules | None = None
    first_dealer: Player = 0
    stake: Stake = Field(default=NOTHING, description="For each point, as a decimal string.")
    request_id: RequestId | None = Field(default=None, description="Sent twice, it starts one game.")

    @property
    def terms(self) -> Terms:
        rules = self.rules or STANDARD
        return Terms(players=self.players, rules=rules, first_dealer=self.first_dealer, stake=self.stake)


class UpcardJson(StrictJson):
    upcard: GivenUpcard


class MendJson(StrictJson):
    """Whatever is left out stays as it is."""

    players: TypedNames | None = None
    rules: GivenRules | None = None
    first_dealer: Player | None = None
    stake: Stake | None = None
    ended: bool | None = None
    in_record: bool | None = None
    upcards: dict[str, GivenUpcard] = Field(default={})
    """By the ids of hands that were saved with none, for turning Oklahoma on."""
    seen: str | None = None
    """From the preview that the players agreed to."""

    def applied_to(self, terms: Terms) -> Terms:
        given = {name: getattr(self, name) for name in Terms.model_fields}
        return terms.model_copy(update={name: value for name, value in given.items() if value is not None})


class UpcardsNeededJson(BaseModel):
    hands_without_upcard: list[str]


class MendPreviewJson(BaseModel):
    seen: str
    """Names the state of the game that this preview is true of."""
    players: list[str]
    before: Scores
    after: Scores
    """Points over all games and columns, with the bonuses of those that are closed."""
    outcome: str
    changes: list[str]
    warnings: list[str]
