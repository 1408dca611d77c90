"""Scores as every door gives them: what a saved hand keeps, and the reasons that settle a dispute."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from ginsight.api.forms.breakdown import (
    BreakdownJson,
    DefenderHandJson,
    KnockerHandJson,
    LineJson,
    breakdown_json,
)
from ginsight.api.forms.entry import EntryJson
from ginsight.api.forms.fields import CardName, GivenRules, card_names
from ginsight.api.forms.refusal import ErrorJson
from ginsight.api.meld_marks import MeldMark, meld_marks
from ginsight.api.typed.arranged import ArrangedJson, OverLimitJson, WhyJson
from ginsight.scoring import Breakdown, Card, Kind, Side
from ginsight.scoring.explain import headline
from ginsight.scoring.melds import is_meld
from ginsight.scoring.rules import Setting
from ginsight.scoring.rulings import why_lines
from ginsight.scoring.why_card import why_deadwood, why_laid_off, why_melded


class ExplainedKnockerJson(KnockerHandJson):
    why: list[WhyJson]
    why_melded: list[list[str]] = Field(description="A sentence for each card of each meld.")
    labels: list[MeldMark] = Field(description="One for each meld.")


class ExplainedDefenderJson(ExplainedKnockerJson, DefenderHandJson):
    why_laid_off: list[str]
    missed: list[list[CardName]]
    """The cards that are marked as missed, as the melds and layoffs that they were marked as."""


class ExplainedJson(BreakdownJson):
    """A scored hand, with its reasons."""

    knocker: ExplainedKnockerJson
    defender: ExplainedDefenderJson
    alternatives: "list[ExplainedJson]"  # type: ignore[assignment]
    best_possible: "ExplainedJson | None"
    best_defence: BreakdownJson | None
    headline: str
    why_lines: list[str]
    rule: str
    entry: EntryJson = Field(description="It scores the same again, because its melds are declared.")


def explained_json(breakdown: Breakdown) -> ExplainedJson:
    plain, entry = breakdown_json(breakdown), breakdown.entry
    fields = dict(plain)
    for side, hand in ((Side.KNOCKER, plain.knocker), (Side.DEFENDER, plain.defender)):
        why = [
            WhyJson(
                card=str(card), value=entry.rules.value_of(card), text=why_deadwood(breakdown, side, card)
            )
            for card in breakdown.hand(side).deadwood
        ]
        melded = [
            [why_melded(breakdown, side, at, place) for place in range(len(meld))]
            for at, meld in enumerate(hand.melds)
        ]
        fields[side] = dict(hand, why=why, why_melded=melded, labels=meld_marks(breakdown, side))
    fields[Side.DEFENDER]["why_laid_off"] = [
        why_laid_off(breakdown, at) for at in range(len(breakdown.defender.layoffs))
    ]
    fields[Side.DEFENDER]["missed"] = [card_names(play) for play in _plays(entry.missed)]
    declared = replace(entry, knocker_melds=tuple(meld.cards for meld in breakdown.knocker.melds))
    fields["alternatives"] = [explained_json(other) for other in breakdown.alternatives]
    fields["best_possible"] = explained_json(breakdown.best_possible) if breakdown.best_possible else None
    return ExplainedJson(
        **fields,
        best_defence=breakdown_json(breakdown.best_defence) if breakdown.best_defence else None,
        why_lines=why_lines(
            breakdown.outcome, (breakdown.knocker.count, breakdown.defender.count), entry.rules
        ),
        headline=headline(breakdown.outcome),
        rule=breakdown.outcome.rule,
        entry=EntryJson.of(declared, rules=entry.rules),
    )


def _plays(missed: Sequence[Card]) -> list[Sequence[Card]]:
    """Each meld or layoff was added to the list as a whole, so it is parted into as few as will do."""
    if not missed:
        return []
    sizes = [size for size in range(1, len(missed) + 1) if size == 1 or is_meld(missed[:size])]
    return min(([missed[:size], *_plays(missed[size:])] for size in sizes), key=len)


class UnscoredJson(BaseModel):
    """Cards that are no legal end of a hand yet, and the ways in which they could become one."""

    problem: ErrorJson
    discards: list[CardName]
    choices: list[ExplainedJson]
    hands: dict[Side, ArrangedJson]
    """Those that are whole, each as it stands without the other."""
    over_limit: OverLimitJson | None


class OutcomeJson(BaseModel):
    """What two counts score."""

    kind: Kind
    winner: Side | None
    points: int
    lines: list[LineJson]
    why_lines: list[str]
    rule: str


class RuleBookJson(BaseModel):
    """What a form of house rules is built from."""

    presets: dict[str, GivenRules]
    settings: Sequence[Setting]
