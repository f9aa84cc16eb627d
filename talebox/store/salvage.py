"""Getting whatever can still be read out of a damaged file."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from disk.writing import write_file
from talebox.store.database import TABLES, Statement, empty_database

MOST_ROWS_SKIPPED = 1000
"""In a row, before a table is taken to have no more."""


def lenient_connection(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)
    # Without this, SQLite refuses to read any of a file that has been cut short.
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    last, failures = 0, 0
    while failures < MOST_ROWS_SKIPPED:
        try:
            found = connection.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? LIMIT 1", (last,))
            row = found.fetchone()
        except sqlite3.DatabaseError:
            last, failures = last + 1, failures + 1
            continue
        if row is None:
            return
        last, failures = max(row[0], last + 1), 0
        yield row[1:]


def damaged_name(path: Path) -> Path:
    return path.with_name(f"{path.name}.damaged-{time.time_ns()}")


def noting_damage(kept_as: Path) -> Statement:
    """So that the next game can say so, even if it was another command that found it."""
    return "INSERT OR REPLACE INTO notes VALUES ('', 'damage', ?)", (kept_as.name,)


def rebuild(path: Path) -> None:
    """Replace the store with its readable rows, beside a copy of it as it was."""
    copy = damaged_name(path)
    write_file(copy, path.read_bytes(), private=True)
    with closing(lenient_connection(path)) as damaged, closing(empty_database()) as sound:
        for table in TABLES:
            for row in readable_rows(damaged, table):
                with suppress(sqlite3.DatabaseError):
                    sound.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        sound.execute(*noting_damage(copy))
        sound.commit()
        content = sound.serialize()
    write_file(path, content, private=True)
