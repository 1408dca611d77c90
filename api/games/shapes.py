"""The public part of the sheet, as OpenAPI describes it. Its other fields serve the page, and may change."""

from typing import Annotated

from pydantic import BaseModel, Field

from ginsight.api.shapes import Line
from ginsight.api.store.records import HandKind, Player

_Scores = Annotated[list[int], Field(min_length=2, max_length=2)]


class SheetHand(BaseModel):
    id: str
    kind: HandKind
    winner: Player | None = Field(description="An index into `players`; null for a tie or a dead hand.")
    points: int = Field(description="As scored when it was saved: the sum of `lines`.")
    lines: list[Line]
    counted: bool = Field(description="False if a correction left it outside its game.")


class Column(BaseModel):
    totals: _Scores = Field(description="Each player's hand points.")
    winner: Player | None
    final: _Scores | None = Field(description="Both totals with their bonuses, once the column is won.")
    lines: list[list[Line]] | None = Field(description="Each player's `final`, itemised.")


class SheetWarning(BaseModel):
    code: str = Field(examples=["same_cards"])
    message: str


class Sheet(BaseModel):
    id: str
    players: list[str]
    revision: int = Field(description="Goes up by one with each hand saved, corrected, deleted or restored.")
    hands: list[SheetHand]
    columns: list[Column] = Field(description="Three for Hollywood, else one. In a match, the latest game's.")
    over: bool
    winner: Player | None = Field(description="Of the whole game or match.")
    dealer: Player | None = Field(description="Of the next hand.")
    warnings: list[SheetWarning]
