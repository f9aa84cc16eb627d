"""How a feature keeps something of its own: in the household, or with one party.

A register's or a field's name, and the shape of its values, are a stored format.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from talebox.store.database import DamagedSaveError, Database, Statement
from talebox.store.records import Change, Snapshot, adapter

ValueT = TypeVar("ValueT")


@dataclass(frozen=True)
class Register(Generic[ValueT]):
    """One kind of thing that outlasts games and parties, each under a key."""

    name: str
    kind: type[ValueT]

    def put(self, snapshot: Snapshot[Any], key: str, value: ValueT) -> Snapshot[Any]:
        """It is kept with the step that `snapshot` ends, and undoing that step takes it back."""
        return replace(snapshot, to_keep=(*snapshot.to_keep, self.change(key, value)))

    def remove(self, snapshot: Snapshot[Any], key: str) -> Snapshot[Any]:
        return replace(snapshot, to_keep=(*snapshot.to_keep, self.change(key, None)))

    def change(self, key: str, value: ValueT | None) -> Change:
        after = None if value is None else _adapter(self).dump_json(value).decode()
        return Change(register=self.name, key=key, after=after)


@dataclass(frozen=True)
class PartyField(Generic[ValueT]):
    """Something that belongs to one party, and steps back with it."""

    name: str
    kind: type[ValueT]

    def of(self, snapshot: Snapshot[Any]) -> ValueT | None:
        stored = snapshot.fields.get(self.name)
        return None if stored is None else _adapter(self).validate_python(stored)

    def set(self, snapshot: Snapshot[Any], value: ValueT | None) -> Snapshot[Any]:
        fields = {name: stored for name, stored in snapshot.fields.items() if name != self.name}
        if value is not None:
            fields[self.name] = _adapter(self).dump_python(value, mode="json")
        return replace(snapshot, fields=fields)


class Household:
    """It is read afresh each time, because another box may have added to it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __getitem__(self, register: Register[ValueT]) -> dict[str, ValueT]:
        """Oldest first. An entry that cannot be read is passed over, and left where it is."""
        entries = {}
        query = "SELECT key, value FROM household WHERE register = ? ORDER BY rowid"
        with suppress(DamagedSaveError):
            for key, text in self._database.read(query, register.name):
                with suppress(ValueError):
                    entries[key] = _parsed(register, text)
        return entries

    def keep(self, register: Register[ValueT], key: str, value: ValueT | None) -> None:
        """At once, and for good: no undo takes it back. None removes the entry."""
        self._database.write(*making([register.change(key, value)]))

    def completed(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        """The last change to each entry, with what it replaces."""
        query = "SELECT max(value) FROM household WHERE register = ? AND key = ?"
        latest = {(change.register, change.key): change for change in changes}
        return tuple(
            replace(change, before=self._database.read(query, *entry)[0][0])
            for entry, change in latest.items()
        )


def _adapter(holder: Any) -> TypeAdapter[Any]:
    return adapter(holder.kind)


@lru_cache(maxsize=1024)
def _parsed(register: Register[Any], text: str) -> Any:
    return _adapter(register).validate_json(text)


def making(changes: Iterable[Change]) -> list[Statement]:
    put = "INSERT INTO household VALUES (?, ?, ?) ON CONFLICT (register, key) DO UPDATE SET value = ?3"
    return [
        ("DELETE FROM household WHERE register = ? AND key = ?", (change.register, change.key))
        if change.after is None
        else (put, (change.register, change.key, change.after))
        for change in changes
    ]


def taking_back(changes: Iterable[Change]) -> list[Statement]:
    """An entry that has been changed again since, by another party, is left as it is."""
    untouched = "register = ? AND key = ? AND value = ?"
    statements: list[Statement] = []
    for change in changes:
        entry = (change.register, change.key)
        if change.before is None:
            statements.append((f"DELETE FROM household WHERE {untouched}", (*entry, change.after)))
        elif change.after is None:
            statements.append(("INSERT OR IGNORE INTO household VALUES (?, ?, ?)", (*entry, change.before)))
        else:
            query = f"UPDATE household SET value = ? WHERE {untouched}"
            statements.append((query, (change.before, *entry, change.after)))
    return statements
