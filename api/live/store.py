"""The last hand that each game's camera saw."""

from pydantic import BaseModel

from ginsight.api.forms.fields import GivenCards
from ginsight.api.live.forms import CallJson
from ginsight.api.log.database import Database


class WatchedTable(BaseModel, frozen=True):
    """Kept for the next camera and for the next start of the server."""

    cards: GivenCards = ()
    """Of the last finished hand that it saw."""
    call: CallJson | None = None
    """Of that hand, unless it had been entered already."""


class WatchedStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._without_a_game = WatchedTable()
        """A hand that is scored alone can never be saved twice, so this need not outlast the server."""

    def get(self, game_id: str | None) -> WatchedTable:
        """A rematch starts with the lying cards of the game before it."""
        if game_id is None:
            return self._without_a_game
        with self._database.transaction() as sql:
            row = sql.execute(
                "SELECT game, record FROM watched_tables "
                "WHERE game = :id OR game IN (SELECT id FROM games WHERE rematch = :id) ORDER BY game != :id",
                {"id": game_id},
            ).fetchone()
        if row is None:
            return WatchedTable()
        table = WatchedTable.model_validate_json(row["record"])
        return table if row["game"] == game_id else WatchedTable(cards=table.cards)

    def put(self, game_id: str | None, table: WatchedTable) -> None:
        if game_id is None:
            self._without_a_game = table
            return
        with self._database.transaction(write=True) as sql:
            # From `games`, so that nothing is kept for one that has just been deleted.
            sql.execute(
                "REPLACE INTO watched_tables (game, record) SELECT id, ? FROM games WHERE id = ?",
                (table.model_dump_json(), game_id),
            )
