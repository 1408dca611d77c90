"""What a change of names, dealer, stake or rules does to a game that has begun."""

from collections.abc import Iterator, Mapping

from ginsight.api.errors import Refusal
from ginsight.api.games.facts import GameDecision, GameMended, HandCorrected
from ginsight.api.games.forms import MendJson, MendPreviewJson
from ginsight.api.games.game import Game
from ginsight.api.games.hand_score import lacks_upcard, rescored
from ginsight.api.games.history import history_json
from ginsight.api.games.words import numbered_hands, term_changes
from ginsight.api.log.facts import id_of
from ginsight.scoring import Card, IllegalPlay, Rules
from ginsight.scoring.sheet import Sheet


def state_of(game: Game) -> str:
    return id_of(*(step.fact.id for step in game.history))


def mending(game: Game, mend: MendJson) -> list[GameDecision]:
    """The change to the terms, and a correction for each hand that gains an upcard or scores differently."""
    terms = mend.applied_to(game.terms)
    changed = {name: value for name, value in terms if value != getattr(game.terms, name)}
    corrections = _corrections(game, terms.rules, mend.upcards) if "rules" in changed else ()
    return [GameMended(**changed), *corrections] if changed else []


def without_upcard(game: Game, mend: MendJson) -> list[str]:
    """The hands that cannot be scored under the new rules until their upcards are named."""
    if mend.rules is None or mend.rules == game.rules:
        return []
    lacking = (each.hand_id for each in game.standing() if lacks_upcard(each.hand, mend.rules))
    return [hand_id for hand_id in lacking if not mend.upcards.get(hand_id)]


def preview_json(game: Game, after: Game) -> MendPreviewJson:
    added = list(history_json(after))[len(game.history) :]
    return MendPreviewJson(
        seen=state_of(game),
        players=after.players,
        before=game.sheet.points,
        after=after.sheet.points,
        outcome=_outcome(after.sheet, after) if added else "Nothing would change.",
        changes=[
            *term_changes(game.terms, after.terms),
            *(change.summary for change in added if change.hand),
        ],
        warnings=list(_warnings(game.sheet, after.sheet)),
    )


def _corrections(game: Game, rules: Rules, upcards: Mapping[str, Card | None]) -> Iterator[HandCorrected]:
    illegal: dict[int, str] = {}
    for number, change in enumerate(game.standing(), 1):
        hand = change.hand
        if lacks_upcard(hand, rules) and (upcard := upcards.get(change.hand_id)):
            hand = hand.model_copy(update={"entered": hand.entered.model_copy(update={"upcard": upcard})})
        try:
            if (again := rescored(hand, change.rules, rules)) is not change.hand:
                yield HandCorrected(hand_id=change.hand_id, hand=again)
        except IllegalPlay as error:
            illegal[number] = error.cause
    if illegal:
        first, *others = illegal
        also = f" The same goes for {numbered_hands(others)}." if others else ""
        raise Refusal(
            "illegal_under_new_rules",
            f"The new rules do not allow hand {first}. {illegal[first]}{also} "
            f"Correct or delete {'them' if others else 'it'} first.",
        )


def _outcome(sheet: Sheet, game: Game) -> str:
    if not sheet.over:
        return "Play goes on."
    what = "match" if game.rules.match_games > 1 else "game"
    return (
        f"The {what} is drawn." if sheet.winner is None else f"{game.players[sheet.winner]} wins the {what}."
    )


def _warnings(old: Sheet, new: Sheet) -> Iterator[str]:
    before, after = ({row.index + 1 for game in sheet.games for row in game.rows} for sheet in (old, new))
    if dropped := sorted(before - after):
        yield f"{numbered_hands(dropped).capitalize()} would stay on the sheet, but no longer count."
    if new.stopped and not old.stopped:
        yield "Boxes count, but there is no game bonus, because nobody reached a target."
