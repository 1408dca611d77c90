"""The entry and the breakdown as OpenAPI describes them. entry.py and wire.py do the converting."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from ginsight.scoring import Kind, Side
from ginsight.scoring.rules import PRESETS, SETTINGS, Setting


def _setting_schema(setting: Setting) -> dict[str, Any]:
    described = {"title": setting.label, "description": setting.help}
    if isinstance(setting.default, bool):
        return described | {"type": "boolean"}
    if setting.choices:
        return described | {"type": "string", "enum": list(setting.choices)}
    return described | {"type": "integer", "minimum": setting.least, "maximum": setting.most}


_PRESET = {"type": "string", "enum": list(PRESETS)}
_HOUSE_RULES = {
    "type": "object",
    "description": "A preset with values changed.",
    "properties": {
        "preset": _PRESET,
        "straight_gin": {"type": "boolean", "description": "Short for a knock_limit of 0."},
        **{setting.name: _setting_schema(setting) for setting in SETTINGS},
    },
    "additionalProperties": False,
}
_CARDS = {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}

# These accept anything, so that the refusal comes from entry.py, in a player's words.
GivenRules = Annotated[object, WithJsonSchema({"anyOf": [_PRESET, _HOUSE_RULES, {"type": "null"}]})]
GivenCards = Annotated[object, WithJsonSchema(_CARDS)]
GivenMelds = Annotated[
    object, WithJsonSchema({"anyOf": [{"type": "array", "items": _CARDS}, {"type": "null"}]})
]

CardName = Annotated[str, Field(pattern="^([A2-9TJQK][CDHS]|JK)$", examples=["TH"])]

_EXAMPLE: dict[str, Any] = {
    "knocker": "5H 6H 7H 9C 9D 9S QC QD QS 2C",
    "defender": "4H 3H KC KD KH JC JD JH AS 8D",
    "rules": "standard",
}


class Entry(BaseModel):
    """Two revealed hands. Cards are a list or one string: `TH`, `10h`, `T♥` and `♥10` are the same card."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE]})

    knocker: GivenCards = Field(description="Ten cards, eleven for big gin, or ten and the layoffs moved.")
    defender: GivenCards = Field(description="Ten cards, less any layoffs already moved.")
    knocker_melds: GivenMelds = Field(
        None,
        description="The melds as laid, moved layoffs included. Without them the lowest count is scored.",
    )
    rules: GivenRules = Field(None, description="A preset's name or house rules; `standard` if left out.")
    upcard: str | None = Field(None, description="The first upcard, which Oklahoma needs.")


class KnockerHand(BaseModel):
    melds: list[list[CardName]] = Field(description="Runs are in order, low to high.")
    deadwood: list[CardName]
    count: int = Field(description="What the deadwood adds up to.")


class Layoff(BaseModel):
    card: CardName
    onto: int = Field(description="An index into the knocker's melds.")


class DefenderHand(KnockerHand):
    layoffs: list[Layoff] = Field(description="In playing order. Layoffs already moved are not among them.")


class Line(BaseModel):
    reason: str
    points: int


class Joker(BaseModel):
    side: Side
    meld: int | None = Field(description="An index into that side's melds; null if it was laid off.")
    onto: int | None = Field(description="If it was laid off, an index into the knocker's melds.")
    stands_for: CardName


class Breakdown(BaseModel):
    """A scored hand."""

    kind: Kind
    winner: Literal["knocker", "defender"] | None = Field(description="Null for a tie.")
    points: int = Field(ge=0, description="The winner's: the sum of `lines`.")
    knocker: KnockerHand
    defender: DefenderHand
    lines: list[Line]
    moved_layoffs: int = Field(description="How many of the knocker's cards were the defender's.")
    jokers: list[Joker] = Field(description="What each melded or laid-off joker stands for.")
    alternatives: list["Breakdown"] = Field(
        description="With no melds declared: other lowest-count arrangements, one for each other score."
    )
    best_possible: "Breakdown | None" = Field(
        description="Hindsight: an arrangement that would have been better for the knocker. Never the score."
    )
    notes: list[str] = Field(description="What a player should know beyond the sum, in sentences.")
