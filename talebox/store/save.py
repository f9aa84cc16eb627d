"""One party's history: its steps, and the commands that are waiting for an answer."""

import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from talebox.store.database import DamagedSaveError, Database, Statement
from talebox.store.household import making, taking_back
from talebox.store.parties import listing_members, marking_played, members_of
from talebox.store.records import Attempt, Change, Snapshot, Step, packed, unpacked
from talebox.tables import LoadedTable

LONGEST_BREAK = 4 * 60 * 60
"""Seconds without a step after which it is another game night."""


@dataclass(frozen=True)
class Row:
    number: int
    """From 1. A row that cannot be read is put out of the way under a negative number."""
    step: Step
    snapshot: Snapshot[Any]


class Save:
    """Reading passes over rows that cannot be understood. The `-ing` methods give statements to write."""

    def __init__(self, loaded: LoadedTable, database: Database, party: str) -> None:
        self.database = database
        self.party = party
        self._loaded = loaded
        self._snapshot_type: Any = Snapshot[loaded.game.state_type]  # type: ignore[name-defined]

    def last_number(self) -> int:
        query = "SELECT max(number) FROM steps WHERE party = ?"
        return max(self.database.read(query, self.party)[0][0] or 0, 0)

    def latest(self, before: int | None = None) -> Row | None:
        """The last row that can be read."""
        query = """SELECT number, step, snapshot FROM steps WHERE party = ? AND number > 0 AND number < ?
            ORDER BY number DESC LIMIT 1"""
        number = before or self.last_number() + 1
        while rows := self.database.read(query, self.party, number):
            number, step, snapshot = rows[0]
            with suppress(DamagedSaveError):
                return Row(number, _read(Step, step), _read(self._snapshot_type, snapshot))
        return None

    def steps(self, sitting: int | None = None) -> Iterator[tuple[int, Step]]:
        """Oldest first, each with its sitting."""
        return self._steps("sitting = coalesce(?, sitting)", sitting)

    def endings(self) -> list[Step]:
        """The steps in which a fight ended, oldest first. Those that were won are the party's trophies."""
        return [step for _, step in self._steps("result != ?", "unfinished")]

    def _steps(self, condition: str, value: object) -> Iterator[tuple[int, Step]]:
        query = (
            f"SELECT sitting, step FROM steps WHERE party = ? AND number > 0 AND {condition} ORDER BY number"
        )
        for sitting, step in self.database.read(query, self.party, value):
            with suppress(DamagedSaveError):
                yield sitting, _read(Step, step)

    def sittings(self) -> list[int]:
        query = "SELECT DISTINCT sitting FROM steps WHERE party = ? AND number > 0 ORDER BY 1"
        return [number for (number,) in self.database.read(query, self.party)]

    def adding(self, row: Row) -> list[Statement]:
        blobs = packed(Step, row.step), packed(self._snapshot_type, row.snapshot)
        values = (self.party, row.number, row.snapshot.sitting, row.step.result, *blobs)
        return [
            ("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", values),
            *making(row.step.kept),
            *([marking_played(self.party)] if row.step.attempt else []),
            self._listing(row),
            self._noting("sitting", row.snapshot.sitting),
            self._noting("played_at", time.time()),
        ]

    def amending(self, row: Row, changes: tuple[Change, ...]) -> list[Statement]:
        query = "UPDATE steps SET snapshot = ? WHERE party = ? AND number = ?"
        values = (packed(self._snapshot_type, row.snapshot), self.party, row.number)
        return [(query, values), *making(changes), self._listing(row)]

    def dropping(self, row: Row, back_to: Row) -> list[Statement]:
        return [
            ("DELETE FROM steps WHERE party = ? AND number = ?", (self.party, row.number)),
            *taking_back(row.step.kept),
            *self.ending_at(back_to),
        ]

    def fusing(self, first: Row, second: Row) -> list[Statement]:
        query = "UPDATE steps SET step = ? WHERE party = ? AND number = ?"
        return [
            ("DELETE FROM steps WHERE party = ? AND number = ?", (self.party, first.number)),
            (query, (packed(Step, second.step), self.party, second.number)),
        ]

    def ending_at(self, row: Row) -> list[Statement]:
        query = "UPDATE steps SET number = -rowid WHERE party = ? AND number > ?"
        return [(query, (self.party, row.number)), self._listing(row)]

    def attempt(self, name: str) -> Attempt | None:
        """Raises `DamagedSaveError`."""
        data = self._note(name)
        return _read(Attempt, data) if data else None

    def keeping(self, name: str, attempt: Attempt | None) -> Statement:
        if attempt is None:
            return "DELETE FROM notes WHERE party = ? AND name = ?", (self.party, name)
        return self._noting(name, packed(Attempt, attempt))

    def sitting_now(self) -> int:
        """Counts game nights. One ends with "goodbye" or a long break."""
        played_at = self._note("played_at")
        is_over = played_at is not None and time.time() - played_at > LONGEST_BREAK
        return int(self._note("sitting") or 1) + is_over

    def end_sitting(self) -> None:
        self.database.write(self._noting("played_at", 0))
        self.database.retry_disk()

    def table_as_it_was(self, digest: str) -> Snapshot[Any] | None:
        """How a version of the table file began, for telling what an edit changed."""
        with suppress(DamagedSaveError):
            if data := self._note(f"table {digest}"):
                beginning: Snapshot[Any] = _read(self._snapshot_type, data)
                return beginning
        return None

    def keeping_table(self, beginning: Snapshot[Any]) -> list[Statement]:
        if not beginning.table_digest or self.table_as_it_was(beginning.table_digest):
            return []
        return [self._noting(f"table {beginning.table_digest}", packed(self._snapshot_type, beginning))]

    def _listing(self, row: Row) -> Statement:
        return listing_members(self.party, members_of(self._loaded, row.snapshot.state))

    def _noting(self, name: str, value: object) -> Statement:
        return "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (self.party, name, value)

    def _note(self, name: str) -> Any:
        query = "SELECT max(value) FROM notes WHERE party = ? AND name = ?"
        return self.database.read(query, self.party, name)[0][0]


def _read(kind: Any, data: bytes) -> Any:
    try:
        return unpacked(kind, data)
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedSaveError("a step cannot be read") from error
