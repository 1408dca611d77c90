"""A game's sheet with everything worked out, its history, and the list of games."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, PlainSerializer

from ginsight.api.forms.breakdown import BreakdownJson, LineJson
from ginsight.api.forms.fields import GivenRules, GivenUpcard, PageOnly, Player
from ginsight.api.games.game import Action
from ginsight.api.games.hand import EnteredHand, HandKind

Scores = Annotated[Sequence[int], AfterValidator(list), Field(min_length=2, max_length=2)]
HandSource = Literal["override", "photo", "cards", "dead", "counts"]
_Entered = Annotated[EnteredHand, PlainSerializer(lambda entered: entered.model_dump(exclude_defaults=True))]


class ResultJson(BaseModel, frozen=True):
    kind: HandKind
    winner: Player | None = Field(description="An index into `players`; null for a tie or a dead hand.")
    points: int = Field(description="As scored when it was saved: the sum of `lines`.")
    entered: PageOnly[_Entered]


class SheetHandJson(ResultJson, frozen=True):
    id: str
    lines: list[LineJson]
    counted: bool = Field(description="False if a correction left it outside its game.")
    number: PageOnly[int | None]
    """None once it is struck out."""
    game: PageOnly[int]
    rule: PageOnly[str]
    knocked_by: PageOnly[Player | None]
    dealer: PageOnly[Player | None]
    upcard: PageOnly[GivenUpcard]
    note: PageOnly[str]
    totals: PageOnly[Sequence[Scores | None]]
    """After it, in each column that it was entered in."""
    extra_boxes: PageOnly[int]
    box_points: PageOnly[int]
    """What its boxes added to those totals, under `boxes_count`."""
    source: PageOnly[HandSource]
    draft_id: PageOnly[str | None]
    edited: PageOnly[bool]
    played: PageOnly[_Entered | None]
    """If an overrule has left it without cards or counts, those that it last had."""
    saved_at: PageOnly[str]

    @cached_property
    def _json(self) -> bytes:
        return self.model_dump_json().encode()


class ColumnJson(BaseModel):
    totals: Scores = Field(description="Each player's hand points, with their boxes under `boxes_count`.")
    winner: Player | None
    final: Scores | None = Field(description="Both totals with their bonuses, once the column is closed.")
    lines: list[list[LineJson]] | None = Field(description="Each player's `final`, itemised.")
    why_lines: PageOnly[list[list[str]]]
    margin: PageOnly[int | None]
    boxes: PageOnly[Scores]
    target: PageOnly[int | None]
    to_go: PageOnly[Scores | None]
    stopped: PageOnly[bool]
    race: PageOnly[list[tuple[int, int]]]
    """The totals before the first hand and after each."""


class PairJson(BaseModel):
    """Under two hands: one deal, played once or twice so far."""

    hands: list[str]
    points: Scores
    leader: Player | None
    margin: int
    complete: bool


class MatchGameJson(BaseModel):
    """One game of a match, or the only one."""

    number: int
    winner: Player | None
    final: Scores | None
    """Over all its columns, which is what decides Hollywood."""
    columns: list[ColumnJson]
    pairs: list[PairJson]


class MatchJson(BaseModel):
    games_to_win: int
    wins: Scores


class SheetWarningJson(BaseModel):
    code: str = Field(examples=["same_cards"])
    message: str
    hand: PageOnly[str]


class OwedJson(BaseModel):
    debtor: Player
    amount: str


class SheetJson(BaseModel):
    """A game as it stands. The players are 0 and 1, and each pair of numbers is in that order."""

    id: str
    players: list[str]
    revision: int = Field(
        description="Goes up by one with each hand saved, corrected, struck out or restored."
    )
    hands: list[SheetHandJson]
    deleted_hands: list[SheetHandJson] = Field(description="Those struck out, which can be restored.")
    columns: list[ColumnJson] = Field(
        description="Three for Hollywood, else one. In a match, the latest game's."
    )
    over: bool
    winner: Player | None = Field(description="Of the whole game or match. Null too if it was ended level.")
    dealer: Player | None = Field(description="Of the next hand.")
    warnings: list[SheetWarningJson]
    upcard: PageOnly[GivenUpcard]
    knock_limit: PageOnly[int | None]
    match: PageOnly[MatchJson | None]
    games: PageOnly[list[MatchGameJson]]
    rules: PageOnly[GivenRules]
    first_dealer: PageOnly[Player]
    stopped: PageOnly[bool]
    """The players ended it before the rules did."""
    in_record: PageOnly[bool]
    stake: PageOnly[str | None]
    winnings: PageOnly[OwedJson | None]
    """What its finished games came to at the stake."""
    rematch: PageOnly[str | None]
    created_at: PageOnly[str]
    updated_at: PageOnly[str]

    def as_json(self) -> bytes:
        """The same JSON as `model_dump_json` gives, but a hand that an earlier sheet had is not written again."""
        hands = b",".join([hand._json for hand in self.hands])
        return b'%b,"hands":[%b]}' % (self.model_dump_json(exclude={"hands"}).encode()[:-1], hands)

    def __repr_args__(self) -> list[tuple[str, object]]:
        totals = [column.totals for column in self.columns]
        return [("id", self.id), ("players", self.players), ("totals", totals), ("winner", self.winner)]


class GameSummaryJson(BaseModel):
    id: str
    players: list[str]
    over: bool
    winner: Player | None
    damaged: bool = Field(default=False, description="If so it cannot be opened, only deleted.")
    hands: PageOnly[int]
    score: PageOnly[Scores]
    """Games won in a match, and otherwise points over all columns."""
    created_at: PageOnly[str]
    updated_at: PageOnly[str]


class GameListJson(BaseModel):
    games: list[GameSummaryJson] = Field(description="The last played first.")
    next: str | None = Field(description="Send it as `before` for the next page. Null on the last.")


class HomeJson(BaseModel):
    in_play: list[GameSummaryJson]
    finished: list[GameSummaryJson]


class ChangeJson(BaseModel):
    revision: int
    at: str
    action: Action | Literal["mend"]
    hand: str | None
    summary: str
    before: ResultJson | None
    after: ResultJson | None


class HistoryJson(BaseModel):
    changes: list[ChangeJson]


class HandDetailsJson(SheetHandJson, frozen=True):
    breakdown: BreakdownJson | None
    corrections: list[str]
    history: list[ChangeJson]
