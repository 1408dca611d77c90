"""Entries written as text, and the reference hands."""

import json
from pathlib import Path

from ginsight.scoring import Card, Entry, parse_cards, parse_rules

KNOCKER = "5H 6H 7H 9C 9D 9S QC QD QS 2C"
DEFENDER = "4H 3H KC KD KH JC JD JH AS 8D"
"""A knock with a chained layoff: 9 less 2 is 7."""


def entry(knocker=KNOCKER, defender=DEFENDER, melds=None, upcard=None, **rules):
    """Melds are parted by slashes."""
    return Entry(
        parse_cards(knocker),
        parse_cards(defender),
        tuple(map(parse_cards, melds.split("/"))) if melds else None,
        parse_rules(rules),
        Card.parse(upcard) if upcard else None,
    )


def text(cards):
    return " ".join(map(str, cards))


def reference(name):
    path = Path(__file__).parents[1] / "scoring" / "reference" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
