"""A game's changes, each with what stood before it and a sentence for the players."""

from bisect import bisect_left
from collections.abc import Iterator

from ginsight.api.games.game import Action, Game, Mending, StoredGame
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.sheet import hands_json, result_json
from ginsight.api.games.sheet_forms import ChangeJson, HandDetailsJson
from ginsight.api.games.words import score_text, term_changes

_VERBS = {"add": "saved", "edit": "corrected", "delete": "deleted", "restore": "restored"}
_RULINGS = ("override", "dead")


def history_json(game: Game) -> Iterator[ChangeJson]:
    """Oldest first. A hand goes by the number that it had at the time."""
    standing: dict[str, ScoredHand | None] = {}
    places = {hand_id: place for place, hand_id in enumerate(game.current)}
    on_sheet: list[int] = []  # the places of the hands that are not struck out, in order
    for step in game.history:
        if isinstance(step, Mending):
            summary = ". ".join(term_changes(step.before, step.after)) or "The players agreed on the terms"
            yield ChangeJson(at=step.fact.at, action="mend", summary=summary)
            continue
        before = standing.get(step.hand_id)
        after = standing[step.hand_id] = None if step.action == "delete" else step.hand
        index = bisect_left(on_sheet, places[step.hand_id])
        if after and not before:
            on_sheet.insert(index, places[step.hand_id])
        elif before and not after:
            del on_sheet[index]
        yield ChangeJson(
            at=step.fact.at,
            action=step.action,
            hand=step.hand_id,
            summary=_summary(game, index + 1, step.action, before, step.hand),
            before=result_json(before) if before else None,
            after=result_json(after) if after else None,
        )


def hand_details_json(stored: StoredGame, hand_id: str) -> HandDetailsJson:
    last = stored.game.last_change(hand_id)
    return HandDetailsJson(
        **dict(next(shown for shown in hands_json(stored) if shown.id == last.hand_id)),
        breakdown=last.hand.breakdown,
        corrections=last.hand.corrections,
        history=[change for change in history_json(stored.game) if change.hand == last.hand_id],
    )


def _summary(game: Game, number: int, action: Action, before: ScoredHand | None, hand: ScoredHand) -> str:
    score = score_text(game, hand)
    if action == "edit" and before:
        was = score_text(game, before)
        score = f"still {score}" if was == score else f"{was} became {score}"
    return f"Hand {number} {_verb(action, before, hand)}: {score}"


def _verb(action: Action, before: ScoredHand | None, hand: ScoredHand) -> str:
    if action != "edit" or before is None:
        return _VERBS[action]
    if hand.kind in _RULINGS:
        return "overruled"
    return "scored by the rules again" if before.kind == "override" else "corrected"
