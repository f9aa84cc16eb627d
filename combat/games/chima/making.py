"""From a table-file entry to a character sheet, and back."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from combat.core.names import name_key
from combat.core.state import Side
from combat.games.chima.sheet import ATTRIBUTES, ChimaFighter, Gear, Sheet, Skills
from combat.games.chima.table import MOST_POINTS, ChimaEntry, ChimaGame, ChimaItem

BORN_FLYING = {"eagle": 4, "raven": 3, "phoenix": 3, "vulture": 3, "bat": 3}
"""The tribes that have wings, and the level of Flying that they start with."""
RECKLESS_TRIBE = "rhino"

STARTING_HERO = Sheet(
    strength=12,
    agility=12,
    stamina=12,
    intellect=12,
    spirit=12,
    skills=Skills(weapon=3, armour=2, parry=2, dodge=1),
    own_gear=Gear(right_hand=1, armour=1),
)
NORMAL_OPPONENT = Sheet(potential=4, melee_defense=13, ranged_defense=13, magical_defense=13)
NORMAL_OPPONENT_HEALTH = 12

_DEFENSES = ("melee_defense", "ranged_defense", "magical_defense")
_SAME_IN_BOTH = (
    *ATTRIBUTES,
    *_DEFENSES,
    *("ability", "weapon_type", "damage", "attacks", "speed", "potential", "secret", "charger"),
    *("reckless", "wings"),
)
_PLURAL_TRIBES = {"phoenixes": "phoenix", "rhinoceros": "rhino"}


def sheet_from(game: ChimaGame, entry: ChimaEntry, side: Side) -> tuple[int, Sheet]:
    built_like_a_hero = "heroes" in (side, entry.side) or entry.skills is not None
    sheet = STARTING_HERO if built_like_a_hero else NORMAL_OPPONENT
    if entry.skills is not None:
        sheet = replace(sheet, skills=Skills(**entry.skills.model_dump()))
    sheet = in_tribe(sheet, entry.tribe or "")
    if entry.flying is not None:
        sheet = replace(sheet, skills=replace(sheet.skills, flying=entry.flying))
    if entry.defense is not None:
        sheet = replace(
            sheet, melee_defense=entry.defense, ranged_defense=entry.defense, magical_defense=entry.defense
        )
    sheet = replace(
        sheet,
        wings=sheet.wings or sheet.skills.flying > 0,
        own_gear=replace(sheet.own_gear, **entry.gear.model_dump(exclude_unset=True)),
        effects=tuple(dict.fromkeys(map(name_key, entry.effects))),
        treasure=tuple(game.catalogue.items[item].name for item in entry.treasure),
    )
    sheet = replace(sheet, **entry.model_dump(include=set(_SAME_IN_BOTH), exclude_none=True))
    usual_health = full_health(game, sheet) if built_like_a_hero else NORMAL_OPPONENT_HEALTH
    return entry.health or usual_health, carrying(sheet, [game.catalogue.items[item] for item in entry.items])


def full_health(game: ChimaGame, sheet: Sheet) -> int:
    return max(1, game.rules.health_per_stamina * sheet.stamina)


def in_tribe(sheet: Sheet, tribe: str) -> Sheet:
    """The sheet with what a tribe is born with. A level of Flying that is already there stands."""
    key = name_key(tribe).removeprefix("the ").removesuffix(" tribe")
    key = _PLURAL_TRIBES.get(key, key.removesuffix("s"))
    skills = replace(sheet.skills, flying=sheet.skills.flying or BORN_FLYING.get(key, 0))
    return replace(
        sheet, tribe=tribe, skills=skills, wings=key in BORN_FLYING, reckless=key == RECKLESS_TRIBE
    )


def carrying(sheet: Sheet, items: Iterable[ChimaItem]) -> Sheet:
    best = asdict(sheet.own_gear)
    flying_gear = False
    for item in items:
        best = {piece: max(points, getattr(item.gear, piece)) for piece, points in best.items()}
        flying_gear = flying_gear or item.flight
    airborne = sheet.airborne and (sheet.wings or flying_gear)
    return replace(sheet, gear=Gear(**best), flying_gear=flying_gear, airborne=airborne)


def trained(sheet: Sheet, way: str) -> Sheet:
    """One more level in the skill that a way of growing stands for, and in any total that replaces it."""
    attack = {"melee": "weapon", "ranged": "ranged", "magical": "spells"}[sheet.usual_mode]
    skill = {"stronger": attack, "faster": "dodge", "cleverer": "willpower"}.get(way)
    if skill is None:
        return sheet
    level = max(getattr(sheet.skills, skill), sheet.skills.weapon if skill == attack else 0) + 1
    totals = {"stronger": ("potential",), "faster": _DEFENSES[:2], "cleverer": _DEFENSES[2:]}[way]
    raised = {total: getattr(sheet, total) + 1 for total in totals if getattr(sheet, total) is not None}
    return replace(sheet, skills=replace(sheet.skills, **{skill: min(level, MOST_POINTS)}), **raised)


def table_keys(fighter: ChimaFighter) -> dict[str, object]:
    sheet = fighter.sheet
    keys = {key: getattr(sheet, key) for key in _SAME_IN_BOTH}
    keys |= {
        "health": fighter.max_health,
        "tribe": sheet.tribe or None,
        "skills": {
            skill: level for skill, level in asdict(sheet.skills).items() if level and skill != "flying"
        },
        "flying": sheet.skills.flying,
        "gear": {
            piece: points
            for piece, points in asdict(sheet.own_gear).items()
            if points or getattr(STARTING_HERO.own_gear, piece)
        },
    }
    return {key: value for key, value in keys.items() if value is not None}


def differences(hero: ChimaFighter, of_its_kind: ChimaFighter) -> dict[str, object]:
    own, usual = table_keys(hero), table_keys(of_its_kind)
    changed = {key for key in own if own[key] != usual.get(key)}
    # Left out, these would be worked out afresh from the keys that they follow.
    followers = {
        "stamina": ("health",),
        "skills": ("flying", "wings"),
        "flying": ("wings",),
        "tribe": ("flying", "wings", "reckless"),
    }
    changed.update(*(followers.get(key, ()) for key in tuple(changed)))
    return {key: value for key, value in own.items() if key in changed}
