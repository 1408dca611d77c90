"""Games in the database. A hand is one row for each change to it, and rows are only ever added."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ginsight.api.errors import Refusal
from ginsight.api.games.game import REMEMBERED_CHANGES, Action, Change, DamagedGame, Game, StoredGame
from ginsight.api.games.hand import ScoredHand
from ginsight.api.log.database import Database
from ginsight.api.log.files import IgnoreDamage, damaged
from ginsight.api.parsing import parse_upcard
from ginsight.scoring import Card


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, list[Change]] = {}
        """The changes of the games that were read lately, as long as the database is of this `_generation`."""
        self._generation: object = None

    def add(self, game: Game) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "INSERT INTO games (id, players, rules, first_dealer, created_at, updated_at) "
                "VALUES (?, '', '', 0, ?, '')",
                (game.id, game.created_at),
            )
            self.extend(game, known=0)

    def extend(self, game: Game, known: int) -> None:
        """Store a game's terms, and its changes beyond the `known` ones that are here already."""
        with self._database.transaction(write=True) as sql:
            for revision, change in enumerate(game.changes[known:], known + 1):
                self.append(game.id, revision, change)
            row = game.model_dump(mode="json", exclude={"changes"}) | {"updated_at": game.updated_at}
            sql.execute(
                "UPDATE games SET players = :players, rules = :rules, first_dealer = :first_dealer, stake = :stake, "
                "ended = :ended, in_record = :in_record, mendings = :mendings, updated_at = :updated_at WHERE id = :id",
                row | {name: json.dumps(row[name]) for name in ("players", "rules", "mendings")},
            )

    def append(self, game_id: str, revision: int, change: Change) -> None:
        hand = change.hand.model_dump_json(exclude_defaults=True)
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "INSERT INTO changes (game, revision, request_id, at, action, hand_id, hand) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (game_id, revision, change.request_id, change.at, change.action, change.hand_id, hand),
            )
            sql.execute("UPDATE games SET updated_at = ? WHERE id = ?", (change.at, game_id))

    def find(self, game_id: str) -> StoredGame | None:
        """Refuses a damaged game by name."""
        found = self.look_up(game_id)
        if isinstance(found, DamagedGame):
            message = (
                f"The game of {' and '.join(found.players)} ({game_id}) is damaged, and cannot be opened. "
                "Other games are not affected. Delete it, and restore it from a backup if you have one."
            )
            raise Refusal("data_damaged", message)
        return found

    def look_up(self, game_id: str) -> StoredGame | DamagedGame | None:
        with IgnoreDamage():
            return self._read(game_id)
        with self._database.transaction() as sql:
            query = "SELECT CAST(players AS BLOB), CAST(updated_at AS BLOB) FROM games WHERE id = ?"
            players, updated_at = sql.execute(query, (game_id,)).fetchone()
        with suppress(ValueError):
            return DamagedGame(id=game_id, players=json.loads(players), updated_at=updated_at.decode())
        return DamagedGame(id=game_id, players=["someone", "someone else"], updated_at="1970-01-01T00:00:00Z")

    def _read(self, game_id: str) -> StoredGame | None:
        with self._database.transaction() as sql:
            row = sql.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                return None
            drafts = sql.execute("SELECT id FROM drafts WHERE game = ?", (game_id,)).fetchall()
            try:
                game = Game(
                    id=row["id"],
                    players=json.loads(row["players"]),
                    rules=json.loads(row["rules"]),
                    first_dealer=row["first_dealer"],
                    stake=row["stake"],
                    ended=bool(row["ended"]),
                    in_record=bool(row["in_record"]),
                    mendings=json.loads(row["mendings"]),
                    created_at=row["created_at"],
                    changes=self._changes(game_id),
                )
                upcard = parse_upcard(row["upcard"])
            except ValueError as error:
                raise damaged(self._database.folder) from error
        return StoredGame(game, upcard, row["rematch"], frozenset(draft["id"] for draft in drafts))

    def _changes(self, game_id: str) -> list[Change]:
        """A save reads its game several times. Rows are only added, so those read last time need no second look."""
        with self._database.transaction() as sql:
            generation, known = self._database.generation(), self._known
            others = sum(len(changes) for key, changes in known.items() if key != game_id)
            if generation != self._generation or others + len(known) > REMEMBERED_CHANGES:
                self._generation = generation
                known.clear()
            earlier = known.get(game_id, [])
            rows = sql.execute(
                "SELECT request_id, at, action, hand_id, hand FROM changes "
                "WHERE game = ? ORDER BY revision LIMIT -1 OFFSET ?",
                (game_id, len(earlier)),
            ).fetchall()
            known[game_id] = [*earlier, *(_change(*row) for row in rows)]
            return known[game_id]

    def get(self, game_id: str) -> StoredGame:
        stored = self.find(game_id)
        if stored is None:
            raise _unknown()
        return stored

    def before(self, game_id: str) -> Game | None:
        """The game whose rematch this one is."""
        with self._database.transaction() as sql:
            row = sql.execute("SELECT id FROM games WHERE rematch = ?", (game_id,)).fetchone()
            found = self.look_up(row["id"]) if row else None
        return found.game if isinstance(found, StoredGame) else None

    def ids(self) -> list[str]:
        with self._database.transaction() as sql:
            return [row["id"] for row in sql.execute("SELECT id FROM games ORDER BY created_at, id")]

    def page(
        self,
        limit: int,
        before: str | None = None,
        keys: Sequence[str] | None = None,
        in_play: bool | None = None,
    ) -> tuple[list[Game | DamagedGame], str | None]:
        """Games, the last played first, and the `before` that gives the next page if there is one.

        With `keys`, only those of players whose names have these keys. With `in_play`, only those that are or are not.
        """
        time, _, game_id = (before or "9999").partition("_")
        conditions = ["(updated_at, id) < (:time, :id)"]
        if keys is not None:
            named = "key IN (SELECT value FROM json_each(:keys))"
            conditions.append(f"id IN (SELECT game FROM game_players WHERE {named})")
        if in_play is not None:
            conditions.append(
                f"id {'IN' if in_play else 'NOT IN'} (SELECT game FROM game_players WHERE in_play)"
            )
        with self._database.transaction() as sql:
            rows = sql.execute(
                f"SELECT updated_at, id FROM games WHERE {' AND '.join(conditions)} "
                "ORDER BY updated_at DESC, id DESC LIMIT :limit",
                {"time": time, "id": game_id, "keys": json.dumps(keys), "limit": limit + 1},
            ).fetchall()
            found = filter(None, (self.look_up(row["id"]) for row in rows[:limit]))
            games = [each.game if isinstance(each, StoredGame) else each for each in found]
        return games, "_".join(rows[limit - 1]) if len(rows) > limit else None

    def set_upcard(self, game_id: str, upcard: Card | None) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE games SET upcard = ? WHERE id = ?", (upcard and str(upcard), game_id))

    def set_rematch(self, game_id: str, rematch_id: str) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE games SET rematch = ? WHERE id = ?", (rematch_id, game_id))

    def set_rematch_if_none(self, game_id: str, rematch_id: str) -> None:
        """Does nothing either if there is no such game, or if its own rematches lead back to this one."""
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "WITH RECURSIVE later (id) AS (SELECT :rematch UNION SELECT rematch FROM games JOIN later USING (id)) "
                "UPDATE games SET rematch = :rematch WHERE id = :id AND rematch IS NULL "
                "AND :rematch IN (SELECT id FROM games) AND NOT EXISTS (SELECT 1 FROM later WHERE later.id = :id)",
                {"id": game_id, "rematch": rematch_id},
            )

    def delete(self, game_id: str) -> None:
        with self._database.transaction(write=True) as sql:
            self._known.pop(game_id, None)
            if not sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise _unknown()


def _unknown() -> Refusal:
    return Refusal("unknown_game", "There is no such game. It may have been deleted.")


@lru_cache(REMEMBERED_CHANGES)
def _change(request_id: str, at: str, action: Action, hand_id: str, hand: str) -> Change:
    """Parsing is most of the cost of opening a game, and a stored change never changes."""
    scored = ScoredHand.model_validate_json(hand)
    return Change(request_id=request_id, at=at, action=action, hand_id=hand_id, hand=scored)
