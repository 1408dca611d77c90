"""A hand of a game: as the players enter it, and as it is kept with its score."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from ginsight.api.forms.breakdown import BreakdownJson, LineJson
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.fields import GivenRules, Note, Player, Points, RequestId, StrictJson, is_none
from ginsight.scoring import Card

HandKind = Literal["knock", "gin", "big_gin", "undercut", "tie", "dead", "override", "points"]
UNPLAYED = ("dead", "override", "points")
"""The kinds whose points do not come from a knock, so that no rule changes them."""


class Override(StrictJson):
    """A result that the players agreed on."""

    winner: Player | None
    points: Points

    @model_validator(mode="after")
    def _points_need_a_winner(self) -> Self:
        if self.winner is None and self.points:
            raise ValueError("Say who scores the points.")
        return self


class EnteredHand(CardsJson):
    """A hand as the players gave it: cards, two counts, only its points, a dead hand or an agreed result."""

    knocked_by: Player | None = None
    knocker_count: int | None = None
    defender_count: int | None = None
    big_gin: bool = False
    draft_id: str | None = None
    melds_inferred: bool | None = Field(
        default=None,
        exclude_if=is_none,
        description="Whether `knocker_melds` were only read from the photo. If left out, the draft tells.",
    )
    winner: Player | None = Field(default=None, exclude_if=is_none, description="With `points` alone.")
    points: Points | None = Field(
        default=None, exclude_if=is_none, description="Final: no rule adds to them."
    )
    dead: bool = False
    override: Override | None = None
    note: Note = ""

    @property
    def has_cards(self) -> bool:
        return bool(self.missed) or (self.knocker, self.defender, self.knocker_melds) != (None, None, None)

    @property
    def has_counts(self) -> bool:
        return not (self.knocker_count is None and self.defender_count is None)

    @property
    def cards(self) -> list[Card]:
        """Of both players, in order of rank."""
        return sorted((*(self.knocker or ()), *(self.defender or ())))


class ScoredHand(StrictJson):
    """A hand with its score as it was then: no later version of the solver changes a saved game."""

    game: Annotated[int, Field(ge=1)]
    entered: EnteredHand
    kind: HandKind
    winner: Player | None
    lines: list[LineJson]
    rule: str
    breakdown: BreakdownJson | None = None
    corrections: list[str] = Field(default=[])
    """How the saved cards differ from those first read in the photo."""

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


class AttemptJson(StrictJson):
    """What makes a change safe to send twice, or from two phones."""

    model_config = ConfigDict(json_schema_extra={"examples": [{}]})

    request_id: RequestId | None = None
    revision: int | None = None


class SavedHandJson(AttemptJson, EnteredHand):
    """A hand as cards, as two counts, as points, as a dead hand or as an agreed result."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"request_id": "hand-1", "knocked_by": 0, "knocker_count": 3, "defender_count": 21}]
        }
    )

    request_id: RequestId
    rules: GivenRules | None = Field(
        default=None, description="Not needed. Refused if they score the hand differently."
    )

    @property
    def entered(self) -> EnteredHand:
        return EnteredHand.model_construct(**{name: getattr(self, name) for name in EnteredHand.model_fields})
