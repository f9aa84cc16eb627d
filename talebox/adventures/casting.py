"""An adventure's monsters as one game's own entries."""

from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices

from combat.core.game import AnyGame
from combat.core.table import Entry
from talebox.adventures.model import Monster


def _spellings(game: AnyGame) -> Iterator[list[str]]:
    """Each stat's names, the game's own word first."""
    for name, field in type(game.entry(name="anybody")).model_fields.items():
        aliases = field.validation_alias
        yield list(map(str, aliases.choices)) if isinstance(aliases, AliasChoices) else [name]


def stat_names(game: AnyGame) -> list[str]:
    return [name for names in _spellings(game) for name in names]


def keys_for(game: AnyGame, monster: Monster) -> dict[str, Any]:
    """What this game can use of a monster. Whatever it does not know is left at the ordinary."""
    given = monster.model_dump()
    keys = {
        name: given[name] for names in _spellings(game) for name in [one for one in names if one in given][:1]
    }
    if isinstance(like := keys.get("like"), str) and not game.catalogue.creatures.find(like):
        del keys["like"]
    for key in ("items", "treasure"):
        names = [keys[key]] if isinstance(keys.get(key), str) else keys.get(key)
        if isinstance(names, list):
            keys[key] = [name for name in names if game.catalogue.items.find(str(name))]
    return keys


def entry_for(game: AnyGame, monster: Monster) -> Entry:
    entry: Entry = game.entry(**keys_for(game, monster))
    return entry
