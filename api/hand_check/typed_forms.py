"""One player's typed cards, and their check. Nothing here needs the libraries that read photos."""

from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field

from ginsight.api.forms.fields import CardName, GivenCards, GivenRules, GivenUpcard, StrictJson, card_names
from ginsight.api.forms.refusal import ErrorJson
from ginsight.api.typed.arranged import ArrangedJson, arranged_json
from ginsight.scoring import Card, Rules
from ginsight.scoring.hand_check import HandCheck
from ginsight.scoring.rulings import why_limit


class HeldCardsJson(StrictJson):
    cards: GivenCards | None = Field(default=None, description="Ten cards, or eleven after drawing.")
    rules: GivenRules | None = Field(
        default=None, description="A preset's name or house rules; `standard` if left out."
    )
    upcard: GivenUpcard = Field(default=None, description="The first upcard, which Oklahoma needs.")


class DrawJson(BaseModel):
    card: CardName
    count: int = Field(description="Of the ten cards that are left after the discard.")


class DiscardJson(DrawJson):
    may_knock: bool


class TypedCheckJson(BaseModel):
    melds: list[list[CardName]] = Field(description="With eleven cards, those after the best discard.")
    deadwood: list[CardName]
    count: int
    may_knock: bool
    big_gin: bool = Field(description="Whether eleven cards all meld.")
    discards: list[DiscardJson] = Field(description="With eleven cards: each of them, best first.")
    draws: list[DrawJson] = Field(description="With ten: every card that would lower the count, best first.")
    limit: int = Field(description="The highest count that may knock.")
    why_limit: str
    arranged: ArrangedJson
    questions: Sequence[object]

    @classmethod
    def of(
        cls, check: HandCheck, rules: Rules, upcard: Card | None, questions: Sequence[object] = ()
    ) -> Self:
        return cls(
            melds=[card_names(meld.cards) for meld in check.hand.melds],
            deadwood=card_names(check.hand.deadwood),
            count=check.hand.count,
            may_knock=check.may_knock,
            big_gin=check.big_gin is not None,
            discards=[
                DiscardJson(card=str(each.card), count=each.count, may_knock=each.may_knock)
                for each in check.discards
            ],
            draws=[DrawJson(card=str(each.card), count=each.count) for each in check.draws],
            limit=check.limit,
            why_limit=why_limit(rules, upcard),
            arranged=arranged_json(check.big_gin or check.hand, rules),
            questions=list(questions),
        )


class UncheckedJson(BaseModel):
    """Cards that cannot be checked yet."""

    problem: ErrorJson
    arranged: ArrangedJson | None
