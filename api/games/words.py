"""Hands and terms in sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

from ginsight.api.games.facts import Terms
from ginsight.api.games.game import Game
from ginsight.api.games.hand import ScoredHand
from ginsight.api.wording import listed
from ginsight.scoring.rules import SETTINGS
from ginsight.scoring.stakes import amount_text


def numbered_hands(numbers: Sequence[int]) -> str:
    return f"{'hands' if len(numbers) > 1 else 'hand'} {listed(numbers)}"


def score_text(game: Game, hand: ScoredHand) -> str:
    if hand.winner is None:
        return "a dead hand" if hand.kind == "dead" else "no score"
    return f"{game.players[hand.winner]} {hand.points}"


def term_text(game: Game, name: str, value: Any, among: Sequence[Any]) -> str:
    """One value of a term, told from the others."""
    match name:
        case "players":
            return " and ".join(value)
        case "first_dealer":
            return f"{game.players[value]} dealt first"
        case "stake":
            return f"{amount_text(value)} a point" if value else "No stake"
        case "ended":
            return "It is over" if value else "Play on"
        case "in_record":
            return "It counts" if value else "It is a practice game"
    differing = [each for each in SETTINGS if len({getattr(rules, each.name) for rules in among}) > 1]
    shown = (f"{each.label}: {_setting_text(getattr(value, each.name))}" for each in differing)
    return ", ".join(shown) or str(value.preset).capitalize()


def _setting_text(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def term_changes(before: Terms, after: Terms) -> Iterator[str]:
    """A sentence for each difference."""
    for old, new in zip(before.players, after.players, strict=True):
        if old != new:
            yield f"The name {old} became {new}"
    if before.first_dealer != after.first_dealer:
        yield f"The first dealer became {after.players[after.first_dealer]}"
    if before.stake != after.stake:
        yield (
            f"The stake became {amount_text(after.stake)} a point" if after.stake else "The stake was dropped"
        )
    if before.rules.preset != after.rules.preset:
        yield f"The preset became {after.rules.preset}"
    for setting in SETTINGS:
        was, now = getattr(before.rules, setting.name), getattr(after.rules, setting.name)
        if was != now and isinstance(now, bool):
            yield f"“{setting.label}” was turned {'on' if now else 'off'}"
        elif was != now:
            yield f"{setting.label}: {was} became {now}".replace("_", " ")
    if before.ended != after.ended:
        yield "The players ended the game" if after.ended else "The players took the game up again"
    if before.in_record != after.in_record:
        yield f"The game was {'put back into' if after.in_record else 'left out of'} the record"
