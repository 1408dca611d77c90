"""The kinds of fact that the record holds besides games. One that replaces others names them in `follows`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from ginsight.api.forms.fields import ExactAmount, GivenName, Id, Names, Player, StrictJson
from ginsight.api.log.ancestry import not_followed
from ginsight.api.log.facts import Decision, Fact
from ginsight.scoring.record import Tally
from ginsight.scoring.stakes import NOTHING

MAX_CARRIED = 999_999_999
"""Games or points in a tally carried in. A lifetime of evenings comes to some tens of millions of points."""

Carried = Annotated[list[Annotated[int, Field(ge=0, le=MAX_CARRIED)]], Field(min_length=2, max_length=2)]
_Ids = Annotated[list[Id], Field(fail_fast=True)]


class NamesMerged(Decision):
    kind: Literal["names_merged"] = "names_merged"
    spelling: GivenName
    name: GivenName | None
    """Whose games those of the spelling count as. None separates the two again."""
    even_so: bool = False
    """The players say that they are one, although they have played each other."""
    undated: bool = False
    """Format 2 kept only how things stood, so the fact's time is that of its backup or of the upgrade."""


class TallyCarried(Decision):
    """A tally that two players kept on paper."""

    kind: Literal["tally_carried"] = "tally_carried"
    players: Names
    games: Carried
    points: Carried
    owed: ExactAmount = NOTHING
    """By the second player to the first."""
    debts: _Ids = Field(default_factory=list)
    """The earlier tallies whose debt this still is, so that payments of it count."""

    @property
    def tally(self) -> Tally:
        games, points = ((first, second) for first, second in (self.games, self.points))
        return Tally(sum(games), games, points, winnings=self.owed)


class Part(StrictJson):
    """What a payment pays of one debt."""

    debt: Annotated[str, Field(max_length=64)]
    amount: ExactAmount
    """From the payer to the payee. It is negative for a debt the other way, which was set off."""
    seat: Player
    """The payee's place in that game or tally, in case both names change."""
    after: _Ids = Field(default_factory=list)
    """The other payments of this debt that its device knew of."""
    counted: _Ids = Field(default_factory=list)
    """Those of them that it adds to. The rest were the same money again, or undone."""


class PaymentMade(Decision):
    kind: Literal["payment_made"] = "payment_made"
    payer: GivenName
    payee: GivenName
    parts: list[Part] = Field(fail_fast=True)
    surplus: ExactAmount = NOTHING
    """Of a payment from format 2, what no earlier game accounts for."""
    old_id: Id | None = None
    """Its id in format 2. Devices that held different games then have each made their own fact of it."""


class PaymentUndone(Decision):
    kind: Literal["payment_undone"] = "payment_undone"
    payment: Id
    twins: _Ids = Field(default_factory=list)
    """Other payments of the same debts, made apart from it. They no longer pay those debts either."""
    debts: list[str] = Field(default=[], fail_fast=True)


class Counted(Decision):
    """The answer to whether some games, tallies or payments really count."""

    kind: Literal["counted"] = "counted"
    among: _Ids
    count: _Ids


RecordDecision = NamesMerged | TallyCarried | PaymentMade | PaymentUndone | Counted


class RecordFact(Fact[Annotated[RecordDecision, Field(discriminator="kind")]]):
    pass


def of_kind(facts: Sequence[RecordFact], kind: type[Decision]) -> list[Any]:
    return [fact for fact in facts if type(fact.says) is kind]


class Answers:
    """What the players have said counts."""

    def __init__(self, facts: Sequence[RecordFact]) -> None:
        self.latest: dict[frozenset[str], list[Any]] = {}
        for fact in not_followed(of_kind(facts, Counted)):
            self.latest.setdefault(frozenset(fact.says.among), []).append(fact)

    def about(self, *among: str) -> list[Any]:
        return self.latest.get(frozenset(among), [])

    def counting(self, *among: str) -> frozenset[str] | None:
        """None if nobody has answered, or if two who answered apart disagree."""
        said = {frozenset(fact.says.count) for fact in self.about(*among)}
        return said.pop() if len(said) == 1 else None
