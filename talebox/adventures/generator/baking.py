"""From a recipe to an adventure, by filling in the plot's blanks."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from combat.core.game import AnyGame
from talebox.adventures.generator.recipes import SHELVES, Recipe, data_file, used_flag
from talebox.adventures.model import Adventure

_BLANK = re.compile(r"\$\{([\w.]+)\}")
_LEGS = {
    "place_1": ("riddle_1", "ambush"),
    "place_2": ("riddle_1", "ambush"),
    "place_3": ("riddle_3", "beast"),
    "place_4": ("riddle_3", "beast"),
    "place_5": ("", "campfire"),
}
"""Each place's riddle, if it has one, and the scene that it leads to."""


def bake(recipe: Recipe, game: AnyGame) -> Adventure:
    parts: dict[str, Any] = {
        part: _ingredient(shelf, recipe.picks.get(part)) for part, shelf in SHELVES.items()
    }
    parts["cast"] = _cast(game)
    words = data_file("plot")["words"]
    parts["pet"] = _filled(words["pet"], {"name": recipe.pet}) if recipe.pet else dict.fromkeys(words["pet"])
    parts["specials"] = words["specials"]
    parts["friend"] = _friend(parts["friend"], recipe, words)
    parts["beast"] = _beast(parts["beast"], recipe, words, parts["cast"])
    plot = {key: value for key, value in data_file("plot").items() if key not in ("words", "place_scenes")}
    document = _filled(plot, parts)
    hurdle, puzzle = data_file("plot")["place_scenes"]
    flags = {part: used_flag(part, recipe.picks.get(part, "")) for part in SHELVES}
    for place, (riddle, onward) in _LEGS.items():
        here = {**parts[place], "scene": place, "flag": flags.pop(place)}
        here["onward"] = f"{place} further" if riddle else onward
        leg = {"here": here, "riddle": parts.get(riddle), "next": onward}
        document["scenes"] += _filled([hurdle, puzzle] if riddle else [hurdle], leg)
    document["scenes"][0]["remember"] = list(flags.values())
    return Adventure.model_validate(document)


def _ingredient(shelf: str, pick: str | None) -> Mapping[str, Any]:
    """A saved recipe may name one that a later release has dropped."""
    stock = data_file(shelf)
    found: Mapping[str, Any] = stock.get(pick or "") or next(iter(stock.values()))
    return found


def _cast(game: AnyGame) -> dict[str, str]:
    """Whose stats to borrow: the plain ones of a game's first fights, and its mildest boss."""

    def health(name: str) -> int:
        return game.make_fighter(game.entry(name=name), "monsters").max_health

    fights = [
        one for place, one in enumerate(game.catalogue.encounters) if not place or one.difficulty == "easy"
    ]
    creatures = {one.name: one for one in game.catalogue.creatures if one.side == "monsters"}
    met = dict.fromkeys(one.name for fight in fights for one in fight.monsters if one.name in creatures)
    plain = sorted((name for name in met if not creatures[name].boss), key=health)
    bosses = [name for name, one in creatures.items() if one.boss]
    return {"small": plain[0], "big": plain[-1], "boss": min(bosses or plain[-1:], key=health)}


def _friend(friend: Mapping[str, Any], recipe: Recipe, words: Mapping[str, Any]) -> dict[str, Any]:
    name, picture, voice = recipe.own_friend or (friend["name"], friend["picture"], friend["voice"])
    cast = {
        **friend,
        "name": name,
        "picture": picture or friend["picture"],
        "voice": voice or friend["voice"],
    }
    trouble = words["old_friend" if recipe.own_friend else "new_friend"]
    return {**cast, "trouble": _filled(trouble, cast), "chat": words["friend_chat"]}


def _beast(
    beast: Mapping[str, Any], recipe: Recipe, words: Mapping[str, Any], cast: Mapping[str, str]
) -> dict[str, Any]:
    if recipe.own_monster:
        entry = {"name": recipe.own_monster, "row": 2}
        return {**words["own_monster"], "called": f"the {recipe.own_monster}", "entry": entry}
    entry = {"name": beast["name"], "like": cast["big"], "weapon": beast["weapon"], "row": 2}
    entry["special"] = words["specials"]["big"]
    return {**beast, "called": f"the {beast['name']}", "entry": entry}


def _filled(value: Any, parts: Mapping[str, Any]) -> Any:
    def found(blank: re.Match[str]) -> Any:
        return reduce(getitem, blank[1].split("."), parts)

    if isinstance(value, dict):
        return {key: _filled(inner, parts) for key, inner in value.items()}
    if isinstance(value, list):
        return [one for inner in value if (one := _filled(inner, parts)) is not None]
    if not isinstance(value, str):
        return value
    return found(whole) if (whole := _BLANK.fullmatch(value)) else _BLANK.sub(found, value)
