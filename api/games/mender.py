"""Changing a game's names, dealer, stake or rules, ending it early, and leaving it out of the record."""

from collections.abc import Iterator

from ginsight.api.folder import Store
from ginsight.api.forms.fields import time_text
from ginsight.api.games.actions import Conflict, Games
from ginsight.api.games.game import Game, StoredGame
from ginsight.api.games.mending import mended, preview_json, state_of
from ginsight.api.games.mending_forms import MendJson, MendPreviewJson
from ginsight.api.games.sheet_forms import SheetJson
from ginsight.api.log.database import new_id
from ginsight.api.record.rivalry import Rivalry
from ginsight.scoring.standings import Period


class Mender:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games

    def preview(self, game_id: str, mend: MendJson) -> MendPreviewJson:
        game = self._store.games.get(game_id).game
        after = self._mended(game, mend)
        preview = preview_json(game, after)
        with self._store.database.transaction():
            preview.warnings.extend(self._left_behind(game, after))
        return preview

    def mend(self, game_id: str, mend: MendJson) -> SheetJson:
        # New rules send every hand to the solver twice, so that is done before the database is locked.
        before = self._store.games.get(game_id)
        game = self._as_agreed(before, mend)
        with self._store.database.transaction(write=True):
            stored = self._store.games.get(game_id)
            if stored.game != before.game:
                game = self._as_agreed(stored, mend)
            if game:
                self._store.games.extend(game, known=stored.game.revision)
                if stored.upcard and (
                    not game.rules.oklahoma or (stored.upcard.is_joker and not game.rules.jokers)
                ):
                    self._store.games.set_upcard(game_id, None)
        return self._games.changed(game_id)

    def _as_agreed(self, stored: StoredGame, mend: MendJson) -> Game | None:
        """None if nothing is left to change, as for a retry after a lost answer, which is not stale."""
        if mend.applied_to(stored.game.terms) == stored.game.terms:
            return None
        if mend.seen not in (None, state_of(stored.game)):
            message = "The sheet has changed on another device. Look at the new totals again."
            raise Conflict("stale_revision", message, stored)
        return self._mended(stored.game, mend)

    def _left_behind(self, game: Game, after: Game) -> Iterator[str]:
        """A new name moves one game. Payments and a paper tally are noted under names, and do not follow it."""
        spellings = self._store.notes.spellings()
        if {*map(spellings.player, game.players)} == {*map(spellings.player, after.players)}:
            return
        old = Rivalry(self._store, spellings, game.players).head_to_head_json(Period.ALL)
        if old.payments or old.opening:
            what = "payments" if old.payments else "tally carried in"
            yield (
                f"Only this game moves to the new name. The {what} of {' and '.join(old.players)} would stay behind, "
                "which can change who owes whom. If it is the same player, merge the two spellings under The record."
            )

    def _mended(self, game: Game, mend: MendJson) -> Game:
        return mended(game, mend.applied_to(game.terms), time_text(self._store.clock.now()), new_id())
