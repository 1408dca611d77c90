"""Each pair of players' finished games with running totals, so that a record opens without reading any game.

Nothing here is a fact. Triggers list every game that is touched as stale, and before the transaction ends its
rows are worked out again from its hands. The record for a period is the last total less the one before it.
"""

import json
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from ginsight.api.games.game import DamagedGame, Game
from ginsight.api.games.sheet import add_up, dated_tallies
from ginsight.api.games.store import GameStore
from ginsight.api.log.database import Database
from ginsight.api.log.files import IgnoreDamage, damaged
from ginsight.api.record.store import NoteStore
from ginsight.scoring.names import Spellings, name_key
from ginsight.scoring.record import Knock, Tally, plotted_games
from ginsight.scoring.sheet import Sheet

Pair = tuple[str, str]
"""Two players' keys, in alphabetical order."""

_OF_PAIR = "FROM tallies WHERE first = ? AND second = ?"
_EVER = "9"
"""Sorts after every time."""


@dataclass(frozen=True)
class PeriodTotals:
    """The games that a pair finished in some period, as the running totals on either side of them."""

    before: Tally
    after: Tally

    @property
    def tally(self) -> Tally:
        return self.after - self.before


class TallyStore:
    def __init__(self, database: Database, games: GameStore, notes: NoteStore) -> None:
        self._database, self._games, self._notes = database, games, notes

    def totals(self, pair: Pair, since: str | None) -> PeriodTotals:
        before = self._total_before(pair, since) if since else Tally()
        return PeriodTotals(before, self._total_before(pair, _EVER))

    def leads(self, pair: Pair, totals: PeriodTotals) -> list[tuple[int, int]]:
        """After so many of the period's games, how far the pair's first player was ahead in them."""
        start = totals.before.played
        positions = [start + games for games in plotted_games(totals.after.played - start)[1:]]
        with self._database.transaction() as sql:
            rows = sql.execute(
                f"SELECT position, lead {_OF_PAIR} AND position IN ({','.join('?' * len(positions))}) "
                "ORDER BY position",
                (*pair, *positions),
            ).fetchall()
        return [(0, 0), *((position - start, lead - totals.before.lead) for position, lead in rows)]

    def pairs(self) -> list[Pair]:
        with self._database.transaction() as sql:
            return [(row[0], row[1]) for row in sql.execute("SELECT DISTINCT first, second FROM tallies")]

    def name_of(self, key: str) -> str | None:
        """As the last game under this key spelt it."""
        with self._database.transaction() as sql:
            query = "SELECT name FROM game_players WHERE key = ? ORDER BY created_at DESC, name LIMIT 1"
            row = sql.execute(query, (key,)).fetchone()
        return row["name"] if row else None

    def keys(self) -> list[str]:
        """Of every name in any game, those in the latest games first."""
        with self._database.transaction() as sql:
            query = "SELECT key FROM game_players GROUP BY key ORDER BY max(created_at) DESC, key"
            return [row["key"] for row in sql.execute(query)]

    def catch_up(self) -> None:
        with IgnoreDamage():
            return self._redo_stale_games()
        self.rebuild()

    def rebuild(self) -> None:
        """Work everything out afresh, which mends a row that has been damaged on the disk."""
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM tallies")
            sql.execute("INSERT OR IGNORE INTO stale_games SELECT id FROM games")
            self._redo_stale_games()

    def _redo_stale_games(self) -> None:
        """Work out the rows of every stale game again, and the running totals from the earliest of them on."""
        with self._database.transaction(write=True) as sql:
            stale = [row["game"] for row in sql.execute("SELECT game FROM stale_games")]
            if not stale:
                return
            spellings = self._notes.spellings()
            earliest: dict[Pair, str] = {}
            for game_id in stale:
                stored = self._games.look_up(game_id)
                if isinstance(stored, DamagedGame):
                    continue  # one damaged game must not stop the others from being played
                for pair, at in self._replace(game_id, stored.game if stored else None, spellings):
                    earliest[pair] = min(at, earliest.get(pair, at))
            for pair, at in earliest.items():
                self._total_from(pair, at)

    def _replace(self, game_id: str, game: Game | None, spellings: Spellings) -> set[tuple[Pair, str]]:
        """Returns the pair and time of each row that went or came."""
        with self._database.transaction(write=True) as sql:
            query = "SELECT first, second, at, number, tally FROM tallies WHERE game = ?"
            old = {tuple(row) for row in sql.execute(query, (game_id,))}
            sheet = game and add_up(game)
            new = _rows(game, sheet, spellings) if game and sheet else set()
            if old != new:
                sql.execute("DELETE FROM tallies WHERE game = ?", (game_id,))
                sql.executemany(
                    "INSERT INTO tallies (game, first, second, at, number, tally) VALUES (?, ?, ?, ?, ?, ?)",
                    [(game_id, *row) for row in new],
                )
            sql.execute("DELETE FROM game_players WHERE game = ?", (game_id,))
            if game and sheet:
                sql.executemany(
                    "INSERT INTO game_players (game, key, name, created_at, in_play) VALUES (?, ?, ?, ?, ?)",
                    [
                        (game_id, name_key(name), name, game.created_at, not sheet.over)
                        for name in game.players
                    ],
                )
            sql.execute("DELETE FROM stale_games WHERE game = ?", (game_id,))
        return set() if old == new else {((first, second), at) for first, second, at, *_ in old | new}

    def _total_from(self, pair: Pair, at: str) -> None:
        total = self._total_before(pair, at)
        with self._database.transaction(write=True) as sql:
            query = f"SELECT rowid, tally {_OF_PAIR} AND at >= ? ORDER BY at, game, number"
            for rowid, tally in sql.execute(query, (*pair, at)).fetchall():
                total += self._parse(tally)
                sql.execute(
                    "UPDATE tallies SET position = ?, lead = ?, total = ? WHERE rowid = ?",
                    (total.played, total.lead, _text(total), rowid),
                )

    def _total_before(self, pair: Pair, at: str) -> Tally:
        with self._database.transaction() as sql:
            query = f"SELECT total {_OF_PAIR} AND at < ? ORDER BY at DESC, game DESC, number DESC LIMIT 1"
            row = sql.execute(query, (*pair, at)).fetchone()
        return self._parse(row["total"]) if row else Tally()

    def _parse(self, text: str) -> Tally:
        try:
            played, *pairs, winnings, knocks = json.loads(text)
            games, points, gins, undercuts = ((first, second) for first, second in pairs)
            counted = Counter({Knock(*knock): times for *knock, times in knocks})
            return Tally(played, games, points, gins, undercuts, Decimal(winnings), counted)
        except (ValueError, TypeError, ArithmeticError) as error:
            raise damaged(self._database.folder) from error


def _rows(game: Game, sheet: Sheet, spellings: Spellings) -> set[tuple[str, str, str, int, str]]:
    one, other = map(spellings.player, game.players)
    if one == other or not game.in_record:
        return set()
    return {
        (min(one, other), max(one, other), at, number, _text(tally if one < other else tally.swapped()))
        for number, (at, tally) in enumerate(dated_tallies(game, sheet))
    }


def _text(tally: Tally) -> str:
    knocks = sorted((*knock, times) for knock, times in tally.knocks.items())
    figures = [
        tally.played,
        tally.games,
        tally.points,
        tally.gins,
        tally.undercuts,
        str(tally.winnings),
        knocks,
    ]
    return json.dumps(figures, separators=(",", ":"))
