"""What players add to the record besides games: opening balances, payments and merged names.

No row is ever deleted. One that is taken back says so, and an older backup then cannot bring it back.
"""

import json
from collections.abc import Sequence
from decimal import Decimal
from sqlite3 import Row

from pydantic import ValidationError

from ginsight.api.log.database import Database
from ginsight.api.log.files import damaged
from ginsight.api.record.forms import Merge, OpeningJson, Payment, RecordNotes
from ginsight.scoring.names import Spellings, name_key
from ginsight.scoring.stakes import PLACES

_ANY = "IN (SELECT value FROM json_each(?))"


class NoteStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everything(self) -> RecordNotes:
        with self._database.transaction() as sql:
            payments = [_payment(row) for row in sql.execute("SELECT * FROM payments ORDER BY at, id")]
            return RecordNotes(openings=self.all_openings(), payments=payments, merges=self.merges())

    def merges(self) -> list[Merge]:
        """The oldest first."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT spelling, name FROM merges ORDER BY rowid").fetchall()
        return [Merge.model_construct(spelling=spelling, name=name) for spelling, name in rows]

    def spellings(self) -> Spellings:
        return Spellings((merge.spelling, merge.name) for merge in self.merges() if merge.name)

    def set_merge(self, merge: Merge) -> None:
        with self._database.transaction(write=True) as sql:
            before = self.spellings()
            sql.execute(
                "INSERT OR REPLACE INTO merges (key, spelling, name) VALUES (?, ?, ?)",
                (name_key(merge.spelling), merge.spelling, merge.name),
            )
            after = self.spellings()
            keys = [row["key"] for row in sql.execute("SELECT key FROM merges")]
            moved = json.dumps([key for key in keys if before.player(key) != after.player(key)])
            sql.execute(
                f"INSERT OR IGNORE INTO stale_games SELECT game FROM game_players WHERE key {_ANY}", (moved,)
            )

    def all_openings(self) -> list[OpeningJson]:
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT opening FROM openings ORDER BY first, second").fetchall()
        return [self._opening(row) for row in rows]

    def openings(self, ones: Sequence[str], others: Sequence[str]) -> list[OpeningJson]:
        """Between any of these keys and any of those."""
        one, other = json.dumps(ones), json.dumps(others)
        with self._database.transaction() as sql:
            rows = sql.execute(
                f"SELECT opening FROM openings WHERE first {_ANY} AND second {_ANY} "
                f"OR first {_ANY} AND second {_ANY}",
                (one, other, other, one),
            ).fetchall()
        return [self._opening(row) for row in rows]

    def set_opening(self, opening: OpeningJson) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "INSERT OR REPLACE INTO openings (first, second, opening) VALUES (?, ?, ?)",
                (*sorted(map(name_key, opening.players)), opening.model_dump_json()),
            )

    def paid(self, payers: Sequence[str], payees: Sequence[str]) -> Decimal:
        with self._database.transaction() as sql:
            (units,) = sql.execute(
                f"SELECT sum(amount) FROM payments WHERE payer_key {_ANY} AND payee_key {_ANY} AND undone = 0",
                (json.dumps(payers), json.dumps(payees)),
            ).fetchone()
        return Decimal(units or 0).scaleb(-PLACES)

    def latest_payments(self, payers: Sequence[str], payees: Sequence[str], limit: int) -> list[Payment]:
        """Up to so many for each pair of spellings."""
        query = "SELECT * FROM payments WHERE payer_key = ? AND payee_key = ? AND undone = 0 ORDER BY at DESC LIMIT ?"
        with self._database.transaction() as sql:
            rows = [
                row
                for payer in payers
                for payee in payees
                for row in sql.execute(query, (payer, payee, limit))
            ]
        return [_payment(row) for row in rows]

    def payers_and_payees(self) -> list[tuple[str, str]]:
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT DISTINCT payer, payee FROM payments WHERE undone = 0").fetchall()
        return [(payer, payee) for payer, payee in rows]

    def add_payment(self, payment: Payment) -> bool:
        """Returns whether it was new."""
        names, units = (payment.payer, payment.payee), int(payment.amount.scaleb(PLACES))
        with self._database.transaction(write=True) as sql:
            cursor = sql.execute(
                "INSERT OR IGNORE INTO payments (id, at, payer, payee, payer_key, payee_key, amount, undone) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (payment.id, payment.at, *names, *map(name_key, names), units, payment.undone),
            )
        return cursor.rowcount > 0

    def undo_payment(self, payment_id: str) -> bool:
        """Returns whether there is such a payment."""
        with self._database.transaction(write=True) as sql:
            return sql.execute("UPDATE payments SET undone = 1 WHERE id = ?", (payment_id,)).rowcount > 0

    def _opening(self, row: Row) -> OpeningJson:
        try:
            return OpeningJson.model_validate_json(row["opening"])
        except ValidationError as error:
            raise damaged(self._database.folder) from error


def _payment(row: Row) -> Payment:
    return Payment.model_construct(
        id=row["id"],
        at=row["at"],
        payer=row["payer"],
        payee=row["payee"],
        amount=Decimal(row["amount"]).scaleb(-PLACES),
        undone=bool(row["undone"]),
    )
