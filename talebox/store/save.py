"""One table's saved game: its steps, and the command that is waiting for an answer."""

import hashlib
import re
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from talebox.home import saves_folder
from talebox.store.database import DamagedSaveError, Database, Statement
from talebox.store.records import Attempt, Snapshot, Step, packed, unpacked
from talebox.tables import LoadedTable

LONGEST_BREAK = 4 * 60 * 60
"""Seconds without a step after which it is another game night."""

_NO_WAITING: Statement = ("DELETE FROM notes WHERE name = 'waiting'", ())
_THIS_GAME = "id >= (SELECT max(id) FROM steps WHERE first)"


def save_path(loaded: LoadedTable) -> Path:
    if loaded.path is None:
        return saves_folder() / f"{loaded.rules}.sqlite"
    stem = re.sub(r"[^A-Za-z0-9]+", "-", loaded.path.stem)[:40]
    return (
        saves_folder() / f"{loaded.rules}-{stem}-{hashlib.sha256(bytes(loaded.path)).hexdigest()[:12]}.sqlite"
    )


def _noting(name: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value)


class Save:
    """Reading raises `DamagedSaveError` if a row cannot be understood."""

    def __init__(self, loaded: LoadedTable, database: Database) -> None:
        self.database = database
        self._table_path = loaded.path
        self._snapshot_type: Any = Snapshot[loaded.game.state_type]  # type: ignore[name-defined]

    def latest(self, back: int = 0) -> tuple[Step, Snapshot[Any]] | None:
        """The last step, or the one `back` before it, within the present game."""
        query = f"SELECT step, snapshot FROM steps WHERE {_THIS_GAME} ORDER BY id DESC LIMIT 1 OFFSET ?"
        for step, snapshot in self.database.read(query, back):
            return _read(Step, step), _read(self._snapshot_type, snapshot)
        return None

    def steps(self, sitting: int | None = None) -> Iterator[tuple[int, Step]]:
        """The present game's steps, oldest first, each with its sitting."""
        wanted = f"{_THIS_GAME} AND sitting = coalesce(?, sitting)"
        query = f"SELECT sitting, step FROM steps WHERE {wanted} ORDER BY id"
        return ((number, _read(Step, step)) for number, step in self.database.read(query, sitting))

    def sittings(self) -> list[int]:
        query = f"SELECT DISTINCT sitting FROM steps WHERE {_THIS_GAME} ORDER BY 1"
        return [number for (number,) in self.database.read(query)]

    def add(self, step: Step, snapshot: Snapshot[Any], *, replacing: bool = False) -> None:
        row = (
            step.attempt is None,
            snapshot.sitting,
            packed(Step, step),
            packed(self._snapshot_type, snapshot),
        )
        self.database.write(
            *([self._dropping()] if replacing else []),
            ("INSERT INTO steps (first, sitting, step, snapshot) VALUES (?, ?, ?, ?)", row),
            _NO_WAITING,
            _noting("sitting", snapshot.sitting),
            _noting("played_at", time.time()),
        )

    def amend(self, snapshot: Snapshot[Any]) -> None:
        """Change the last step's snapshot without making a step of it."""
        query = "UPDATE steps SET snapshot = ? WHERE id = (SELECT max(id) FROM steps)"
        self.database.write((query, (packed(self._snapshot_type, snapshot),)))

    def drop_latest(self) -> None:
        self.database.write(self._dropping(), _NO_WAITING)

    @staticmethod
    def _dropping() -> Statement:
        return "DELETE FROM steps WHERE id = (SELECT max(id) FROM steps)", ()

    def waiting(self) -> Attempt | None:
        data = self._note("waiting")
        return _read(Attempt, data) if data else None

    def keep_waiting(self, attempt: Attempt | None, *, replacing: bool = False) -> None:
        noting = _noting("waiting", packed(Attempt, attempt)) if attempt else _NO_WAITING
        self.database.write(*([self._dropping()] if replacing else []), noting)

    def interview(self) -> Attempt | None:
        data = self._note("interview")
        return _read(Attempt, data) if data else None

    def keep_interview(self, attempt: Attempt | None) -> None:
        self.database.write(_noting("interview", packed(Attempt, attempt) if attempt else b""))

    def sitting_now(self) -> int:
        """Counts game nights. One ends with "goodbye" or a long break."""
        played_at = self._note("played_at")
        is_over = played_at is not None and time.time() - played_at > LONGEST_BREAK
        return int(self._note("sitting") or 1) + is_over

    def end_sitting(self) -> None:
        self.database.write(_noting("played_at", 0))

    def table_as_it_was(self, digest: str) -> Snapshot[Any] | None:
        """How a version of the table file began, for telling what an edit changed."""
        data = self._note(f"table {digest}")
        return _read(self._snapshot_type, data) if data else None

    def keep_table(self, beginning: Snapshot[Any]) -> None:
        self.database.write(
            _noting(f"table {beginning.table_digest}", packed(self._snapshot_type, beginning)),
            _noting("table_path", bytes(self._table_path or Path())),
        )

    def _note(self, name: str) -> Any:
        return next(
            (value for (value,) in self.database.read("SELECT value FROM notes WHERE name = ?", name)), None
        )


def _read(kind: Any, data: bytes) -> Any:
    try:
        return unpacked(kind, data)
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedSaveError("a step cannot be read") from error
