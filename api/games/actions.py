"""Starting, finding and mending games."""

from collections.abc import Callable, Sequence

from ginsight.api.errors import Refusal
from ginsight.api.forms.events import Announce, GameDeleted, SheetChanged
from ginsight.api.games.disagreements import binning
from ginsight.api.games.facts import GameBegun, GameDecision, RematchBegun
from ginsight.api.games.forms import MendJson, MendPreviewJson, NewGameJson, UpcardsNeededJson
from ginsight.api.games.game import Game, StoredGame
from ginsight.api.games.history import history_json
from ginsight.api.games.mending import mending, preview_json, state_of, without_upcard
from ginsight.api.games.replay import of_kind
from ginsight.api.games.sheet import sheet_json, summary_json
from ginsight.api.games.sheet_forms import GameListJson, HistoryJson, HomeJson, SheetJson
from ginsight.api.games.store import GameStore
from ginsight.api.log.database import Database
from ginsight.scoring import Card

_LATEST_GAMES = 3
"""Finished games on the home screen, which must leave room for those in play."""
_ALL_GAMES = 2**31
"""A page size that no data folder reaches."""


class Conflict(Refusal):
    """The sheet is not as the player thought, so the refusal brings the current one."""

    def __init__(self, code: str, message: str, stored: StoredGame) -> None:
        super().__init__(code, message)
        self.sheet = sheet_json(stored)


class Games:
    """Each change is one transaction, is announced once it is on disk, and returns the sheet.

    `shown` gives a game's sheet with what the record has to say of it.
    """

    def __init__(
        self,
        database: Database,
        store: GameStore,
        announce: Announce,
        shown: Callable[[StoredGame], SheetJson],
    ) -> None:
        self._transaction, self._store, self._announce, self._shown = (
            database.transaction,
            store,
            announce,
            shown,
        )

    def sheet(self, game_id: str) -> SheetJson:
        return self._shown(self._store.get(game_id))

    def page(self, limit: int, before: str | None = None, among: Sequence[str] | None = None) -> GameListJson:
        games, following = self._store.page(limit, before, among)
        return GameListJson(games=[summary_json(game) for game in games], next=following)

    def home(self) -> HomeJson:
        """Every game in play, and the last few of the others."""
        with self._transaction():
            in_play, _ = self._store.page(_ALL_GAMES, over=False)
            finished, _ = self._store.page(_LATEST_GAMES, over=True)
        return HomeJson(in_play=[*map(summary_json, in_play)], finished=[*map(summary_json, finished)])

    def history(self, game_id: str) -> HistoryJson:
        return HistoryJson(changes=[*history_json(self._store.get(game_id).game)])

    def start(self, new: NewGameJson) -> SheetJson:
        with self._transaction(write=True):
            game = self._started_by(new) or self._store.begin(new.terms, new.request_id)
        return self.changed(game.id)

    def rematch(self, game_id: str) -> SheetJson:
        """A new game like this one. Both phones may ask, and get the same, for as long as it is in play."""
        with self._transaction(write=True):
            old, passed = self._store.get(game_id), {game_id}
            while old.rematch and old.rematch not in passed:
                later = self._store.get(old.rematch)
                if not later.game.sheet.over:
                    return self._shown(later)
                old, passed = later, passed | {later.game.id}
            dealer = old.game.sheet.games[-1].next_dealer
            new = self._store.begin(
                old.game.terms.model_copy(update={"first_dealer": dealer, "ended": False})
            )
            self._store.decide(old.game, [RematchBegun(rematch=new.id)])
        self._announce(SheetChanged(id=old.game.id, revision=old.game.revision))
        return self.changed(new.id)

    def put_back(self, game_id: str) -> SheetJson:
        """From the bin. A game that is not there stays as it is."""
        with self._transaction(write=True):
            found = self._store.look_up(game_id)
            if isinstance(found, StoredGame) and found.game.binned:
                self._store.decide(found.game, [binning(found.game, False)])
        return self.changed(game_id)

    def turn_up(self, game_id: str, upcard: Card | None) -> SheetJson:
        """Note Oklahoma's upcard for the hand in play."""
        with self._transaction(write=True):
            self._store.set_upcard(game_id, upcard)
        return self.changed(game_id)

    def preview(self, game_id: str, mend: MendJson) -> MendPreviewJson | UpcardsNeededJson:
        game = self._store.get(game_id).game
        if hands := without_upcard(game, mend):
            return UpcardsNeededJson(hands_without_upcard=hands)
        return preview_json(game, self._store.after(game, mending(game, mend)))

    def mend(self, game_id: str, mend: MendJson) -> SheetJson:
        # New rules send every hand to the solver twice, so that is done before the database is locked.
        before = self._store.get(game_id)
        decisions = _as_agreed(before, mend)
        with self._transaction(write=True):
            stored = self._store.get(game_id)
            if state_of(stored.game) != state_of(before.game):
                decisions = _as_agreed(stored, mend)
            self._store.decide(stored.game, decisions)
        return self.changed(game_id)

    def changed(self, game_id: str) -> SheetJson:
        """Tell every device that a sheet has changed, and return it."""
        sheet = self.sheet(game_id)
        self._announce(SheetChanged(id=game_id, revision=sheet.revision))
        return sheet

    def _started_by(self, new: NewGameJson) -> Game | None:
        """The game that this very request has started, if its answer was lost."""
        ids = self._store.log.matters_of(new.request_id) if new.request_id else []
        for stored in filter(None, map(self._store.find, ids)):
            (begun,) = of_kind(stored.game.facts, GameBegun)
            if begun.request_id == new.request_id:
                if begun.says.terms != new.terms:
                    message = "No game was started, because this request_id started another. Send a new one."
                    raise Conflict("request_reused", message, stored)
                return stored.game
        return None


def news_of(game: Game) -> GameDeleted | SheetChanged:
    return GameDeleted(id=game.id) if game.binned else SheetChanged(id=game.id, revision=game.revision)


def _as_agreed(stored: StoredGame, mend: MendJson) -> list[GameDecision]:
    """Empty if nothing is left to change, as for a retry after a lost answer, which is not stale."""
    terms = mend.applied_to(stored.game.terms)
    if terms != stored.game.terms and mend.seen not in (None, state_of(stored.game)):
        message = "The sheet has changed on another device. Look at the new totals again."
        raise Conflict("stale_revision", message, stored)
    return mending(stored.game, mend)
