"""One hand in melds, on its own, as the page shows it: while it waits, or after a knock over the limit."""

from pydantic import BaseModel

from ginsight.api.forms.fields import CardName, card_names
from ginsight.api.meld_marks import meld_name
from ginsight.scoring import Entry, Rules
from ginsight.scoring.breakdown import Hand
from ginsight.scoring.rulings import AFTER_ILLEGAL_KNOCK, OverLimit, count_sum, why_limit
from ginsight.scoring.why_card import why_deadwood_in, why_melded_in


class WhyJson(BaseModel):
    """A deadwood card."""

    card: CardName
    value: int
    text: str


class MeldJson(BaseModel):
    name: str
    cards: list[CardName]
    faces: list[CardName]
    why: list[str]


class ArrangedJson(BaseModel):
    melds: list[MeldJson]
    deadwood: list[WhyJson]
    count: int
    sum: str


class OverLimitJson(BaseModel):
    why: str
    legal_count: int | None
    """If the same cards could have been laid within the limit."""
    what_next: list[str]


def arranged_json(hand: Hand, rules: Rules) -> ArrangedJson:
    cards = [*(card for meld in hand.melds for card in meld.cards), *hand.deadwood]
    melds = [
        MeldJson(
            name=meld_name(meld),
            cards=card_names(meld.cards),
            faces=card_names(meld.faces),
            why=[why_melded_in(cards, meld, place) for place in range(len(meld.cards))],
        )
        for meld in hand.melds
    ]
    deadwood = [
        WhyJson(card=str(card), value=rules.value_of(card), text=why_deadwood_in(cards, hand, card, rules))
        for card in hand.deadwood
    ]
    return ArrangedJson(melds=melds, deadwood=deadwood, count=hand.count, sum=count_sum(hand, rules))


def over_limit_json(over: OverLimit, entry: Entry) -> OverLimitJson:
    return OverLimitJson(
        why=why_limit(entry.rules, entry.upcard),
        legal_count=over.legal.count if over.legal else None,
        what_next=list(AFTER_ILLEGAL_KNOCK),
    )
