"""The tables of a data folder of format 1 or 2, as the migration to format 3 leaves them."""

import json
from collections.abc import Iterator
from decimal import Decimal
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from ginsight.api.games.game import Game
from ginsight.api.games.replay import replay
from ginsight.api.games.store import GameStore, damaged_game
from ginsight.api.log.store import RECORD, Log
from ginsight.api.old_formats.games import OldBeside, OldGame, Release
from ginsight.api.old_formats.notes import OldMerge, OldNotes, OldOpening, OldPayment
from ginsight.api.record.facts import RecordFact
from ginsight.scoring.stakes import PLACES

_Row = dict[str, Any]


def upgrade(sql: Connection, version: int, games: GameStore, record: Log[RecordFact], now: str) -> None:
    """What cannot be read is kept as it is, and counts as damaged."""
    release: Release = 1 if version == 1 else 2
    # The latest first, so that a game's rematch is there before it.
    for row in _rows(sql, "old_games ORDER BY rowid DESC"):
        changes = _rows(
            sql, "old_changes WHERE game = ? ORDER BY revision", row["id"].decode(errors="replace")
        )
        try:
            game = _game(row, changes, release)
            games.keep(game, game.facts)
        except ValueError:
            damaged = damaged_game(row["id"].decode(errors="replace"), row["players"], row["updated_at"])
            games.keep_damaged(damaged, repr([row, changes]).encode())

    def sound(table: str) -> Iterator[Any]:
        for row in _rows(sql, f"old_{table} ORDER BY rowid"):
            try:
                yield _note(table, _texts(row))
            except ValueError:
                record.add_unreadable(RECORD, repr(row).encode())

    notes = OldNotes(**{table: list(sound(table)) for table in OldNotes.model_fields})
    record.add(RECORD, notes.facts(games.totals(), now))
    for table in ("changes", "games", *OldNotes.model_fields):
        sql.execute(f"DROP TABLE old_{table}")


def _rows(sql: Connection, source: str, *values: object) -> list[_Row]:
    """With their text as bytes, since one spoilt byte must cost no more than its own row."""
    decode, sql.text_factory = sql.text_factory, bytes
    try:
        return [dict(row) for row in sql.execute(f"SELECT * FROM {source}", values)]
    finally:
        sql.text_factory = decode


def _texts(row: _Row) -> _Row:
    return {name: value.decode() if isinstance(value, bytes) else value for name, value in row.items()}


def _game(stored: _Row, changes: list[_Row], release: Release) -> Game:
    row = _texts(stored)
    old = OldGame.model_validate(
        {name: row[name] for name in ("id", "first_dealer", "stake", "created_at")}
        | {name: json.loads(row[name]) for name in ("players", "rules", "mendings")}
        | {name: bool(row[name]) for name in ("ended", "in_record")}
        | {
            "changes": [
                {name: change[name] for name in ("request_id", "at", "action", "hand_id")}
                | {"hand": json.loads(change["hand"])}
                for change in map(_texts, changes)
            ]
        }
    )
    beside = OldBeside(upcard=row["upcard"], rematch=row["rematch"], drafts=[])
    game = replay(old.id, old.facts((release,), beside))
    assert game
    return game


def _note(table: str, row: _Row) -> BaseModel:
    if table == "openings":
        return OldOpening.model_validate_json(row["opening"])
    if table == "merges":
        return OldMerge(spelling=row["spelling"], name=row["name"])
    given = {name: row[name] for name in ("id", "at", "payer", "payee")}
    return OldPayment(**given, amount=Decimal(row["amount"]).scaleb(-PLACES), undone=bool(row["undone"]))
