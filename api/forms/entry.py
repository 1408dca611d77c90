"""What is sent to be scored: two hands of cards, or two counts."""

from operator import not_
from typing import Any, Self

from pydantic import ConfigDict, Field

from ginsight.api.forms.fields import (
    CardName,
    GivenCards,
    GivenMelds,
    GivenRules,
    GivenUpcard,
    StrictJson,
    is_none,
)
from ginsight.scoring import Entry, MalformedInput, Rules
from ginsight.scoring.rules import STANDARD


class CardsJson(StrictJson):
    """The cards of an entry. A saved hand has the same fields, but may go without them."""

    knocker: GivenCards | None = None
    defender: GivenCards | None = None
    knocker_melds: GivenMelds = Field(
        default=None,
        exclude_if=is_none,
        description="The melds as laid, moved layoffs included. Without them the lowest count is scored.",
    )
    missed: GivenCards = Field(
        default=(),
        exclude_if=not_,
        description="Cards that the defender failed to meld or lay off, and is held to. They stay deadwood.",
    )
    upcard: GivenUpcard = Field(
        default=None, exclude_if=is_none, description="The first upcard, which Oklahoma needs."
    )

    @classmethod
    def of(cls, entry: Entry, **other_fields: Any) -> Self:
        cards = {name: getattr(entry, name) for name in CardsJson.model_fields}
        return cls(**cards, **other_fields)

    def entry(self, rules: Rules) -> Entry:
        if self.knocker is None or self.defender is None:
            side = "knocker" if self.knocker is None else "defender"
            raise MalformedInput("bad_entry", f"{side} is missing: give the {side}'s cards.")
        return Entry(self.knocker, self.defender, self.knocker_melds, rules, self.upcard, self.missed)


class EntryJson(CardsJson):
    """Two revealed hands. Cards are a list or one string: `TH`, `10h`, `T♥` and `♥10` are the same card."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "knocker": "5H 6H 7H 9C 9D 9S QC QD QS 2C",
                    "defender": "4H 3H KC KD KH JC JD JH AS 8D",
                    "rules": "standard",
                }
            ]
        }
    )

    knocker: GivenCards | None = Field(
        description="Ten cards, eleven for big gin, or ten and the layoffs moved."
    )
    defender: GivenCards | None = Field(description="Ten cards, less any layoffs already moved.")
    rules: GivenRules | None = Field(
        default=None,
        exclude_if=is_none,
        description="A preset's name or house rules; `standard` if left out.",
    )

    def under_own_rules(self) -> Entry:
        return self.entry(self.rules or STANDARD)


class CountsJson(StrictJson):
    knocker_count: int
    defender_count: int
    big_gin: bool = False
    upcard: GivenUpcard = None
    rules: GivenRules | None = None


class TypedCardsJson(StrictJson):
    text: str


class CardListJson(StrictJson):
    cards: list[CardName]
