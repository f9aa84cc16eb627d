"""The parties that are kept, what they are called, and which table each sits at."""

import json
import os
import re
import secrets
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from combat.core.names import name_key
from combat.core.state import State
from talebox.errors import UserError
from talebox.narration.wording import joined
from talebox.store.database import Database, Statement
from talebox.store.records import adapter
from talebox.tables import LoadedTable

STARTER_SEAT = b""
_OWN_SEAT = b"#"
_NEVER_COPIED = {"magic_word", "wake_word", "phrases", "lines"}
_COLUMNS = ("id", "rules", "seat", "table_digest", "table_copy", "origin", "is_played")
_LATEST = "(SELECT coalesce(max(opened), 0) + 1 FROM parties)"


@dataclass(frozen=True)
class Member:
    """As much of a hero as it takes to list a party without opening its game."""

    name: str
    kind: str
    player: str | None = None
    companion: bool = False
    is_starter: bool = False
    """It has the name of one of the game's own starter heroes."""


Members = tuple[Member, ...]


def members_of(loaded: LoadedTable, state: State[Any, Any]) -> Members:
    starters = {hero.name for hero in loaded.game.content.heroes}
    return tuple(
        Member(hero.name, hero.kind, hero.player, hero.companion, hero.name in starters)
        for hero in state.side("heroes")
    )


@dataclass(frozen=True, kw_only=True)
class Party:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    rules: str
    seat: bytes
    """The path of its table file, the starter table, or a seat of its own once it has left its file."""
    members: Members = ()
    table_digest: str = ""
    table_copy: str = ""
    """The table file as JSON, for when the file has gone. It never holds the magic word."""
    origin: str = ""
    """The format-1 file that it came from."""
    is_played: bool = False
    name: str = ""
    """Empty for one that was put away before anybody had played it, which is kept only for undo."""

    @property
    def table_path(self) -> Path | None:
        is_at_a_file = self.seat != STARTER_SEAT and not self.seat.startswith(_OWN_SEAT)
        return Path(os.fsdecode(self.seat)) if is_at_a_file else None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(member.player for member in self.members if member.player)

    @property
    def people(self) -> tuple[str, ...]:
        """Whom the party is named after: its players and its heroes with names of their own, or else all."""
        leads = [one for one in self.members if one.player or not one.companion] or self.members
        named = [one for one in leads if one.player or not (one.is_starter or one.name == one.kind)]
        return tuple(one.player or one.name for one in (named if self.players else leads))

    def row(self) -> Statement:
        values = [_json(self.members), *(getattr(self, column) for column in _COLUMNS)]
        marks = ", ".join("?" * len(values))
        return (
            f"INSERT INTO parties (opened, members, {', '.join(_COLUMNS)}) VALUES ({_LATEST}, {marks})",
            values,
        )


def _json(members: Members) -> str:
    return adapter(Members).dump_json(members).decode()


def seat_of(loaded: LoadedTable) -> bytes:
    return os.fsencode(loaded.path) if loaded.path else STARTER_SEAT


def own_seat(party: str) -> bytes:
    return _OWN_SEAT + party.encode()


def copy_of(loaded: LoadedTable) -> str:
    if not loaded.digest:
        return ""
    table = loaded.table.model_dump(
        mode="json", exclude=_NEVER_COPIED, exclude_unset=True, exclude_none=True, warnings=False
    )
    return json.dumps(table | {"rules": loaded.rules})


def listing_members(party: str, members: Members) -> Statement:
    return "UPDATE parties SET members = ?2 WHERE id = ?1 AND members != ?2", (party, _json(members))


def marking_played(party: str) -> Statement:
    return "UPDATE parties SET is_played = 1 WHERE id = ? AND NOT is_played", (party,)


def erasing(party: str) -> list[Statement]:
    tables = {"steps": "party", "notes": "party", "in_play": "party", "parties": "id"}
    return [(f"DELETE FROM {table} WHERE {column} = ?", (party,)) for table, column in tables.items()]


class Parties:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Party]:
        """The last to be played comes first. Namesakes are numbered in the order that they were made."""
        is_latest = "opened = max(opened) OVER (PARTITION BY rules, seat)"
        query = f"SELECT opened, {is_latest}, members, {', '.join(_COLUMNS)} FROM parties ORDER BY rowid"
        namesakes: Counter[str] = Counter()
        found = []
        for opened, is_latest_at_seat, members, *values in self._database.read(query):
            party = Party(**dict(zip(_COLUMNS, values, strict=True)))
            with suppress(ValueError):
                party = replace(party, members=adapter(Members).validate_json(members))
            if party.is_played or is_latest_at_seat:
                name = joined(party.people) or "Nobody"
                namesakes[name_key(name)] += 1
                number = namesakes[name_key(name)]
                party = replace(party, name=name if number == 1 else f"{name} {number}")
            found.append((opened, party))
        return [party for _, party in sorted(found, key=lambda pair: -pair[0])]

    def kept(self) -> list[Party]:
        return [party for party in self.all() if party.name]

    def get(self, identity: str | None) -> Party | None:
        return next((party for party in self.all() if party.id == identity), None)

    def at(self, rules: str, seat: bytes) -> list[Party]:
        return [party for party in self.all() if (party.rules, party.seat) == (rules, seat)]

    def with_people(self, names: Iterable[str]) -> list[Party]:
        """Those that have everybody named. If some are named after just these people, only they."""
        wanted = set(map(name_key, names))
        fitting = [
            party
            for party in self.kept()
            if wanted <= {name_key(name) for one in party.members for name in (one.name, one.player) if name}
        ]
        return [party for party in fitting if set(map(name_key, party.people)) == wanted] or fitting

    def named(self, name: str) -> Party:
        """By the name that `talebox saves` shows, or by anybody who is in no other party."""
        key = name_key(re.sub(r"['\u2019]s (game|party)$", "", name.strip(), flags=re.IGNORECASE))
        exact = [party for party in self.kept() if name_key(party.name) == key]
        found = exact or self.with_people(re.split(r"\s*(?:,? and |,|&)\s*", key))
        if len(found) > 1:
            choices = " or ".join(f'"{party.name}"' for party in found)
            raise UserError(f'more than one party fits "{name}"; choose {choices}')
        if not found:
            raise UserError(f'there is no party called "{name}"; `talebox saves` lists them')
        return found[0]

    def mark_opened(self, party: Party, loaded: LoadedTable) -> None:
        copy = copy_of(loaded)
        latest = self.all()[0]
        if party.table_path and loaded.path is None and os.path.exists(party.table_path):  # noqa: PTH110
            self._database.write(_leaving(party))
        if (latest.id, latest.table_digest, latest.table_copy) != (party.id, loaded.digest, copy):
            query = f"UPDATE parties SET opened = {_LATEST}, table_digest = ?, table_copy = ? WHERE id = ?"
            self._database.write((query, (loaded.digest, copy, party.id)))

    def move(self, rules: str, old: bytes, new: bytes) -> None:
        """A table file has moved, and takes its parties with it. Any that were at `new` leave that file."""
        self._database.write(
            *(_leaving(party) for party in self.at(rules, new)),
            ("UPDATE parties SET seat = ? WHERE rules = ? AND seat = ?", (new, rules, old)),
            ("UPDATE OR REPLACE in_play SET launch = ? WHERE launch = ?", (new, old)),
        )

    def choose(self, party: Party) -> None:
        """For the next launch, with no table or with any that has been played from."""
        self._database.write(
            (f"UPDATE in_play SET party = ?, opened = {_LATEST} - 1", (party.id,)),
            (f"INSERT OR REPLACE INTO in_play VALUES (?, '', ?, {_LATEST} - 1)", (STARTER_SEAT, party.id)),
        )

    def in_play(self, launch: bytes, table_digest: str) -> Party | None:
        """The party that this launch ended up at, unless its file has been edited since.

        If a new game has been begun at that party's seat since then, by another launch, it is that game.
        """
        query = "SELECT party, opened FROM in_play WHERE launch = ? AND table_digest = ?"
        newer = "SELECT id FROM parties WHERE rules = ? AND seat = ? AND opened > ? ORDER BY opened DESC"
        for identity, opened in self._database.read(query, launch, table_digest):
            if party := self.get(identity):
                later = self._database.read(newer, party.rules, party.seat, opened)
                return self.get(later[0][0]) if later else party
        return None

    def keep_in_play(self, launch: bytes, table_digest: str, party: str) -> None:
        row = (launch, table_digest, party)
        if self._database.read(
            "SELECT launch, table_digest, party FROM in_play WHERE launch = ?", launch
        ) != [row]:
            self._database.write((f"INSERT OR REPLACE INTO in_play VALUES (?, ?, ?, {_LATEST} - 1)", row))


def _leaving(party: Party) -> Statement:
    return "UPDATE parties SET seat = ? WHERE id = ?", (own_seat(party.id), party.id)
