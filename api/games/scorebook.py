"""Everything that changes a game, each in one transaction."""

from collections.abc import Callable
from typing import Literal

from ginsight.api.entry import read_upcard
from ginsight.api.errors import Refusal
from ginsight.api.games.corrections import corrections
from ginsight.api.games.hands import score_entered
from ginsight.api.games.sheet import add_up, sheet_json
from ginsight.api.store.database import new_id, timestamp
from ginsight.api.store.folder import Store
from ginsight.api.store.games import Stored
from ginsight.api.store.records import Action, Change, Entered, Game, Hand
from ginsight.scoring import Rules, parse_rules

GAME_OVER = "This game is over. Start a rematch to play on."

_Step = tuple[Action, str, Hand]


class Conflict(Refusal):
    """The sheet is not as the player thought, so the refusal brings the current one."""

    def __init__(self, code: str, message: str, stored: Stored) -> None:
        super().__init__(code, message, 409)
        self._sheet = sheet_json(stored)

    def body(self) -> dict[str, object]:
        return {**super().body(), "sheet": self._sheet}


def last_change(game: Game, hand_id: str) -> Change:
    change = game.latest().get(hand_id)
    if change is None:
        raise Refusal("unknown_hand", "This game has no such hand.", 404)
    return change


class Scorebook:
    def __init__(self, store: Store) -> None:
        self._transaction = store.database.transaction
        self._games = store.games
        self._drafts = store.drafts

    def start(self, players: list[str], rules: Rules, first_dealer: int = 0) -> Stored:
        game = Game(
            id=new_id(),
            players=players,
            rules=rules.to_dict(),
            first_dealer=first_dealer,
            created_at=timestamp(),
        )
        self._games.add(game)
        return self._games.get(game.id)

    def rematch(self, game_id: str) -> Stored:
        """A new game like this one. Both phones may ask, and get the same."""
        with self._transaction(write=True):
            old = self._games.get(game_id)
            if old.rematch:
                return self._games.get(old.rematch)
            dealer = add_up(old.game).games[-1].next_dealer
            new = self.start(old.game.players, parse_rules(old.game.rules), dealer)
            self._games.set_rematch(game_id, new.game.id)
            return new

    def take_in(self, game: Game) -> Stored:
        """Add an exported game. One that is here already is never overwritten."""
        with self._transaction(write=True):
            here = self._games.find(game.id)
            if here is None:
                self._games.add(game)
            elif here.game != game:
                message = "This game is here already, with other hands. To replace it, delete it first."
                raise Conflict("game_exists", message, here)
            return self._games.get(game.id)

    def delete_game(self, game_id: str) -> None:
        with self._transaction(write=True):
            self._drafts.release(self._games.get(game_id).game.id)
            self._games.delete(game_id)
        self._drafts.sweep()

    def turn_up(self, game_id: str, upcard: str | None) -> Stored:
        """Note Oklahoma's upcard for the hand in play."""
        card = read_upcard(upcard)
        with self._transaction(write=True):
            game = self._games.get(game_id).game
            if card:
                parse_rules(game.rules).limit_for(card)  # refuses a joker in a game without them
            self._games.set_upcard(game_id, str(card) if card else None)
            return self._games.get(game_id)

    def add_hand(
        self, game_id: str, entered: Entered, request_id: str, revision: int | None = None
    ) -> Stored:
        def add(stored: Stored) -> _Step:
            sheet = add_up(stored.game)
            if sheet.over:
                raise Conflict("game_over", GAME_OVER, stored)
            played = entered.model_copy(update={"upcard": entered.upcard or stored.upcard})
            hand = score_entered(played, parse_rules(stored.game.rules), game=len(sheet.games))
            self._games.set_upcard(game_id, None)
            return "add", new_id(), self._with_photos(hand, stored)

        return self._change(game_id, request_id, revision, add)

    def edit_hand(
        self, game_id: str, hand_id: str, entered: Entered, request_id: str, revision: int | None = None
    ) -> Stored:
        def edit(stored: Stored) -> _Step:
            last = last_change(stored.game, hand_id)
            if last.action == "delete":
                raise Conflict("hand_deleted", "That hand was deleted. Restore it first.", stored)
            corrected = entered.model_copy(
                update={"draft_id": entered.draft_id or last.hand.entered.draft_id}
            )
            hand = score_entered(corrected, parse_rules(stored.game.rules), last.hand.game)
            return "edit", hand_id, self._with_photos(hand, stored, last.hand)

        return self._change(game_id, request_id, revision, edit)

    def strike_or_restore(
        self,
        game_id: str,
        hand_id: str,
        action: Literal["delete", "restore"],
        request_id: str,
        revision: int | None = None,
    ) -> Stored:
        def turn(stored: Stored) -> _Step | None:
            last = last_change(stored.game, hand_id)
            already = (last.action == "delete") == (action == "delete")
            return None if already else (action, hand_id, last.hand)

        return self._change(game_id, request_id, revision, turn)

    def _change(
        self, game_id: str, request_id: str, revision: int | None, decide: Callable[[Stored], _Step | None]
    ) -> Stored:
        with self._transaction(write=True):
            stored = self._games.get(game_id)
            # Before the revision: a retry after a lost answer is stale only because it succeeded.
            if any(change.request_id == request_id for change in stored.game.changes):
                return stored
            if revision is not None and revision != stored.game.revision:
                message = "The sheet has changed on another device. Look at it before saving again."
                raise Conflict("stale_revision", message, stored)
            if step := decide(stored):
                action, hand_id, hand = step
                change = Change(
                    request_id=request_id, at=timestamp(), action=action, hand_id=hand_id, hand=hand
                )
                self._games.append(game_id, stored.game.revision + 1, change)
            return self._games.get(game_id)

    def _with_photos(self, hand: Hand, stored: Stored, before: Hand | None = None) -> Hand:
        """Keep the hand's draft for good, and note what was corrected in it."""
        draft_id = hand.entered.draft_id
        if draft_id is None:
            return hand
        if before and before.entered.draft_id == draft_id:
            if draft_id not in stored.drafts:  # an imported game has no photos
                return hand
        elif any(other.entered.draft_id == draft_id for other in stored.game.hands().values()):
            raise Conflict("already_saved", "The hand in this photo is on the sheet already.", stored)
        draft = self._drafts.keep(draft_id, stored.game.id)
        entered = hand.entered.model_copy(update={"draft_id": draft.id})
        return hand.model_copy(update={"entered": entered, "corrections": corrections(draft.entry, entered)})
