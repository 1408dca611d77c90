"""A scored hand, as programs get it and as a saved hand keeps it."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel, Field

from ginsight.api.forms.fields import CardName, StrictJson, card_names
from ginsight.scoring import Breakdown, Kind, Side
from ginsight.scoring.breakdown import Hand, Line
from ginsight.scoring.explain import notes


class LineJson(StrictJson):
    reason: str
    points: int = Field(ge=0)


def lines_json(lines: Iterable[Line]) -> list[LineJson]:
    return [LineJson(reason=line.reason, points=line.points) for line in lines]


class KnockerHandJson(BaseModel):
    melds: list[list[CardName]] = Field(description="Runs are in order, low to high.")
    deadwood: list[CardName]
    count: int = Field(description="What the deadwood adds up to.")


class LayoffJson(BaseModel):
    card: CardName
    onto: int = Field(description="An index into the knocker's melds.")


class DefenderHandJson(KnockerHandJson):
    layoffs: list[LayoffJson] = Field(
        description="In playing order. Layoffs already moved are not among them."
    )


class JokerJson(BaseModel):
    side: Side
    meld: int | None = Field(description="An index into that side's melds; null if it was laid off.")
    onto: int | None = Field(description="If it was laid off, an index into the knocker's melds.")
    stands_for: CardName


class BreakdownJson(BaseModel):
    """A scored hand."""

    kind: Kind
    winner: Side | None = Field(description="Null for a tie.")
    points: int = Field(ge=0, description="The winner's: the sum of `lines`.")
    knocker: KnockerHandJson
    defender: DefenderHandJson
    lines: list[LineJson]
    moved_layoffs: int = Field(description="How many of the knocker's cards were the defender's.")
    jokers: list[JokerJson] = Field(description="What each melded or laid-off joker stands for.")
    alternatives: "list[BreakdownJson]" = Field(
        description="With no melds declared: other lowest-count arrangements, one for each other score."
    )
    best_possible: "BreakdownJson | None" = Field(
        description="Hindsight: an arrangement that would have been better for the knocker. Never the score."
    )
    notes: list[str] = Field(description="What a player should know beyond the sum, in sentences.")


def breakdown_json(breakdown: Breakdown) -> BreakdownJson:
    layoffs = [LayoffJson(card=str(each.card), onto=each.onto) for each in breakdown.defender.layoffs]
    return BreakdownJson(
        kind=breakdown.kind,
        winner=breakdown.winner,
        points=breakdown.points,
        knocker=_hand_json(breakdown.knocker),
        defender=DefenderHandJson(**dict(_hand_json(breakdown.defender)), layoffs=layoffs),
        lines=lines_json(breakdown.lines),
        moved_layoffs=breakdown.moved_layoffs,
        jokers=list(_jokers_json(breakdown)),
        alternatives=[breakdown_json(other) for other in breakdown.alternatives],
        best_possible=breakdown_json(breakdown.best_possible) if breakdown.best_possible else None,
        notes=notes(breakdown),
    )


def _hand_json(hand: Hand) -> KnockerHandJson:
    melds = [card_names(meld.cards) for meld in hand.melds]
    return KnockerHandJson(melds=melds, deadwood=card_names(hand.deadwood), count=hand.count)


def _jokers_json(breakdown: Breakdown) -> Iterator[JokerJson]:
    for side in Side:
        hand = breakdown.hand(side)
        for at, meld in enumerate(hand.melds):
            for card, face in zip(meld.cards, meld.faces, strict=True):
                if card.is_joker:
                    yield JokerJson(side=side, meld=at, onto=None, stands_for=str(face))
        for layoff in hand.layoffs:
            if layoff.card.is_joker:
                yield JokerJson(side=side, meld=None, onto=layoff.onto, stands_for=str(layoff.face))
