"""A saved party as a table file."""

import re
from typing import Any

import tomlkit

from combat.core.names import name_key
from combat.core.state import Fighter, State
from talebox.inventions.kit import definitions
from talebox.store.history import History
from talebox.store.inventions import INVENTIONS
from talebox.tables import LoadedTable

_CARRIED_OVER = {"magic_word", "wake_word", "house_rules", "creatures", "items", "encounters", "abilities"}


def table_file(history: History) -> str:
    loaded, snapshot = history.loaded, history.snapshot
    table, state = loaded.table, snapshot.state
    document: dict[str, object] = {
        "rules": loaded.rules,
        **vars(state.options),
        "level": snapshot.preferences.level,
    }
    for key in ("phrases", "lines"):
        if files := loaded.beside(getattr(table, key)):
            document[key] = [str(file) for file in files]
    document["heroes"] = [_entry(loaded, hero) for hero in state.side("heroes")]
    own = table.model_dump(mode="json", include=_CARRIED_OVER, exclude_unset=True, exclude_none=True)
    names = {name_key(hero.name) for hero in state.side("heroes")}
    own["monsters"] = [one for one in _monsters(loaded, state) if name_key(one["name"]) not in names]
    for key, made in definitions(history.household[INVENTIONS].values(), loaded).items():
        own[key] = [*own.get(key, ()), *made]
    own["house_rules"] = own.get("house_rules", {}) | dict(loaded.game.exported_rules(state))
    return tomlkit.dumps(document | {key: value for key, value in own.items() if value})


def _monsters(loaded: LoadedTable, state: State[Any, Any]) -> list[dict[str, Any]]:
    """The file's own, with any that have been renamed. With none of its own, the fight that they are in."""
    catalogue = loaded.game.catalogue
    renamed = [monster for monster in state.side("monsters") if monster.listed_as]
    encounter = catalogue.encounters.find(state.encounter or "") if renamed else None
    listed = loaded.table.monsters or (encounter.monsters if encounter else ())
    entries = []
    for entry in listed:
        keys = entry.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        is_one = re.compile(rf"{re.escape(name_key(entry.name))}( \d+)?").fullmatch
        theirs = [monster for monster in renamed if is_one(name_key(monster.listed_as))][: entry.count]
        for monster in theirs:
            renamed.remove(monster)
            like = {"like": monster.kind} if catalogue.creatures.find(monster.kind) else {}
            stats = {key: value for key, value in keys.items() if key not in ("count", "sounds_like")}
            entries.append(stats | like | {"name": monster.name, "the": monster.takes_the})
        if left := entry.count - len(theirs):
            entries.append(keys | {"count": left} if theirs else keys)
    return entries


def _entry(loaded: LoadedTable, hero: Fighter[Any]) -> dict[str, object]:
    """Only what sets the hero apart from a plain one of its kind."""
    kind = loaded.game.catalogue.creatures.find(hero.kind)
    entry: dict[str, object] = {"name": hero.name}
    if kind and kind.name != hero.name:
        entry["like"] = kind.name
    plain = loaded.game.make_fighter(loaded.game.entry(**entry), "heroes")
    for key in ("player", "pronouns", "weapon", "looks", "companion", "items", "sounds_like"):
        if (value := getattr(hero, key)) != getattr(plain, key) and value not in (None, ""):
            entry[key] = list(value) if isinstance(value, tuple) else value
    if hero.takes_the != plain.takes_the and hero.name == hero.group:
        entry["the"] = hero.takes_the
    return entry | dict(loaded.game.exported_stats(hero))
