"""Bringing in the saves of format 1, which had a file for each table. A kill at any point is safe.

Everything comes across but `heard`, which held whole sentences, with any other talk and the magic word.
A copy of the file without it stays behind, and the file itself is shredded.
"""

import hashlib
import json
import sqlite3
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from combat.games import game_names
from disk.writing import shred, write_file
from talebox.store.database import Database, Statement, refuse_newer
from talebox.store.locks import take_lock
from talebox.store.parties import STARTER_SEAT, Members, Parties, Party, own_seat
from talebox.store.records import adapter
from talebox.store.salvage import damaged_name, lenient_connection, noting_damage, readable_rows

Json = dict[str, Any]
_UNREADABLE = (zlib.error, ValueError, TypeError, LookupError)
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@dataclass(frozen=True)
class _OldSave:
    path: Path
    rules: str
    steps: list[tuple[Any, ...]]
    """id, first, sitting, step and snapshot."""
    notes: dict[str, Any]
    is_sound: bool


def migrate(folder: Path, database: Database) -> None:
    for path in sorted(folder.glob("*.sqlite"), key=lambda path: (path.stat().st_mtime, path.name)):
        if rules := next((name for name in game_names() if path.name.startswith(name)), None):
            lock = take_lock(path.with_suffix(".lock"), str(path))
            try:
                _bring_in(_read(path, rules), database)
            finally:
                lock.release()
            if not path.exists():
                path.with_suffix(".lock").unlink(missing_ok=True)
    choice = folder / "chosen-game"
    if choice.is_file():
        parties = Parties(database)
        for party in parties.at(choice.read_text(encoding="utf-8", errors="replace"), STARTER_SEAT)[:1]:
            parties.keep_in_play(STARTER_SEAT, "", party.id)
        if database.on_disk:
            choice.unlink()


def _read(path: Path, rules: str) -> _OldSave:
    with closing(lenient_connection(path)) as old:
        try:
            refuse_newer(old, path)
            is_sound = old.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            old.execute("SELECT 1 FROM steps, notes LIMIT 1")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise OSError(f"{path}: {error}") from error
            is_sound = False
        rows = [row for row in readable_rows(old, "steps") if len(row) == 5]
        notes = {row[0]: row[-1] for row in readable_rows(old, "notes")}
    steps = [(*row[:3], _without_heard(row[3], "attempt"), row[4]) for row in rows]
    if "waiting" in notes:
        notes["waiting"] = _without_heard(notes["waiting"])
    return _OldSave(path, rules, steps, notes, is_sound and all(row[3] for row in steps))


def _bring_in(old: _OldSave, database: Database) -> None:
    # The same file always gives the same parties, so one that was brought in but not yet removed is known.
    last = repr((old.path.name, old.notes.get("played_at"), old.steps[-1:]))
    stem = hashlib.sha256(last.encode()).hexdigest()[:12]
    games = _games(old.steps)
    identities = [f"{stem}{place:04x}" for place in range(len(games))]
    if games and not Parties(database).get(identities[-1]):
        database.write(
            *(
                statement
                for place, rows in enumerate(games)
                for statement in _as_party(old, rows, identities, place)
            )
        )
    if not database.on_disk:
        return
    if old.is_sound:
        write_file(old.path.with_name(f"{old.path.name}.format-1"), _copy(old), private=True)
        # Under its own name, a file that a kill left half shredded would pass for a damaged save.
        shred(old.path.rename(old.path.with_name(f"{old.path.name}.shred")))
    else:
        aside = damaged_name(old.path)
        database.write(noting_damage(aside))
        old.path.rename(aside)


def _games(steps: list[tuple[Any, ...]]) -> list[list[tuple[Any, ...]]]:
    """Each `--new` and each "new game" began another party."""
    games: list[list[tuple[Any, ...]]] = []
    for row in steps:
        if not games or row[1] or _action(_unpacked(row[3])) == "new_game":
            games.append([])
        games[-1].append(row)
    return games


def _as_party(
    old: _OldSave, rows: list[tuple[Any, ...]], identities: list[str], place: int
) -> list[Statement]:
    identity = identities[place]
    statements: list[Statement] = []
    heroes: list[Json] = []
    gone: dict[str, Json] = {}
    digest = ""
    for number, (_, _, sitting, packed_step, packed_snapshot) in enumerate(rows, start=1):
        step, snapshot = _unpacked(packed_step), _unpacked(packed_snapshot)
        with suppress(*_UNREADABLE):
            now = [one for one in snapshot["state"]["fighters"] if one["side"] == "heroes"]
            before = gone if _action(step) == "rename" else gone | {one["name"]: one for one in heroes}
            gone = {name: one for name, one in before.items() if name not in {hero["name"] for hero in now}}
            heroes, digest = now, snapshot["table_digest"]
            if gone:
                snapshot["state"]["aside"] = list(gone.values())
                packed_snapshot = _packed(snapshot)
        if step and number == 1 and place:
            packed_step = _packed(step | {"came_from": identities[place - 1]})
        values = (identity, number, sitting or 1, step.get("result"), packed_step, packed_snapshot or b"")
        statements.append(("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", values))
    notes = {name: value for name, value in old.notes.items() if name != "table_path" and value is not None}
    if identity != identities[-1]:
        notes = notes | {"sitting": rows[-1][2] or 1, "waiting": b""}
    statements += [("INSERT INTO notes VALUES (?, ?, ?)", (identity, *note)) for note in notes.items()]
    is_starter = old.path.stem == old.rules
    party = Party(
        id=identity,
        rules=old.rules,
        seat=STARTER_SEAT if is_starter else old.notes.get("table_path") or own_seat(identity),
        members=adapter(Members).validate_python(heroes),
        table_digest=digest,
        origin=old.path.name,
        is_played=len(rows) > 1 or not rows[0][1],
    )
    return [party.row(), *statements]


def _copy(old: _OldSave) -> bytes:
    with closing(lenient_connection(old.path)) as file, closing(sqlite3.connect(":memory:")) as copy:
        file.backup(copy)
        with copy:
            copy.executemany(
                "UPDATE steps SET step = ? WHERE id = ?", [(row[3], row[0]) for row in old.steps]
            )
            copy.execute("UPDATE notes SET value = ? WHERE name = 'waiting'", (old.notes.get("waiting"),))
        # Free pages still hold what was undone or replaced.
        copy.execute("PRAGMA secure_delete = ON")
        copy.execute("VACUUM")
        return copy.serialize()


def _without_heard(data: bytes, key: str | None = None) -> bytes:
    """Empty if it cannot be read."""
    record = _unpacked(data)
    if attempt := record.get(key) if key else record:
        attempt["heard"] = ""
    return _packed(record) if record else b""


def _action(step: Json) -> str | None:
    return str(step["attempt"]["order"]["action"]) if step.get("attempt") else None


def _unpacked(data: bytes) -> Json:
    with suppress(*_UNREADABLE):
        return dict(json.loads(zlib.decompress(data)))
    return {}


def _packed(record: Json) -> bytes:
    return zlib.compress(json.dumps(record).encode())
