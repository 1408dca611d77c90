"""A game's changes, each with what stood before it and a sentence for the players."""

from collections.abc import Iterator

from ginsight.api.errors import Refusal
from ginsight.api.games.sheet import result_json, sheet_json
from ginsight.api.schemas.game import Action, Change, Game, StoredGame
from ginsight.api.schemas.hand import ScoredHand
from ginsight.api.schemas.sheet import ChangeJson, HandDetailsJson

_VERBS = {"add": "saved", "edit": "corrected", "delete": "deleted", "restore": "restored"}
_RULINGS = ("override", "dead")


def last_change(game: Game, hand_id: str) -> Change:
    change = game.latest().get(hand_id)
    if change is None:
        raise Refusal("unknown_hand", "This game has no such hand.")
    return change


def history_json(game: Game) -> Iterator[ChangeJson]:
    """Oldest first. A hand goes by the number that it had at the time."""
    standing: dict[str, ScoredHand | None] = {}
    for revision, change in enumerate(game.changes, 1):
        before = standing.get(change.hand_id)
        after = standing[change.hand_id] = None if change.action == "delete" else change.hand
        shown = [hand_id for hand_id, hand in standing.items() if hand or hand_id == change.hand_id]
        yield ChangeJson(
            revision=revision,
            at=change.at,
            action=change.action,
            hand=change.hand_id,
            summary=_summary(game, shown.index(change.hand_id) + 1, change.action, before, change.hand),
            before=result_json(before) if before else None,
            after=result_json(after) if after else None,
        )


def hand_details_json(stored: StoredGame, hand_id: str) -> HandDetailsJson:
    hand, sheet = last_change(stored.game, hand_id).hand, sheet_json(stored)
    return HandDetailsJson(
        **dict(next(shown for shown in sheet.hands + sheet.deleted_hands if shown.id == hand_id)),
        breakdown=hand.breakdown,
        corrections=hand.corrections,
        history=[change for change in history_json(stored.game) if change.hand == hand_id],
    )


def _summary(game: Game, number: int, action: Action, before: ScoredHand | None, hand: ScoredHand) -> str:
    score = _score(game, hand)
    if action == "edit" and before:
        score = (
            f"still {score}" if _score(game, before) == score else f"{_score(game, before)} became {score}"
        )
    return f"Hand {number} {_verb(action, before, hand)}: {score}"


def _verb(action: Action, before: ScoredHand | None, hand: ScoredHand) -> str:
    if action != "edit" or before is None:
        return _VERBS[action]
    if hand.kind in _RULINGS:
        return "overruled"
    return "scored by the rules again" if before.kind == "override" else "corrected"


def _score(game: Game, hand: ScoredHand) -> str:
    if hand.winner is None:
        return "a dead hand" if hand.kind == "dead" else "no score"
    return f"{game.players[hand.winner]} {hand.points}"
