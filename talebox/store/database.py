"""The SQLite file under a save: locked against a second copy, and kept in memory when the disk fails."""

import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from talebox.errors import UserError

FORMAT_VERSION = 1
APPLICATION_ID = 0x54414C45
WRITES_BETWEEN_RETRIES = 10

SCHEMA = f"""
BEGIN;
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL,
    sitting INTEGER NOT NULL,
    step BLOB NOT NULL,
    snapshot BLOB NOT NULL
);
CREATE INDEX first_steps ON steps (id) WHERE first;
CREATE TABLE notes (name TEXT PRIMARY KEY, value NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

Statement = tuple[str, Sequence[Any]]

log = logging.getLogger(__name__)


class DamagedSaveError(Exception):
    pass


def _connect(where: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(where, check_same_thread=False)
    # A power cut just after a commit must not bring the journal back and roll the commit back with it.
    connection.execute("PRAGMA synchronous = EXTRA")
    return connection


def _in_memory() -> sqlite3.Connection:
    connection = _connect(":memory:")
    connection.executescript(SCHEMA)
    return connection


class Database:
    """With no path it lives in memory. `on_disk` turns false while the disk cannot be written."""

    def __init__(self, path: Path | None, *, lock: bool = True) -> None:
        self.path = path
        self.on_disk = path is not None
        self._lock = _locked(path) if path and lock else None
        self._connection = _in_memory()
        self._writes_in_memory = 0

    def open(self) -> None:
        """Raises `DamagedSaveError`, after which `set_aside` makes a fresh start."""
        if self.path is None:
            return
        try:
            disk = _connect(self.path)
            self._connection.close()
            self._connection = disk
            self._check()
        except sqlite3.OperationalError as error:
            self._fall_back(error)
            # A file that could not even be opened may hold a game, so it is never written over.
            if self.path and _holds_data(self.path) and not self.read("SELECT 1 FROM steps"):
                self.path = None
        except sqlite3.DatabaseError as error:
            raise DamagedSaveError(str(error)) from error

    def _check(self) -> None:
        ((version,),), ((application,),) = (
            self.read("PRAGMA user_version"),
            self.read("PRAGMA application_id"),
        )
        if not self.read("SELECT 1 FROM sqlite_master"):
            self._connection.executescript(SCHEMA)
        elif application == APPLICATION_ID and version > FORMAT_VERSION:
            raise UserError(f"{self.path}: this save is from a newer Talebox; update Talebox to open it")
        elif application != APPLICATION_ID or self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise DamagedSaveError("it fails its check")

    def set_aside(self) -> Path | None:
        """Move the file out of the way and start an empty one. None if it cannot be moved."""
        assert self.path is not None
        self._connection.close()
        self._connection = _in_memory()
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        try:
            self.path.rename(aside)
        except OSError:
            self.path, self.on_disk = None, False
            return None
        self.open()
        return aside

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise DamagedSaveError(str(error)) from error
            raise

    def write(self, *statements: Statement) -> None:
        """All of them or none, and on the disk before this returns unless `on_disk` is false."""
        try:
            self._commit(statements)
        except sqlite3.DatabaseError as error:
            self._fall_back(error)
            self._commit(statements)
        if self.path and not self.on_disk:
            self._writes_in_memory += 1
            if self._writes_in_memory % WRITES_BETWEEN_RETRIES == 0:
                self._retry_disk(self.path)

    def _commit(self, statements: Sequence[Statement]) -> None:
        with self._connection:
            for query, values in statements:
                self._connection.execute(query, values)

    def _fall_back(self, cause: sqlite3.Error) -> None:
        log.warning("cannot write the save (%s); keeping it in memory", cause)
        disk, self._connection, self.on_disk = self._connection, _connect(":memory:"), False
        try:
            with closing(disk):
                disk.backup(self._connection)
        except sqlite3.Error:
            # What could not be read must never be written over.
            self.path = None
        if not self.read("SELECT 1 FROM sqlite_master"):
            self._connection.executescript(SCHEMA)

    def _retry_disk(self, path: Path) -> None:
        try:
            self._lock = self._lock or _locked(path)
            with closing(_connect(path)) as disk:
                self._connection.backup(disk)
        except (sqlite3.Error, UserError):
            return
        self._connection.close()
        self._connection, self.on_disk = _connect(path), True

    def close(self) -> None:
        if self.path and not self.on_disk:
            self._retry_disk(self.path)
        self._connection.close()
        if self._lock:
            self._lock.release()


def _locked(path: Path) -> FileLock | None:
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout as error:
        raise UserError(
            f"{path}: another Talebox is already playing this game; close that one first"
        ) from error
    except OSError:
        return None
    return lock


def _holds_data(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:
        return False
