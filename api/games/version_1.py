"""What version 1 of the export can hold. The first release refuses any field or setting that it does not know."""

from typing import Any

from ginsight.scoring.rules import STANDARD

_GAME = {"id", "players", "rules", "first_dealer", "created_at", "changes"}
_CHANGE = {"request_id", "at", "action", "hand_id", "hand"}
_HAND = {"game", "entered", "kind", "winner", "lines", "rule", "breakdown", "corrections"}
_ENTERED = {
    *("knocked_by", "knocker", "defender", "knocker_melds", "knocker_count", "defender_count"),
    *("big_gin", "upcard", "draft_id", "dead", "override", "note"),
}
_LATER_SETTINGS = ("gin_boxes", "undercut_boxes", "knock_bonus", "boxes_count", "endless")


def as_version_1(game: dict[str, Any]) -> dict[str, Any] | None:
    """A game's JSON without the later settings, or None if version 1 would lose something of it."""
    rules = game["rules"]
    fits = (
        game.keys() <= _GAME
        and rules["shutout"] != "double_all"
        and all(rules[name] == getattr(STANDARD, name) for name in _LATER_SETTINGS)
        and all(
            change.keys() <= _CHANGE
            and change["hand"].keys() <= _HAND
            and change["hand"]["entered"].keys() <= _ENTERED
            for change in game.get("changes", ())
        )
    )
    return (
        game | {"rules": {name: rules[name] for name in rules if name not in _LATER_SETTINGS}}
        if fits
        else None
    )
