"""The SQLite file under the store. While the disk fails, play goes on in memory and the writes wait."""

import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from disk.writing import PRIVATE_FOLDER, write_file
from talebox.errors import UserError

FORMAT_VERSION = 2
APPLICATION_ID = 0x54414C45
WRITES_BETWEEN_RETRIES = 10

TABLES = {
    "parties": """id TEXT PRIMARY KEY, rules TEXT NOT NULL, seat BLOB NOT NULL, opened INTEGER NOT NULL,
        members TEXT NOT NULL, table_digest TEXT NOT NULL, table_copy TEXT NOT NULL, origin TEXT NOT NULL,
        is_played INTEGER NOT NULL""",
    "steps": """party TEXT NOT NULL, number INTEGER NOT NULL, sitting INTEGER NOT NULL, result TEXT,
        step BLOB NOT NULL, snapshot BLOB NOT NULL, UNIQUE (party, number)""",
    "notes": "party TEXT NOT NULL, name TEXT NOT NULL, value NOT NULL, PRIMARY KEY (party, name)",
    "household": """register TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (register, key)""",
    "in_play": """launch BLOB PRIMARY KEY, table_digest TEXT NOT NULL, party TEXT NOT NULL,
        opened INTEGER NOT NULL""",
}

Statement = tuple[str, Sequence[Any]]

log = logging.getLogger(__name__)


class DamagedSaveError(Exception):
    pass


def _connect(where: str) -> sqlite3.Connection:
    connection = sqlite3.connect(where, uri=True, check_same_thread=False)
    try:
        # EXTRA, so that a power cut just after a commit cannot bring the journal back and undo it.
        # On macOS only fullfsync gets past the drive's cache.
        for pragma in ("fullfsync = ON", "secure_delete = ON", "synchronous = EXTRA"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def empty_database() -> sqlite3.Connection:
    connection = _connect(":memory:")
    for table, columns in TABLES.items():
        connection.execute(f"CREATE TABLE {table} ({columns})")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    return connection


def _on_disk(path: Path) -> sqlite3.Connection:
    """The file is born whole and private, so an empty one is always a damaged one."""
    if not path.exists():
        path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        with closing(empty_database()) as empty:
            write_file(path, empty.serialize(), private=True)
    connection = _connect(f"{path.as_uri()}?mode=rw")
    try:
        _check(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def refuse_newer(connection: sqlite3.Connection, path: Path) -> None:
    application, version = (
        connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if application == APPLICATION_ID and version > FORMAT_VERSION:
        raise UserError(f"{path}: this save is from a newer Talebox; update Talebox to open it")


def _check(connection: sqlite3.Connection, path: Path) -> None:
    refuse_newer(connection, path)
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    is_sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    if not tables >= TABLES.keys() or not is_sound:
        raise DamagedSaveError("it fails its check")


def _commit(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    with connection:
        # Taking the write lock first makes two boxes queue rather than deadlock.
        connection.execute("BEGIN IMMEDIATE")
        for query, values in statements:
            connection.execute(query, values)


class Database:
    """With no path it lives in memory. `on_disk` is false while the disk cannot be written."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.on_disk = False
        self._connection = empty_database()
        self._owed: list[Sequence[Statement]] = []
        """Writes that the disk has not had. They are replayed, so another box's are never written over."""

    def open(self) -> None:
        """Raises `DamagedSaveError`."""
        assert self.path is not None
        try:
            self._use(_on_disk(self.path), on_disk=True)
        except (sqlite3.OperationalError, OSError) as error:
            log.warning("cannot open the save (%s); keeping the game in memory", error)
        except sqlite3.DatabaseError as error:
            raise DamagedSaveError(str(error)) from error

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise DamagedSaveError(str(error)) from error

    def write(self, *statements: Statement) -> None:
        """All of them or none, and on the disk before this returns unless `on_disk` is false."""
        try:
            _commit(self._connection, statements)
        except sqlite3.DatabaseError as error:
            if not self.on_disk:
                raise
            self._fall_back(error)
            _commit(self._connection, statements)
        if self.path and not self.on_disk:
            self._owed.append(statements)
            if len(self._owed) % WRITES_BETWEEN_RETRIES == 0:
                self.retry_disk()

    def _fall_back(self, cause: sqlite3.Error) -> None:
        log.warning("cannot write the save (%s); keeping it in memory", cause)
        memory = empty_database()
        try:
            self._connection.backup(memory)
        except sqlite3.Error as error:
            log.warning("cannot read the save either (%s)", error)
        self._use(memory, on_disk=False)

    def retry_disk(self) -> None:
        if self.path is None or self.on_disk:
            return
        try:
            disk = _on_disk(self.path)
        except (sqlite3.Error, OSError, DamagedSaveError, UserError):
            return
        try:
            _commit(disk, (statement for write in self._owed for statement in write))
        except sqlite3.Error:
            disk.close()
            return
        self._owed.clear()
        self._use(disk, on_disk=True)

    def erase(self, *statements: Statement) -> bool:
        """Like `write`, but false if it fails: nothing is put off until later."""
        try:
            _commit(self._connection, statements)
        except sqlite3.DatabaseError:
            return False
        return True

    def _use(self, connection: sqlite3.Connection, *, on_disk: bool) -> None:
        self._connection.close()
        self._connection, self.on_disk = connection, on_disk

    def close(self) -> None:
        if self._owed:
            self.retry_disk()
        self._connection.close()
