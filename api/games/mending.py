"""What a change of names, dealer, stake or rules does to a game that has begun."""

from collections.abc import Iterator

from ginsight.api.errors import Refusal
from ginsight.api.games.game import Change, Game, Mending, Terms
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.hand_score import score_entered
from ginsight.api.games.history import history_json, term_changes
from ginsight.api.games.mending_forms import MendPreviewJson
from ginsight.api.games.sheet import add_up
from ginsight.api.wording import listed
from ginsight.scoring import IllegalPlay, Rules
from ginsight.scoring.sheet import Sheet


def state_of(game: Game) -> str:
    return f"{game.revision}.{len(game.mendings)}"


def mended(game: Game, terms: Terms, at: str, request_id: str) -> Game:
    """The game under these terms, with a correction for each hand that they score differently."""
    if terms == game.terms:
        return game
    corrections = [
        Change(request_id=f"{request_id}-{hand_id}", at=at, action="edit", hand_id=hand_id, hand=hand)
        for hand_id, hand in _rescored_hands(game, terms.rules)
    ]
    mending = Mending(at=at, revision=game.revision, before=game.terms)
    history = {"changes": [*game.changes, *corrections], "mendings": [*game.mendings, mending]}
    return game.model_copy(update=dict(terms) | history)


def rescored(hand: ScoredHand, old: Rules, new: Rules) -> ScoredHand:
    """The hand under the new rules. It keeps the points that it has unless the rules themselves change them."""
    if old == new:
        return hand
    before, after = (score_entered(hand.entered, rules, hand.game) for rules in (old, new))
    if (before.kind, before.winner, before.lines) == (after.kind, after.winner, after.lines):
        return hand
    return after.model_copy(update={"corrections": hand.corrections})


def preview_json(game: Game, after: Game) -> MendPreviewJson:
    old, new = add_up(game), add_up(after)
    corrections = [
        change.summary for change in history_json(after) if change.hand and change.revision > game.revision
    ]
    return MendPreviewJson(
        seen=state_of(game),
        players=after.players,
        before=old.points,
        after=new.points,
        outcome="Nothing would change." if after is game else _outcome(new, after),
        changes=[*term_changes(game.terms, after.terms), *corrections],
        warnings=list(_warnings(old, new)),
    )


def _rescored_hands(game: Game, rules: Rules) -> Iterator[tuple[str, ScoredHand]]:
    illegal: dict[int, str] = {}
    for number, (hand_id, hand) in enumerate(game.hands().items(), 1):
        try:
            if (again := rescored(hand, game.rules, rules)) is not hand:
                yield hand_id, again
        except IllegalPlay as error:
            illegal[number] = error.cause
    if illegal:
        first, *others = illegal
        also = f" The same goes for {_hands(others)}." if others else ""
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
        yield f"{_hands(dropped).capitalize()} would stay on the sheet, but no longer count."
    if new.stopped and not old.stopped:
        yield "Boxes count, but there is no game bonus, because nobody reached a target."


def _hands(numbers: list[int]) -> str:
    return f"{'hands' if len(numbers) > 1 else 'hand'} {listed(numbers)}"
