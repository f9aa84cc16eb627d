"""What a save holds. These shapes are a stored format: add fields with defaults, and never rename one."""

import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue, TypeAdapter

from combat.core.questions import Answer
from combat.core.state import Order
from talebox.narration.chronicle import Chronicle
from talebox.preferences import Preferences

StateT = TypeVar("StateT")

FightResult = Literal["won", "escaped", "lost", "unfinished"]


@dataclass(frozen=True, kw_only=True)
class Change:
    """To one entry of the household. The values are JSON, or None where there is no entry."""

    register: str
    key: str
    after: str | None
    before: str | None = None


@dataclass(frozen=True, kw_only=True)
class Unlisted:
    """A hero whom the table file no longer lists."""

    table_digest: str
    """The last version of the file that did."""
    respelt_as: str = ""


@dataclass(frozen=True, kw_only=True)
class Snapshot(Generic[StateT]):
    state: StateT
    preferences: Preferences = field(default_factory=Preferences)
    chronicle: Chronicle = field(default_factory=Chronicle)
    table_digest: str = ""
    """The version of the table file that this state takes account of."""
    sitting: int = 1
    unlisted: dict[str, Unlisted] = field(default_factory=dict)
    stowed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By hero, the items that the table file no longer defines. They come back when it does."""
    fields: dict[str, JsonValue] = field(default_factory=dict)
    """Each is read and set through its `PartyField`."""
    to_keep: tuple[Change, ...] = ()
    """Changes to the household, which are made when this snapshot is saved."""


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A command with what the table has given it so far. It is saved while it waits for an answer."""

    order: Order
    heard: str = ""
    answers: tuple[Answer, ...] = ()
    faces: tuple[int, ...] = ()
    """Faces that the box has to roll first, because it has announced them."""
    allowed: bool = False
    said: str = ""
    others: tuple[Order, ...] = ()
    """Other readings of the same words, while the box asks which was meant."""
    then: tuple[Order, ...] = ()
    """What was said in the same breath, and follows once this is done."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """A command, its answers and the monsters' turn that it set off. A game's first step has no attempt."""

    attempt: Attempt | None = None
    events: tuple[dict[str, Any], ...] = ()
    """For the record only. Nothing is ever rebuilt from them."""
    why: str = ""
    foes: str = ""
    result: FightResult | None = None
    encounter: str | None = None
    kept: tuple[Change, ...] = ()
    came_from: str | None = None
    """The party that was put away for this one. Undo goes back to it."""


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def packed(kind: Any, value: object) -> bytes:
    return zlib.compress(adapter(kind).dump_json(value))


def unpacked(kind: Any, data: bytes) -> Any:
    """Raises `zlib.error` or `ValueError` if the data is damaged."""
    return adapter(kind).validate_json(zlib.decompress(data))
