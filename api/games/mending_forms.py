"""A change to what was agreed for a game, and what it would do to the sheet."""

from pydantic import BaseModel

from ginsight.api.forms.fields import GivenRules, Names, Player, Stake, StrictJson
from ginsight.api.games.game import Terms
from ginsight.api.games.sheet_forms import Scores


class MendJson(StrictJson):
    """Whatever is left out stays as it is."""

    players: Names | None = None
    rules: GivenRules | None = None
    first_dealer: Player | None = None
    stake: Stake | None = None
    ended: bool | None = None
    in_record: bool | None = None
    seen: str | None = None
    """From the preview that the players agreed to."""

    def applied_to(self, terms: Terms) -> Terms:
        given = {name: getattr(self, name) for name in Terms.model_fields}
        return terms.model_copy(update={name: value for name, value in given.items() if value is not None})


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
