"""Entries written as text, and the reference hands."""

import json

from paths import ROOT

from ginsight.scoring import Card, Entry, parse_cards, parse_rules

KNOCKER = "5H 6H 7H 9C 9D 9S QC QD QS 2C"
DEFENDER = "4H 3H KC KD KH JC JD JH AS 8D"
"""A knock with a chained layoff: 9 less 2 is 7."""
SEVENS = ("4H 5H 6H 7H 7C 7D 7S AC AD 2S", "8H 9H JC QC KC JS QS KS AH 2D")
"""With 7♥ in the set the knocker scores 16. With it in the run, 8♥ and 9♥ lay off for an undercut of 26."""
LOOKS_LIKE_GIN = ("5H 6H 7H 8H KC KD KS QC QD QS 9H", "2C 3C 4C 2S 3S 4S AD 3D TD")
"""One of the knocker's hearts is a layoff that was moved across, so another is deadwood."""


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
    path = ROOT / "tests/scoring/reference" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
