"""A game's changes, each with what stood before it and a sentence for the players."""

from collections.abc import Iterator

from ginsight.api.games.sheet import result_json
from ginsight.api.store.records import Action, Game, Hand
from ginsight.api.wire import Json

_VERBS = {"add": "saved", "edit": "corrected", "delete": "deleted", "restore": "restored"}


def history_json(game: Game) -> Iterator[Json]:
    """Oldest first. A hand goes by the number that it had at the time."""
    standing: dict[str, Hand | None] = {}
    for revision, change in enumerate(game.changes, 1):
        before = standing.get(change.hand_id)
        after = standing[change.hand_id] = None if change.action == "delete" else change.hand
        shown = [hand_id for hand_id, hand in standing.items() if hand or hand_id == change.hand_id]
        yield {
            "revision": revision,
            "at": change.at,
            "action": change.action,
            "hand": change.hand_id,
            "summary": _summary(game, shown.index(change.hand_id) + 1, change.action, before, change.hand),
            "before": result_json(before) if before else None,
            "after": result_json(after) if after else None,
        }


def _summary(game: Game, number: int, action: Action, before: Hand | None, hand: Hand) -> str:
    score = _score(game, hand)
    if action == "edit" and before:
        score = (
            f"still {score}" if _score(game, before) == score else f"{_score(game, before)} became {score}"
        )
    return f"Hand {number} {_VERBS[action]}: {score}"


def _score(game: Game, hand: Hand) -> str:
    if hand.winner is None:
        return "a dead hand" if hand.kind == "dead" else "no score"
    return f"{game.players[hand.winner]} {hand.points}"
