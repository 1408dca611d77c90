"""Cards, melds and rules as any door is given them, turned into values. Nothing parses them again."""

import json

from ginsight.scoring import Card, MalformedInput, Rules, parse_cards, parse_rules
from ginsight.scoring.errors import quoted

MOST_CARDS = 54
"""In one list: a deck with its jokers. Up to here a wrong count gets the solver's fuller message."""
LONGEST_RULES = 4000
"""Characters of rules as JSON text. Every setting, indented, takes a sixth of this."""


def parse_card_list(given: object, field: str) -> tuple[Card, ...]:
    """Cards from one string or a list of them. A refusal names `field`."""
    texts = [given] if isinstance(given, str | Card) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str | Card) for text in texts):
        raise MalformedInput("bad_entry", f'{field} must be cards, such as "5H 6H 7H" or ["5H", "6H", "7H"].')
    if len(texts) > MOST_CARDS:
        raise MalformedInput("too_long", f"{field} lists more cards than a deck holds.")
    try:
        return parse_cards(" ".join(map(str, texts)))
    except MalformedInput as error:
        raise MalformedInput(error.code, f"In {field}: {error.message}") from None


def parse_upcard(given: object) -> Card | None:
    """One card, or None for nothing or an empty form field."""
    cards = () if given is None else parse_card_list(given, "upcard")
    if len(cards) > 1:
        raise MalformedInput("bad_entry", f"upcard must be one card, not {len(cards)}.")
    return cards[0] if cards else None


def parse_given_rules(given: object) -> Rules:
    """Rules from a preset's name, a mapping, or that mapping as JSON text, which is how a form sends it."""
    if not isinstance(given, str):
        return given if isinstance(given, Rules) else parse_rules(given)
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


def parse_melds(given: object) -> tuple[tuple[Card, ...], ...] | None:
    if given is None:
        return None
    if not isinstance(given, list | tuple):
        raise MalformedInput(
            "bad_entry",
            f'knocker_melds must be a list, such as ["5H 6H 7H", "9C 9D 9S"], not {quoted(given)}.',
        )
    if len(given) > MOST_CARDS:
        raise MalformedInput("too_long", "knocker_melds lists more melds than a deck has cards.")
    return tuple(parse_card_list(meld, "knocker_melds") for meld in given) or None
