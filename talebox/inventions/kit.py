"""An invention in one game's own stats, from that game's `inventions.toml`."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

import tomli
from num2words import num2words

from combat.core.catalogue import Catalogue
from combat.core.game import AnyGame
from combat.core.names import name_key
from combat.core.state import Fighter
from combat.games import package_of
from combat.shared.scaling import health_key
from talebox.inventions.description import sort_of
from talebox.inventions.invention import Invention
from talebox.tables import LoadedTable

KIT_FILE = "inventions.toml"
KEEPSAKE = {"about": "It does nothing in a fight, but it may help with an idea."}

Keys = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Kit:
    """A game without the file gives every invention its ordinary stats."""

    most_health: int = 20
    most_healing: int = 0
    """0 where an item's healing is rolled, and cannot be chosen."""
    stats: Mapping[str, str] = field(default_factory=dict)
    """How a monster's and a pet's stats are said."""
    monster: Mapping[str, Keys] = field(default_factory=dict)
    pet: Mapping[str, Keys] = field(default_factory=dict)
    talents: Mapping[str, Keys] = field(default_factory=dict)
    """Their numbers are added to those of the size. Under `pet` or `monster` are keys for that kind alone."""
    fears: Mapping[str, Keys] = field(default_factory=dict)
    effects: Mapping[str, Keys] = field(default_factory=dict)

    def most(self, invention: Invention) -> int:
        return self.most_healing if invention.kind == "item" else self.most_health


@cache
def kit_of(rules: str) -> Kit:
    file = resources.files(package_of(rules)).joinpath(KIT_FILE)
    return Kit(**tomli.loads(file.read_text(encoding="utf-8"))) if file.is_file() else Kit()


def effect_of(item: Invention) -> str:
    return sort_of("effects", item.talent) or sort_of("effects", item.name) or "keepsake"


def _item_stats(item: Invention, rules: str) -> Keys:
    keys = dict(kit_of(rules).effects.get(effect_of(item), KEEPSAKE))
    amount = item.amounts.get(rules, keys.pop("amount", 0))
    keys["about"] = keys["about"].format(amount=num2words(amount), s="" if amount == 1 else "s")
    return {key: amount if value == "{amount}" else value for key, value in keys.items()}


def _creature_stats(creature: Invention, loaded: LoadedTable) -> Keys:
    kit = kit_of(loaded.rules)
    keys = dict((kit.pet if creature.kind == "pet" else kit.monster).get(creature.size, {}))
    talent = dict(kit.talents.get(sort_of("talents", creature.talent) or "", {}))
    for_kind = {kind: talent.pop(kind, {}) for kind in ("pet", "monster")}[creature.kind]
    for key, value in (talent | for_kind).items():
        keys[key] = keys.get(key, 0) + value if type(value) is int else value
    if creature.kind == "monster":
        keys |= kit.fears.get(sort_of("fears", creature.fear) or "", {})
    if (health := creature.amounts.get(loaded.rules)) and (health_name := health_key(loaded.game)):
        keys[health_name] = health
    return keys


def stats_said(invention: Invention, loaded: LoadedTable) -> str:
    """Everything but a creature's health, in whole sentences."""
    if invention.kind == "item":
        return str(_item_stats(invention, loaded.rules)["about"])
    keys = _creature_stats(invention, loaded)
    words = {key: num2words(value) if type(value) is int else value for key, value in keys.items()}
    stats = kit_of(loaded.rules).stats.get(invention.kind, "").format_map(words)
    return f"{stats} {keys.get('about', '')}".strip()


def table_keys(invention: Invention, loaded: LoadedTable, names: Iterable[str] = ()) -> Keys:
    """Its entry under [[creatures]] or [[items]]. It does not answer to any of `names`."""
    taken = set(map(name_key, names))
    keys: Keys = {"sounds_like": [name for name in invention.also_called if name_key(name) not in taken]}
    if invention.kind == "item":
        keys |= _item_stats(invention, loaded.rules)
    else:
        keys |= _creature_stats(invention, loaded) | {"about": ""}
        keys |= {"looks": list(invention.looks), "noise": invention.noise, "afraid_of": invention.fear}
        keys |= {"the": invention.takes_the}
    if invention.kind == "pet":
        keys |= {"side": "heroes", "companion": True, "pronouns": "it"}
    return {"name": invention.name} | {key: value for key, value in keys.items() if value not in ("", [])}


def usable(inventions: Iterable[Invention], loaded: LoadedTable) -> list[Invention]:
    """A name that this game or this table file already has for something keeps that meaning here."""
    own = Catalogue(loaded.game.content, loaded.table)
    heroes = {name_key(hero.name) for hero in loaded.table.heroes}
    return [
        one
        for one in inventions
        if not (own.items if one.kind == "item" else own.creatures).find(one.name)
        and name_key(one.name) not in heroes
    ]


def definitions(inventions: Iterable[Invention], loaded: LoadedTable) -> dict[str, list[Keys]]:
    """The [[creatures]] and [[items]] that a table file would need, to have these too."""
    wanted = usable(inventions, loaded)
    names = [one.name for one in wanted]
    return {
        "creatures": [table_keys(one, loaded, names) for one in wanted if one.kind != "item"],
        "items": [table_keys(one, loaded, names) for one in wanted if one.kind == "item"],
    }


def catalogue_with(inventions: Iterable[Invention], loaded: LoadedTable) -> Catalogue[Any, Any]:
    table = loaded.table
    made = loaded.game.table_type.model_validate(definitions(inventions, loaded))
    both = {"creatures": (*table.creatures, *made.creatures), "items": (*table.items, *made.items)}
    return Catalogue(loaded.game.content, table.model_copy(update=both))


def game_with(inventions: Iterable[Invention], loaded: LoadedTable) -> AnyGame:
    """A copy of the game, for trying out inventions that are not yet kept."""
    game = copy.copy(loaded.game)
    game.catalogue = catalogue_with(inventions, loaded)
    return game


def fighter_of(creature: Invention, loaded: LoadedTable) -> Fighter[Any]:
    entry = loaded.game.entry(**table_keys(creature, loaded))
    return game_with([], loaded).make_fighter(entry, "heroes" if creature.kind == "pet" else "monsters")
