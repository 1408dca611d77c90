"""The record between two players, the standings, and what players add to them besides games."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from ginsight.api.forms.fields import Amount, GivenName, Id, Names, PageOnly, Player, StrictJson, Time
from ginsight.api.games.sheet_forms import OwedJson, Scores
from ginsight.scoring.record import Tally, opening_balance
from ginsight.scoring.stakes import NOTHING
from ginsight.scoring.standings import Period

MAX_CARRIED = 999_999_999
"""Games or points in an opening balance. A lifetime of evenings comes to some tens of millions of points."""

_Carried = Annotated[list[Annotated[int, Field(ge=0, le=MAX_CARRIED)]], Field(min_length=2, max_length=2)]


class DebtJson(StrictJson):
    debtor: Player
    amount: Amount


class OpeningJson(StrictJson):
    """A tally that two players kept on paper."""

    players: Names
    games: _Carried = Field(default=[0, 0])
    points: _Carried = Field(default=[0, 0])
    debt: DebtJson | None = None

    @property
    def tally(self) -> Tally:
        owed = NOTHING if self.debt is None else self.debt.amount if self.debt.debtor else -self.debt.amount
        return opening_balance((self.games[0], self.games[1]), (self.points[0], self.points[1]), owed)


class SettlementJson(StrictJson):
    """The debt that the players saw when they marked it as settled."""

    players: Names
    debt: DebtJson


class Payment(StrictJson):
    id: Id
    at: Time
    payer: GivenName
    payee: GivenName
    amount: Amount
    undone: bool = False
    """It is kept even so, or else an older backup would bring it back."""


class Merge(StrictJson):
    spelling: GivenName
    name: GivenName | None
    """Whose games those of the spelling count as. None once the two have been separated again."""


class RecordNotes(StrictJson):
    """All that the record holds besides the games. A backup has it in this form."""

    openings: list[OpeningJson] = Field(fail_fast=True)
    payments: list[Payment] = Field(fail_fast=True)
    merges: list[Merge] = Field(fail_fast=True)

    @model_validator(mode="after")
    def _payments_differ(self) -> Self:
        if len({payment.id for payment in self.payments}) < len(self.payments):
            raise ValueError("A payment is listed twice.")
        return self


class PaymentJson(BaseModel):
    id: str
    at: str
    payer: Player
    amount: str


class CarriedJson(BaseModel):
    games: Scores
    points: Scores
    debt: OwedJson | None


class KnocksJson(BaseModel):
    knocks: int
    undercut: int


class KnocksWithCountJson(BaseModel):
    count: int
    by: list[KnocksJson]


class LeadJson(BaseModel):
    games: int
    lead: int


class RecordJson(BaseModel):
    """The finished games of two players. Each pair of numbers has `player`'s first."""

    players: list[str] = Field(description="As their last games spelt them.")
    games: Scores = Field(description="Games won. Each game of a match and column of Hollywood is one.")
    points: Scores = Field(description="Final totals, with their bonuses.")
    gins: Scores
    undercuts: Scores = Field(description="Those that the player scored.")
    played: PageOnly[int]
    leader: PageOnly[Player | None]
    margin: PageOnly[int]
    debt: PageOnly[OwedJson | None]
    """Whatever the period: what was won in all time, less what has been paid."""


class HeadToHeadJson(RecordJson):
    period: Period
    lead: list[LeadJson]
    """Player 0's lead at the start of the period, and after its games."""
    knocks: list[KnocksWithCountJson]
    all_knocks: list[KnocksJson]
    opening: CarriedJson | None
    payments: list[PaymentJson]
    """The latest first."""


class StandingJson(BaseModel):
    place: int
    name: str
    played: int
    won: int
    margin: int


class StandingsJson(BaseModel):
    period: Period
    standings: list[StandingJson]
    rivals: list[RecordJson]
    """Each pair who played in the period, those with most games first."""


class PlayersJson(BaseModel):
    players: list[str]
    """Those who played last come first."""
    merges: list[Merge]
