"""The creatures, items and encounters that a table can draw on: the game's own, then the family's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from combat.core.events import NearMiss
from combat.core.names import name_key, plain_forms, without_article
from combat.core.state import Side
from combat.core.table import Ability, Encounter, Entry, EntryT, Item, ItemT, Table

NamedT = TypeVar("NamedT", bound=Entry | Item | Ability | Encounter[Any])
LayerT = TypeVar("LayerT", Entry, Item)

OWN_FIGHT = "Our Own Fight"
"""The name of the encounter made of a table file's [[monsters]]."""

_NOT_BORROWED = frozenset({"count", "player", "pronouns", "sounds_like", "the"})
"""Zoë has the Ranger's stats, but is not called what the Ranger is called."""
_COUNT = re.compile(r"^(?:\d+ ?x?|two|three|four|five|six) | (?:x ?\d+|\(\d+\)|\d+)$", re.IGNORECASE)
"""Written into a name, as in "2 Goblins" or "Goblin x3"."""


class ContentError(ValueError):
    """A table file names something that does not exist, or cannot be played as written."""


@contextmanager
def blamed_on(section: str, name: str) -> Iterator[None]:
    """Adds the place in the table file to a `ContentError`."""
    try:
        yield
    except ContentError as error:
        raise ContentError(f"{section} ({name}): {error}") from error


class Shelf(Generic[NamedT]):
    """Things found by name, whatever its letter case or accents."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._by_key: dict[str, NamedT] = {}
        self._key_by_nickname: dict[str, str] = {}

    def __iter__(self) -> Iterator[NamedT]:
        return iter(self._by_key.values())

    def add(self, thing: NamedT) -> None:
        key = name_key(thing.name)
        self._by_key[key] = thing
        for nickname in thing.sounds_like:
            self._key_by_nickname.setdefault(name_key(nickname), key)

    def find(self, name: str) -> NamedT | None:
        """By its name, or failing that by another name that it goes by."""
        key = name_key(name)
        return self._by_key.get(key) or self._by_key.get(self._key_by_nickname.get(key, key))

    def find_loosely(self, name: str) -> NamedT | None:
        """As `find`, but "The Goblin" and "Goblins" are the Goblin too."""
        return next(filter(None, map(self.find, [name, *plain_forms(name)])), None)

    def __getitem__(self, name: str) -> NamedT:
        if found := self.find_loosely(name):
            return found
        nearest = process.extractOne(name, [thing.name for thing in self], processor=name_key)
        cure = f'did you mean "{nearest[0]}"? Or add' if nearest else "add"
        raise ContentError(f'there is no {self._what} called "{name}"; {cure} it under [[{self._what}s]]')


def _layered(own: LayerT, base: LayerT) -> LayerT:
    same_name = name_key(own.name) == name_key(base.name)
    borrowed = base.model_fields_set - own.model_fields_set - (set() if same_name else _NOT_BORROWED)
    values: dict[str, object] = {field: getattr(base, field) for field in borrowed}
    values["like"] = base.like if same_name else base.name
    if same_name:
        values["name"] = base.name
    return own.model_copy(update=values)


class Catalogue(Generic[EntryT, ItemT]):
    def __init__(self, content: Table[EntryT, ItemT, Any], own: Table[EntryT, ItemT, Any]) -> None:
        self.creatures: Shelf[EntryT] = Shelf("creature")
        self.items: Shelf[ItemT] = Shelf("item")
        self.encounters: Shelf[Encounter[EntryT]] = Shelf("encounter")
        self.abilities: Shelf[Ability] = Shelf("ability")
        for table in (content, own):
            for ability in table.abilities:
                self.abilities.add(ability)
            for item in table.items:
                with blamed_on("items", item.name):
                    self.items.add(self._completed(item, self.items))
            for creature in table.creatures:
                with blamed_on("creatures", creature.name):
                    self.creatures.add(self.complete(creature))
            for encounter in table.encounters:
                self.encounters.add(encounter)
        self.arrivals: Shelf[EntryT] = Shelf("creature")
        """Whatever can be said to appear: every creature, and the monsters of the family's own fights."""
        for creature in self.creatures:
            self.arrivals.add(creature.model_copy(update={"like": None}))
        own_monsters = (*(one for fight in own.encounters for one in fight.monsters), *own.monsters)
        for monster in own_monsters:
            if not self.creatures.find_loosely(monster.name):
                one = tuple(plain_forms(monster.name)[1:]) if monster.count > 1 else ()
                named = monster.model_copy(update={"sounds_like": monster.sounds_like + one})
                self.arrivals.add(self.respelt(named, "monsters"))
        self.own_creatures = tuple(creature.name for creature in own.creatures)
        own_fights = [encounter.name for encounter in own.encounters]
        if own.monsters:
            self.encounters.add(Encounter[Any].model_construct(name=OWN_FIGHT, monsters=own.monsters))
            own_fights.insert(0, OWN_FIGHT)
        self.rotation = own_fights or [
            encounter.name for encounter in content.encounters if not self.is_scary(encounter)
        ]
        """The encounters that "start a fight" goes through: the family's own, if it has any."""
        misses = (*self._near_misses(own.heroes, "heroes"), *self._near_misses(own_monsters, "monsters"))
        self.near_misses = tuple(dict.fromkeys(misses))
        """Names in the family's table that got ordinary stats, and look like a slip for a known one."""

    def is_scary(self, encounter: Encounter[EntryT]) -> bool:
        return any(self.complete(monster).scary for monster in encounter.monsters)

    def respelt(self, entry: EntryT, side: Side) -> EntryT:
        """Monsters called "Goblins" or "The Goblin" are called "Goblin". A hero keeps the name as written."""
        if self.creatures.find(entry.name):
            return entry
        if side == "heroes":
            known = None if entry.like else self.creatures.find(without_article(entry.name))
            return entry.model_copy(update={"like": known.name}) if known else entry
        known = None if entry.like else self.creatures.find_loosely(entry.name)
        name = known.name if known else without_article(entry.name) if entry.count > 1 else entry.name
        return entry if name == entry.name else entry.model_copy(update={"name": name})

    def _near_misses(self, entries: Sequence[EntryT], side: Side) -> Iterator[NearMiss]:
        known = [creature.name for creature in self.creatures if creature.side == side]
        for entry in entries:
            has_stats = entry.like or entry.model_fields_set - Entry.model_fields.keys()
            # A child's own name is often one letter from a short kind, as Leon is from Lion.
            slips = len(entry.name) // 8 + (side == "monsters" or len(entry.name) > 4)
            if has_stats or self.creatures.find_loosely(entry.name):
                continue
            nearest = process.extractOne(
                entry.name, known, scorer=OSA.distance, processor=name_key, score_cutoff=min(slips, 2)
            )
            counted = side == "monsters" and self.creatures.find_loosely(_COUNT.sub("", entry.name))
            if likely := counted.name if counted else nearest and nearest[0]:
                yield NearMiss(entry.name, likely)

    def complete(self, entry: EntryT) -> EntryT:
        """The entry with every stat that it leaves out taken from the creature that it is, or is like."""
        completed: EntryT = self._completed(entry, self.creatures)
        return completed

    @staticmethod
    def _completed(own: Any, shelf: Shelf[Any]) -> Any:
        base = shelf[own.like] if own.like else shelf.find(own.name)
        return _layered(own, base) if base else own

    def vocabulary(self) -> Mapping[str, Mapping[str, tuple[str, ...]]]:
        shelves: dict[str, Shelf[Any]] = {
            "creature": self.arrivals,
            "item": self.items,
            "encounter": self.encounters,
            "power": self.abilities,
        }
        return {
            name: {thing.name: (thing.name, *thing.sounds_like) for thing in shelf}
            for name, shelf in shelves.items()
        }
