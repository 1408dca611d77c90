"""The log: every fact that this data folder holds, in the order in which it learnt of them."""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ginsight.api.clock import Clock
from ginsight.api.forms.fields import time_text
from ginsight.api.log.database import Database
from ginsight.api.log.facts import Decision, Fact, new_id

RECORD = ""
"""The matter of the facts that belong to no game. A game's matter is its id."""

_Fact = TypeVar("_Fact", bound=Fact[Any])


@dataclass(frozen=True)
class Held(Generic[_Fact]):
    facts: list[_Fact]
    damaged: list[str]
    """The ids of those that cannot be read."""


class Log(Generic[_Fact]):
    """The facts of one form. Rows are never changed, and go only with a game that is removed or when damaged."""

    def __init__(self, database: Database, clock: Clock, form: type[_Fact]) -> None:
        self._database, self._clock, self._form = database, clock, form

    def read(self, matter: str) -> Held[_Fact]:
        held = Held[_Fact]([], [])
        with self._database.transaction() as sql:
            query = "SELECT CAST(id AS BLOB), CAST(fact AS BLOB), checksum FROM facts WHERE matter = ? ORDER BY rowid"
            for fact_id, text, checksum in sql.execute(query, (matter,)):
                with suppress(ValueError):
                    if zlib.crc32(text) == checksum:
                        held.facts.append(self._form.model_validate_json(text))
                        continue
                held.damaged.append(fact_id.decode(errors="replace"))
        return held

    def stamp(
        self, decisions: Iterable[Decision], follows: Sequence[Fact[Any]] = (), request_id: str | None = None
    ) -> list[_Fact]:
        """Facts of this moment, each following the one before it. The first has the `request_id`."""
        facts, at = [], time_text(self._clock.now())
        for says in decisions:
            followed = sorted(fact.id for fact in follows)
            facts.append(self._form(id=new_id(), at=at, follows=followed, request_id=request_id, says=says))
            follows, request_id = facts[-1:], None
        return facts

    def add(self, matter: str, facts: Iterable[_Fact]) -> None:
        rows = [(matter, fact.id, fact.request_id, fact.text()) for fact in facts]
        with self._database.transaction(write=True) as sql:
            sql.executemany(
                "INSERT INTO facts (matter, id, request_id, fact, checksum) VALUES (?, ?, ?, ?, ?)",
                [(*row, zlib.crc32(row[-1].encode())) for row in rows],
            )

    def add_unreadable(self, matter: str, content: bytes) -> None:
        """Keep what could not be upgraded. It counts as damaged until a good copy is joined."""
        with self._database.transaction(write=True) as sql:
            sql.execute("INSERT INTO facts (matter, id, fact) VALUES (?, ?, ?)", (matter, new_id(), content))

    def matters_of(self, request_id: str) -> list[str]:
        """Those in which this request has made a fact."""
        with self._database.transaction() as sql:
            return [
                row[0] for row in sql.execute("SELECT matter FROM facts WHERE request_id = ?", (request_id,))
            ]

    def matters(self) -> list[str]:
        with self._database.transaction() as sql:
            query = "SELECT matter FROM facts WHERE matter != ? GROUP BY matter ORDER BY min(rowid)"
            return [row[0] for row in sql.execute(query, (RECORD,))]

    def keep_only(self, matter: str, facts: Iterable[_Fact]) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM facts WHERE matter = ?", (matter,))
            self.add(matter, facts)

    def remove(self, matter: str, ids: Iterable[str]) -> None:
        with self._database.transaction(write=True) as sql:
            sql.executemany("DELETE FROM facts WHERE matter = ? AND id = ?", [(matter, each) for each in ids])
