"""Entries and breakdowns as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ginsight.api.marks import meld_marks
from ginsight.scoring import Breakdown, Card, Entry, Hand, Side
from ginsight.scoring.explain import headline, notes, why_deadwood

Json = dict[str, Any]


def cards_json(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def entry_json(entry: Entry, with_rules: bool = True) -> Json:
    """What `read_entry` reads back. A game's hands go without rules, since the game has its own."""
    body: Json = {"knocker": cards_json(entry.knocker), "defender": cards_json(entry.defender)}
    if entry.knocker_melds is not None:
        body["knocker_melds"] = [cards_json(meld) for meld in entry.knocker_melds]
    if with_rules:
        body["rules"] = entry.rules.to_dict()
    if entry.upcard:
        body["upcard"] = str(entry.upcard)
    return body


def breakdown_json(breakdown: Breakdown) -> Json:
    """The public breakdown."""
    layoffs = [{"card": str(layoff.card), "onto": layoff.onto} for layoff in breakdown.defender.layoffs]
    return {
        "kind": breakdown.kind.value,
        "winner": breakdown.winner.value if breakdown.winner else None,
        "points": breakdown.points,
        "knocker": _hand_json(breakdown.knocker),
        "defender": _hand_json(breakdown.defender) | {"layoffs": layoffs},
        "lines": [{"reason": line.reason, "points": line.points} for line in breakdown.lines],
        "moved_layoffs": breakdown.moved_layoffs,
        "jokers": list(_jokers_json(breakdown)),
        "alternatives": [breakdown_json(other) for other in breakdown.alternatives],
        "best_possible": breakdown_json(breakdown.best_possible) if breakdown.best_possible else None,
        "notes": notes(breakdown),
    }


def explained_json(breakdown: Breakdown) -> Json:
    """The breakdown with what the page needs to settle a dispute, and an entry that scores the same again."""
    body = breakdown_json(breakdown)
    value_of = breakdown.entry.rules.value_of
    for side, hand in ((Side.KNOCKER, breakdown.knocker), (Side.DEFENDER, breakdown.defender)):
        body[side]["why"] = [
            {"card": str(card), "value": value_of(card), "text": why_deadwood(breakdown, side, card)}
            for card in hand.deadwood
        ]
        body[side]["labels"] = [asdict(mark) for mark in meld_marks(breakdown, side)]
    return body | {
        "headline": headline(breakdown.outcome),
        "rule": breakdown.outcome.rule,
        "entry": entry_json(breakdown.entry) | {"knocker_melds": body["knocker"]["melds"]},
        "alternatives": [explained_json(other) for other in breakdown.alternatives],
        "best_possible": explained_json(breakdown.best_possible) if breakdown.best_possible else None,
    }


def _hand_json(hand: Hand) -> Json:
    return {
        "melds": [cards_json(meld.cards) for meld in hand.melds],
        "deadwood": cards_json(hand.deadwood),
        "count": hand.count,
    }


def _jokers_json(breakdown: Breakdown) -> Iterator[Json]:
    for side, hand in ((Side.KNOCKER, breakdown.knocker), (Side.DEFENDER, breakdown.defender)):
        for at, meld in enumerate(hand.melds):
            for card, face in zip(meld.cards, meld.faces, strict=True):
                if card.is_joker:
                    yield {"side": side.value, "meld": at, "onto": None, "stands_for": str(face)}
        for layoff in hand.layoffs:
            if layoff.card.is_joker:
                yield {"side": side.value, "meld": None, "onto": layoff.onto, "stands_for": str(layoff.face)}
