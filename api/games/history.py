"""A game's changes, each with what stood before it and a sentence for the players."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import merge

from ginsight.api.errors import Refusal
from ginsight.api.games.game import Action, Change, Game, StoredGame, Terms
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.sheet import result_json, sheet_json
from ginsight.api.games.sheet_forms import ChangeJson, HandDetailsJson
from ginsight.scoring.rules import SETTINGS
from ginsight.scoring.stakes import amount_text

_VERBS = {"add": "saved", "edit": "corrected", "delete": "deleted", "restore": "restored"}
_RULINGS = ("override", "dead")


def last_change(game: Game, hand_id: str) -> Change:
    change = game.latest().get(hand_id)
    if change is None:
        raise Refusal("unknown_hand", "This game has no such hand.")
    return change


def history_json(game: Game) -> Iterator[ChangeJson]:
    """Oldest first. A mending comes before the corrections that it caused."""
    return merge(_hand_changes(game), _mendings(game), key=lambda change: change.revision)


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


def _mendings(game: Game) -> Iterator[ChangeJson]:
    terms = [*(mending.before for mending in game.mendings), game.terms]
    for mending, after in zip(game.mendings, terms[1:], strict=True):
        summary = ". ".join(term_changes(mending.before, after))
        yield ChangeJson(
            revision=mending.revision,
            at=mending.at,
            action="mend",
            hand=None,
            summary=summary,
            before=None,
            after=None,
        )


def _hand_changes(game: Game) -> Iterator[ChangeJson]:
    """A hand goes by the number that it had at the time."""
    standing: dict[str, ScoredHand | None] = {}
    places = {hand_id: place for place, hand_id in enumerate(game.latest())}
    on_sheet: list[int] = []  # the places of the hands that are not struck out, in order
    for revision, change in enumerate(game.changes, 1):
        before = standing.get(change.hand_id)
        after = standing[change.hand_id] = None if change.action == "delete" else change.hand
        index = bisect_left(on_sheet, places[change.hand_id])
        if after and not before:
            on_sheet.insert(index, places[change.hand_id])
        elif before and not after:
            del on_sheet[index]
        yield ChangeJson(
            revision=revision,
            at=change.at,
            action=change.action,
            hand=change.hand_id,
            summary=_summary(game, index + 1, change.action, before, change.hand),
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
