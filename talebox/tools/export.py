"""A saved party as a table file."""

from typing import Any

import tomlkit

from combat.core.names import name_key
from combat.core.state import Fighter
from talebox.store.records import Snapshot
from talebox.tables import LoadedTable

_CARRIED_OVER = {"magic_word", "wake_word", "house_rules", "creatures", "items", "encounters", "monsters"}


def table_file(loaded: LoadedTable, snapshot: Snapshot[Any]) -> str:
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
    own["monsters"] = [one for one in own.get("monsters", ()) if name_key(one["name"]) not in names]
    return tomlkit.dumps(document | {key: value for key, value in own.items() if value})


def _entry(loaded: LoadedTable, hero: Fighter[Any]) -> dict[str, object]:
    """Only what sets the hero apart from a plain one of its kind."""
    kind = loaded.game.catalogue.creatures.find(hero.kind)
    entry: dict[str, object] = {"name": hero.name}
    if kind and kind.name != hero.name:
        entry["like"] = kind.name
    plain = loaded.game.make_fighter(loaded.game.entry(**entry), "heroes")
    for key in ("player", "pronouns", "weapon", "companion", "items", "sounds_like"):
        if (value := getattr(hero, key)) != getattr(plain, key) and value not in (None, ""):
            entry[key] = list(value) if isinstance(value, tuple) else value
    if hero.takes_the != plain.takes_the and hero.name == hero.group:
        entry["the"] = hero.takes_the
    return entry | dict(loaded.game.exported_stats(hero))
