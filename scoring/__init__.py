"""The rules of Gin Rummy: pure functions over frozen values. Only the names in `__all__` are public."""

from ginsight.scoring.breakdown import Breakdown, Entry, Kind, Outcome, Side
from ginsight.scoring.cards import DECK, JOKER, Card, parse_cards
from ginsight.scoring.deadwood import legal_discards, min_deadwood
from ginsight.scoring.errors import IllegalPlay, MalformedInput, ScoringError
from ginsight.scoring.points import settle
from ginsight.scoring.rules import Rules
from ginsight.scoring.rules_parser import parse_rules
from ginsight.scoring.showdown import score_hand

__all__ = [
    "DECK",
    "JOKER",
    "Breakdown",
    "Card",
    "Entry",
    "IllegalPlay",
    "Kind",
    "MalformedInput",
    "Outcome",
    "Rules",
    "ScoringError",
    "Side",
    "legal_discards",
    "min_deadwood",
    "parse_cards",
    "parse_rules",
    "score_hand",
    "settle",
]
