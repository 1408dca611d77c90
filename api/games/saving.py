"""Saving, correcting, striking out and restoring the hands of a game."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from ginsight.api.errors import Refusal
from ginsight.api.forms.entry import CardsJson
from ginsight.api.games.actions import Conflict, Games
from ginsight.api.games.game import Action, Change, StoredGame
from ginsight.api.games.hand import AttemptJson, EnteredHand, SavedHandJson, ScoredHand
from ginsight.api.games.hand_changes import hand_change
from ginsight.api.games.hand_score import check_same_score, lacks_upcard, rescored, score_entered
from ginsight.api.games.history import hand_details_json
from ginsight.api.games.misreadings import corrections
from ginsight.api.games.sheet_forms import HandDetailsJson, SheetJson
from ginsight.api.games.store import GameStore
from ginsight.api.log.database import Database
from ginsight.api.log.facts import new_id
from ginsight.scoring import Rules, ScoringError

GAME_OVER = "This game is over. Start a rematch to play on."
_REUSED = "Nothing was changed, because this request_id was used for something else. Send it with a new one."

KeepPhotos = Callable[[str, str], tuple[str, CardsJson | None]]
"""Keeps a draft as long as a game. Gives the id that it is kept under, and its cards as they were first read."""
_Step = tuple[Action, str, ScoredHand]
_Check = Callable[[StoredGame, ScoredHand], None]
"""Sees the scored hand while the game is locked, and raises to keep it off the sheet."""


class Hands:
    def __init__(self, database: Database, store: GameStore, games: Games, keep_photos: KeepPhotos) -> None:
        self._database, self._store, self._games, self._keep_photos = database, store, games, keep_photos

    def details(self, game_id: str, hand_id: str) -> HandDetailsJson:
        return hand_details_json(self._store.get(game_id), hand_id)

    def save(
        self, game_id: str, given: SavedHandJson, check: _Check | None = None, before: str | None = None
    ) -> SheetJson:
        """With `before`, it was played before that hand, so the game may have ended since."""

        def as_played(stored: StoredGame) -> EnteredHand:
            return given.entered.model_copy(
                update={"upcard": given.upcard or (None if before else stored.upcard)}
            )

        unlocked = self._store.get(game_id)
        solved = _Solved(as_played(unlocked), given.rules, unlocked.game.rules)

        def add(stored: StoredGame) -> _Step:
            game = stored.game
            number = game.last_change(before).hand.game if before else len(game.sheet.games)
            scored = partial(solved.hand, as_played(stored), game.rules, number)
            if check:
                check(stored, scored())
            if game.sheet.over and not before:
                raise Conflict("game_over", GAME_OVER, stored)
            return "add", new_id(), self._with_photos(scored(), stored)

        return self._change(
            game_id, given, add, lambda done: done.action == "add" and _says(given, done), before
        )

    def correct(
        self, game_id: str, hand_id: str, given: SavedHandJson, check: _Check | None = None
    ) -> SheetJson:
        solved = _Solved(given.entered, given.rules, self._store.get(game_id).game.rules)

        def edit(stored: StoredGame) -> _Step:
            last = stored.game.last_change(hand_id)
            if last.action == "delete":
                raise Conflict("hand_deleted", "That hand was deleted. Restore it first.", stored)
            hand = solved.hand(given.entered, stored.game.rules, last.hand.game)
            if check:
                check(stored, hand)
            entered = hand.entered.model_copy(
                update={"draft_id": given.draft_id or last.hand.entered.draft_id}
            )
            return (
                "edit",
                hand_id,
                self._with_photos(hand.model_copy(update={"entered": entered}), stored, last.hand),
            )

        return self._change(
            game_id,
            given,
            edit,
            lambda done: (done.action, done.hand_id) == ("edit", hand_id) and _says(given, done),
        )

    def strike_out(self, game_id: str, hand_id: str, attempt: AttemptJson | None = None) -> SheetJson:
        return self._turn(game_id, hand_id, "delete", attempt)

    def restore(self, game_id: str, hand_id: str, attempt: AttemptJson | None = None) -> SheetJson:
        return self._turn(game_id, hand_id, "restore", attempt)

    def _turn(
        self, game_id: str, hand_id: str, action: Literal["delete", "restore"], attempt: AttemptJson | None
    ) -> SheetJson:
        def turn(stored: StoredGame) -> _Step | None:
            last = stored.game.last_change(hand_id)
            already = (last.action == "delete") == (action == "delete")
            if already:
                return None
            # The rules may have been mended while it was struck out.
            if action == "restore" and lacks_upcard(last.hand, stored.game.rules):
                message = "This hand has no upcard. Turn Oklahoma off under Mend this game, restore it, and turn it on."
                raise Refusal("upcard_needed", message)
            hand = last.hand if action == "delete" else rescored(last.hand, last.rules, stored.game.rules)
            return action, hand_id, hand

        return self._change(
            game_id,
            attempt or AttemptJson(),
            turn,
            lambda done: (done.action, done.hand_id) == (action, hand_id),
        )

    def _change(
        self,
        game_id: str,
        attempt: AttemptJson,
        decide: Callable[[StoredGame], _Step | None],
        asks_the_same: Callable[[Change], bool],
        before: str | None = None,
    ) -> SheetJson:
        with self._database.transaction(write=True):
            stored = self._store.get(game_id)
            # Before the revision: a retry after a lost answer is stale only because it succeeded.
            done = stored.game.change_by(attempt.request_id)
            if done and not asks_the_same(done):
                raise Conflict("request_reused", _REUSED, stored)
            if done is None:
                if attempt.revision not in (None, stored.game.revision):
                    message = "The sheet has changed on another device. Look at it before saving again."
                    raise Conflict("stale_revision", message, stored)
                if step := decide(stored):
                    self._store.decide(
                        stored.game, hand_change(stored.game, *step, before), attempt.request_id
                    )
        return self._games.changed(game_id)

    def _with_photos(
        self, hand: ScoredHand, stored: StoredGame, before: ScoredHand | None = None
    ) -> ScoredHand:
        """Keep the hand's draft for good, and note what was corrected in it."""
        draft_id = hand.entered.draft_id
        if draft_id is None:
            return hand
        if before and before.entered.draft_id == draft_id:
            if draft_id not in stored.drafts:  # an imported game has no photos
                return hand
        elif any(other.entered.draft_id == draft_id for other in stored.game.hands().values()):
            raise Conflict("already_saved", "The hand in this photo is on the sheet already.", stored)
        kept_id, first_read = self._keep_photos(draft_id, stored.game.id)
        entered = hand.entered.model_copy(update={"draft_id": kept_id})
        noted = corrections(first_read, entered) if first_read else []
        return hand.model_copy(update={"entered": entered, "corrections": noted})


def _says(given: SavedHandJson, done: Change) -> bool:
    """Whether a save is the one that was recorded, which also holds what the game filled in."""
    recorded = done.hand.entered
    filled_in = {
        "upcard": given.upcard or recorded.upcard,
        "draft_id": recorded.draft_id or given.draft_id,
    }
    return _in_order(given.entered.model_copy(update=filled_in)) == _in_order(recorded)


def _in_order(entered: EnteredHand) -> dict[str, object]:
    return dict(entered, knocker=sorted(entered.knocker or ()), defender=sorted(entered.defender or ()))


class _Solved:
    """A hand scored before the database is locked, since a hard one can keep the solver busy for a while."""

    def __init__(self, entered: EnteredHand, given: Rules | None, rules: Rules) -> None:
        self._entered, self._given, self._rules = entered, given, rules
        self._result: ScoredHand | Refusal | ScoringError
        try:
            if given and given != rules:
                check_same_score(entered, given, rules)
            self._result = score_entered(entered, rules, game=1)
        except (Refusal, ScoringError) as error:
            self._result = error  # a repeated or stale request is answered as such, whatever its hand

    def hand(self, entered: EnteredHand, rules: Rules, game: int) -> ScoredHand:
        """Scored again only if the rules or the upcard have changed meanwhile."""
        if (entered, rules) != (self._entered, self._rules):
            return _Solved(entered, self._given, rules).hand(entered, rules, game)
        if isinstance(self._result, Exception):
            raise self._result
        return self._result.model_copy(update={"game": game})
