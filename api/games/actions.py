"""Starting, finding, exporting, importing and deleting games."""

from dataclasses import dataclass
from typing import Literal

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.events import Announce, GameDeleted, SheetChanged, tell_nobody
from ginsight.api.forms.fields import time_text
from ginsight.api.games.game import Game, NewGameJson, StoredGame
from ginsight.api.games.history import history_json
from ginsight.api.games.sheet import add_up, sheet_json, summary_json
from ginsight.api.games.sheet_forms import GameListJson, HistoryJson, HomeJson, SheetJson
from ginsight.api.log.database import new_id
from ginsight.api.sharing.export import edited_points, file_name, to_json
from ginsight.api.sharing.spreadsheet import to_csv
from ginsight.scoring import Card
from ginsight.scoring.names import name_key
from ginsight.scoring.rules import STANDARD

_LATEST_GAMES = 3
"""Finished games on the home screen, which must leave room for those in play."""
_ALL_GAMES = 2**31
"""A page size that no data folder reaches."""


class Conflict(Refusal):
    """The sheet is not as the player thought, so the refusal brings the current one."""

    def __init__(self, code: str, message: str, stored: StoredGame) -> None:
        super().__init__(code, message)
        self.sheet = sheet_json(stored)


@dataclass(frozen=True)
class Export:
    file_name: str
    content: bytes


class Games:
    """Each change is one transaction, is announced once it is on disk, and returns the sheet."""

    def __init__(self, store: Store, announce: Announce = tell_nobody) -> None:
        self._store, self._announce = store, announce
        self._transaction = store.database.transaction

    def sheet(self, game_id: str) -> SheetJson:
        return sheet_json(self._store.games.get(game_id))

    def list(self, limit: int, before: str | None = None, player: str | None = None) -> GameListJson:
        """`player` is any part of a name, in any case."""
        with self._transaction():
            keys = None
            if player:
                known, spellings = self._store.tallies.keys(), self._store.notes.spellings()
                found = {spellings.player(key) for key in known if name_key(player) in key}
                keys = [key for key in known if spellings.player(key) in found]
            games, following = self._store.games.page(limit, before, keys)
        return GameListJson(games=[summary_json(game) for game in games], next=following)

    def home(self) -> HomeJson:
        """Every game in play, and the last few of the others."""
        with self._transaction():
            in_play, _ = self._store.games.page(_ALL_GAMES, in_play=True)
            finished, _ = self._store.games.page(_LATEST_GAMES, in_play=False)
        return HomeJson(in_play=[*map(summary_json, in_play)], finished=[*map(summary_json, finished)])

    def history(self, game_id: str) -> HistoryJson:
        return HistoryJson(changes=[*history_json(self._store.games.get(game_id).game)])

    def export(self, game_id: str, form: Literal["csv", "json"]) -> Export:
        stored = self._store.games.get(game_id)
        content = to_csv(sheet_json(stored)) if form == "csv" else to_json(stored.game)
        return Export(file_name(stored.game, form), content)

    def start(self, new: NewGameJson) -> SheetJson:
        return self.changed(self._add(new))

    def rematch(self, game_id: str) -> SheetJson:
        """A new game like this one. Both phones may ask, and get the same, for as long as it is in play."""
        with self._transaction(write=True):
            old = self._store.games.get(game_id)
            while old.rematch and add_up((later := self._store.games.get(old.rematch)).game).over:
                old = later
            new_game = old.rematch
            if new_game is None:
                dealer = add_up(old.game).games[-1].next_dealer
                new_game = self._add(
                    NewGameJson(
                        players=old.game.players,
                        rules=old.game.rules,
                        first_dealer=dealer,
                        stake=old.game.stake,
                    )
                )
                self._store.games.set_rematch(old.game.id, new_game)
        self._announce(SheetChanged(id=old.game.id, revision=old.game.revision))
        return self.changed(new_game)

    def take_in(self, game: Game) -> SheetJson:
        """Add an exported game. One that is here already is never overwritten."""
        with self._transaction(write=True):
            here = self._store.games.find(game.id)
            if here is None:
                self._store.games.add(game)
            elif here.game != game:
                message = "This game is here already, with other hands. To replace it, delete it first."
                raise Conflict("game_exists", message, here)
        sheet = self.changed(game.id)
        sheet.warnings += edited_points(game)
        return sheet

    def delete(self, game_id: str) -> None:
        """A damaged game can be deleted too, and so can any game on a full disk."""
        try:
            self._remove(game_id)
        except Refusal as refusal:
            if refusal.code != "data_full":
                raise
            self._store.release_reserve()
            self._store.drafts.remove_photos_of(game_id)
            self._remove(game_id)
        self._store.drafts.sweep()
        self._announce(GameDeleted(id=game_id))

    def turn_up(self, game_id: str, upcard: Card | None) -> SheetJson:
        """Note Oklahoma's upcard for the hand in play."""
        with self._transaction(write=True):
            rules = self._store.games.get(game_id).game.rules
            if upcard:
                rules.limit_for(upcard)  # refuses a joker in a game without them
            self._store.games.set_upcard(game_id, upcard)
        return self.changed(game_id)

    def changed(self, game_id: str) -> SheetJson:
        """Tell every device that a sheet has changed, and return it."""
        sheet = self.sheet(game_id)
        self._announce(SheetChanged(id=game_id, revision=sheet.revision))
        return sheet

    def _remove(self, game_id: str) -> None:
        with self._transaction(write=True):
            self._store.drafts.release(game_id)
            self._store.games.delete(game_id)

    def _add(self, new: NewGameJson) -> str:
        game = Game(
            id=new_id(),
            players=new.players,
            rules=new.rules or STANDARD,
            first_dealer=new.first_dealer,
            stake=new.stake,
            created_at=time_text(self._store.clock.now()),
        )
        self._store.games.add(game)
        return game.id
