"""What version 1 of the export can hold. The first release refuses any field or setting that it does not know."""

from ginsight.api.games.game import Game
from ginsight.scoring.rules import STANDARD

_GAME = {"id", "players", "rules", "first_dealer", "created_at", "changes"}
_CHANGE = {"request_id", "at", "action", "hand_id", "hand"}
_HAND = {"game", "entered", "kind", "winner", "lines", "rule", "breakdown", "corrections"}
_ENTERED = {
    *("knocked_by", "knocker", "defender", "knocker_melds", "knocker_count", "defender_count"),
    *("big_gin", "upcard", "draft_id", "dead", "override", "note"),
}
LATER_SETTINGS = ("gin_boxes", "undercut_boxes", "knock_bonus", "boxes_count", "endless")


def fits_version_1(game: Game) -> bool:
    """Whether nothing is lost if the game is written as version 1, which has none of the later settings."""
    given = game.model_dump(exclude_defaults=True)
    return (
        given.keys() <= _GAME
        and game.rules.shutout != "double_all"
        and all(getattr(game.rules, name) == getattr(STANDARD, name) for name in LATER_SETTINGS)
        and all(
            change.keys() <= _CHANGE
            and change["hand"].keys() <= _HAND
            and change["hand"]["entered"].keys() <= _ENTERED
            for change in given.get("changes", ())
        )
    )
