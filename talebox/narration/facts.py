"""What a line may ask about an event: its fields, the fighters that it names, and the story so far."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args, get_origin

from combat.core.events import Attacked, Event
from combat.core.names import name_key
from combat.core.state import Fighter, State

PRONOUN_FORMS = ("they", "them", "their", "themself")
PRONOUNS = {
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themself"),
    "it": ("it", "it", "its", "itself"),
}
FIGHTER_FACTS = (*PRONOUN_FORMS, *(one.name for one in fields(Fighter)), "wounds", "called", "creature")
REMEMBERED = ("misses_before", "hits_before", "first_blow")

_COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?[0-9]{1,9})")


class NoSuchFactError(LookupError):
    """A line asks for something that this event does not have, so the line does not fit."""


@dataclass(frozen=True)
class Pronoun:
    word: str
    plural: bool


def field_names(kind: type[Event]) -> set[str]:
    properties = {name for name in dir(kind) if isinstance(getattr(kind, name), property)}
    remembered = REMEMBERED if issubclass(kind, Attacked) else ()
    return {*(one.name for one in fields(kind)), *properties, *remembered}


def never_fits(kinds: Sequence[type[Event]], name: str, wanted: object) -> str | None:
    """Why a condition on a field that has only a few values could never hold."""
    types = {one.type for kind in kinds for one in fields(kind) if one.name == name}
    if not types or not all(one is bool or get_origin(one) is Literal for one in types):
        return None
    values = sorted({str(value).lower() for one in types for value in get_args(one) or (True, False)})
    words = [one for one in (wanted if isinstance(wanted, list) else [wanted]) if isinstance(one, str)]
    wrong = next((word for word in words if name_key(word) not in values), None)
    return wrong and f'"{name}" is never "{wrong[:60]}"; use one of {", ".join(values)}'


@dataclass(frozen=True)
class Facts:
    event: Event
    state: State[Any, Any]
    remembered: Mapping[str, object] = field(default_factory=dict)

    def __getitem__(self, path: str) -> object:
        """Follow a path such as "target.their". The name of a fighter gives the fighter."""
        first, *rest = path.split(".")
        value = self.remembered[first] if first in self.remembered else _attribute(self.event, first)
        value = self.fighter_or(value)
        for name in rest:
            value = _attribute(value, name)
        return value

    def fighter_or(self, value: object) -> object:
        return (self.state.find(value) or value) if isinstance(value, str) else value

    def fit(self, when: Mapping[str, object]) -> bool:
        try:
            return all(_matches(self[path], wanted) for path, wanted in when.items())
        except NoSuchFactError:
            return False


def _attribute(owner: object, name: str) -> object:
    if isinstance(owner, Fighter) and name in PRONOUN_FORMS:
        return Pronoun(PRONOUNS[owner.pronouns][PRONOUN_FORMS.index(name)], plural=owner.pronouns == "they")
    if isinstance(owner, Fighter) and name == "called":
        return owner.player or owner.name
    if isinstance(owner, Fighter) and name == "creature":
        # A Wind-up Mouse that borrows a Toad's stats does not hop home to the tadpoles.
        is_as_named = set(name_key(owner.kind).split()[-1:]) <= set(name_key(owner.group).split())
        return owner.kind if is_as_named else owner.group
    if name.startswith("_") or not hasattr(owner, name):
        raise NoSuchFactError(name)
    return getattr(owner, name)


def _matches(value: object, wanted: object) -> bool:
    if isinstance(wanted, list):
        return any(_matches(value, one) for one in wanted)
    if isinstance(wanted, bool):
        return bool(value) == wanted
    amount = len(value) if isinstance(value, tuple) else value
    if isinstance(wanted, str) and (comparison := _COMPARISON.fullmatch(wanted)):
        sign, bound = comparison[1], int(comparison[2])
        return isinstance(amount, int) and (
            ("<" in sign and amount < bound)
            or (">" in sign and amount > bound)
            or ("=" in sign and amount == bound)
        )
    if isinstance(value, tuple) and isinstance(wanted, str):
        return any(_matches(one, wanted) for one in value)
    return name_key(value.name if isinstance(value, Fighter) else str(amount)) == name_key(str(wanted))
