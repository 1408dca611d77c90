"""An entry and its rules, from JSON, a form or the command line to values."""

import json
from collections.abc import Mapping

from ginsight.scoring import Card, Entry, MalformedInput, Rules, parse_cards, parse_rules
from ginsight.scoring.errors import quoted

MOST_CARDS = 54
"""In one list: a deck with its jokers. Up to here a wrong count gets the solver's fuller message."""
LONGEST_RULES = 4000
"""Characters of rules as JSON text. Every setting, indented, takes a sixth of this."""


def read_entry(body: Mapping[str, object], rules: Rules | None = None) -> Entry:
    """The entry in a request's body, under a game's `rules` if given and otherwise under its own."""
    for side in ("knocker", "defender"):
        if body.get(side) is None:
            raise MalformedInput("bad_entry", f"{side} is missing: give the {side}'s cards.")
    return Entry(
        knocker=read_cards(body["knocker"], "knocker"),
        defender=read_cards(body["defender"], "defender"),
        knocker_melds=_read_melds(body.get("knocker_melds")),
        rules=rules or read_rules(body.get("rules")),
        upcard=read_upcard(body.get("upcard")),
    )


def read_cards(given: object, field: str) -> tuple[Card, ...]:
    """Cards from one string or a list of them. A refusal names `field`."""
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise MalformedInput("bad_entry", f'{field} must be cards, such as "5H 6H 7H" or ["5H", "6H", "7H"].')
    if len(texts) > MOST_CARDS:
        raise MalformedInput("too_long", f"{field} lists more cards than a deck holds.")
    try:
        return parse_cards(" ".join(texts))
    except MalformedInput as error:
        raise MalformedInput(error.code, f"In {field}: {error.message}") from None


def read_upcard(given: object) -> Card | None:
    """One card, or None for nothing or an empty form field."""
    cards = () if given is None else read_cards(given, "upcard")
    if len(cards) > 1:
        raise MalformedInput("bad_entry", f"upcard must be one card, not {len(cards)}.")
    return cards[0] if cards else None


def read_rules(given: object) -> Rules:
    """Rules from a preset's name, a mapping, or that mapping as JSON text, which is how a form sends it."""
    if not isinstance(given, str):
        return parse_rules(given)
    text = given.lstrip("\ufeff").strip()
    if not text.startswith(("{", '"')):
        return parse_rules(text or None)
    if len(text) > LONGEST_RULES:
        raise MalformedInput("too_long", f"rules may be at most {LONGEST_RULES} characters long.")
    try:
        settings = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedInput("bad_rules", f"rules is not valid JSON: {error}.") from None
    return parse_rules(settings)


def _read_melds(given: object) -> tuple[tuple[Card, ...], ...] | None:
    if given is None:
        return None
    if not isinstance(given, list | tuple):
        raise MalformedInput(
            "bad_entry",
            f'knocker_melds must be a list, such as ["5H 6H 7H", "9C 9D 9S"], not {quoted(given)}.',
        )
    if len(given) > MOST_CARDS:
        raise MalformedInput("too_long", "knocker_melds lists more melds than a deck has cards.")
    return tuple(read_cards(meld, "knocker_melds") for meld in given) or None
