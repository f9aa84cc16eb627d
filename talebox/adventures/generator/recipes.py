"""Picking the ingredients of a new adventure. A recipe is saved, so the same story can be made again."""

import random
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import tomli

from talebox.adventures.model import Character, key_of

SHELVES = {
    "want": "wants",
    "villain": "villains",
    "twist": "twists",
    "friend": "friends",
    "beast": "beasts",
    **{f"place_{number}": "places" for number in range(1, 6)},
    **{f"riddle_{number}": "riddles" for number in range(1, 4)},
}
"""Each part of a recipe, and the file that it is picked from."""


@dataclass(frozen=True, kw_only=True)
class Family:
    """What a family's own play can bring to a new story."""

    monsters: Sequence[str] = ()
    friends: Sequence[Character] = ()
    """Pets that are at home, and characters from earlier adventures."""
    pets: Sequence[str] = ()
    """Those that travel with the party."""
    never_use: Collection[str] = ()
    lore: Collection[str] = ()


@dataclass(frozen=True, kw_only=True)
class Recipe:
    picks: dict[str, str]
    own_monster: str | None = None
    own_friend: tuple[str, str, str | None] | None = None
    """A name, a picture and a voice."""
    pet: str | None = None


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomli.loads(resources.files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def used_flag(part: str, pick: str) -> str:
    return f"made with {SHELVES[part]} {pick}"


def mentions(text: object, words: Collection[str]) -> bool:
    return any(re.search(rf"\b{re.escape(word)}(e?s)?\b", str(text), re.IGNORECASE) for word in words)


def new_recipe(seed: int | str, family: Family) -> Recipe:
    """Whatever the party has not met yet comes first."""
    chance = random.Random(seed)
    picks: dict[str, str] = {}
    for part, shelf in SHELVES.items():
        taken = {pick for other, pick in picks.items() if SHELVES[other] == shelf}
        names = [name for name in data_file(shelf) if name not in taken]
        chance.shuffle(names)
        picks[part] = min(
            names,
            key=lambda name: (
                mentions(list(data_file(shelf)[name].values()), family.never_use),
                key_of(used_flag(part, name)) in family.lore,
            ),
        )
    villain, want = data_file("villains")[picks["villain"]], data_file("wants")[picks["want"]]
    cast = {key_of(name) for name in (villain["name"], villain["minion"], want["owner"], "Mister Pockets")}

    def is_free(name: str) -> bool:
        return key_of(name) not in cast and not mentions(name, family.never_use)

    monsters = [name for name in family.monsters if is_free(name)]
    friends = [(one.name, one.picture, one.voice) for one in family.friends if is_free(one.name)]
    return Recipe(
        picks=picks,
        own_monster=chance.choice(monsters) if monsters else None,
        own_friend=chance.choice(friends) if friends else None,
        pet=chance.choice(family.pets) if family.pets else None,
    )
