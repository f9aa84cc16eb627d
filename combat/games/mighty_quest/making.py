"""From a table file's entry to a sheet, and back."""

from dataclasses import fields, replace
from typing import Any

from combat.core.catalogue import ContentError
from combat.core.state import Side
from combat.games.mighty_quest.sheet import ATTRIBUTES, RESISTED_WITH, Powers, Sheet, Worn
from combat.games.mighty_quest.table import KEYS_OF_ONE_KIND, Character, Creature, Gear, Quest
from combat.shared.items import carried

ORDINARY_HERO = {"strength": 2, "agility": 1, "smarts": 0, "armour": 5, "hearts": 7}
ORDINARY_COMPANION = {"power": 1, "armour": 5, "hearts": 3}
ORDINARY_MONSTER = {"power": 1, "armour": 4, "hearts": 2}

_STATS = (*ATTRIBUTES, "power", "armour", "hearts")
_PLAIN_POWERS = {field.name for field in fields(Powers)} - {"aura", "threats", "summons", "most_summons"}


def sheet_for(game: Quest, entry: Creature, side: Side) -> tuple[int, Sheet]:
    stats = _stats(entry, side)
    primary = entry.primary
    if primary is None and "power" not in stats:
        primary = max(ATTRIBUTES, key=lambda attribute: stats.get(attribute, 0))
    hearts = stats.pop("hearts")
    treasure = tuple(game.catalogue.items[item].name for item in entry.treasure)
    return hearts, Sheet(**stats, primary=primary, powers=_powers(game, entry), treasure=treasure)


def _stats(entry: Creature, side: Side) -> dict[str, Any]:
    given = {stat: value for stat in _STATS if (value := getattr(entry, stat)) is not None}
    if side == "heroes" and not entry.companion:
        ordinary = dict(ORDINARY_HERO)
    else:
        ordinary = dict(ORDINARY_COMPANION if side == "heroes" else ORDINARY_MONSTER)
    if given.keys() & set(ATTRIBUTES):
        ordinary.pop("power", None)
    return ordinary | given


def _powers(game: Quest, entry: Creature) -> Powers:
    return Powers(
        **{name: getattr(entry, name) for name in _PLAIN_POWERS},
        aura=entry.aura or "",
        threats=tuple((threat, needed) for threat in RESISTED_WITH if (needed := getattr(entry, threat))),
        summons=tuple(game.catalogue.creatures[name].name for name in entry.summons),
        most_summons=game.rules.most_summons if entry.most_summons is None else entry.most_summons,
    )


def carrying(game: Quest, fighter: Character, items: tuple[str, ...]) -> Character:
    """Wounds stay as they are, so an extra heart saves a hero who has just fallen (MQ-20)."""
    magical = [gear for gear in carried(game.catalogue, items) if not gear.consumable]
    totals: dict[str, Any] = {
        field.name: sum(getattr(gear, field.name) for gear in magical) for field in fields(Worn)
    }
    worn = Worn(**totals | {"venom_proof": bool(totals["venom_proof"])})
    gained = worn.hearts - fighter.sheet.worn.hearts
    health = max(fighter.health + gained, min(fighter.health, 1))
    return replace(
        fighter,
        items=items,
        sheet=replace(fighter.sheet, worn=worn),
        max_health=max(fighter.max_health + gained, 1),
        health=health,
        in_play=fighter.in_play or (fighter.side == "heroes" and fighter.health == 0 < health),
    )


def own_keys(game: Quest, fighter: Character) -> dict[str, object]:
    """The table-file keys in which a fighter differs from their kind."""
    kind = game.catalogue.creatures.find(fighter.kind) or Creature(name=fighter.kind)
    usual = _keys(*sheet_for(game, kind, fighter.side))
    own = _keys(fighter.max_health - fighter.sheet.worn.hearts, fighter.sheet)
    return {key: value for key, value in own.items() if value != usual[key] and value is not None}


def _keys(hearts: int, sheet: Sheet) -> dict[str, object]:
    powers = sheet.powers
    return {
        **{stat: getattr(sheet, stat) for stat in (*ATTRIBUTES, "primary", "power", "armour")},
        "hearts": hearts,
        **{name: getattr(powers, name) for name in sorted(_PLAIN_POWERS)},
        **{str(threat): dict(powers.threats).get(threat, 0) for threat in RESISTED_WITH},
        "aura": powers.aura or None,
        "summons": list(powers.summons),
        "most_summons": powers.most_summons,
    }


def check_gear(gear: Gear) -> None:
    for kind, keys in KEYS_OF_ONE_KIND.items():
        for key in keys:
            if kind != gear.kind and getattr(gear, key):
                raise ContentError(
                    f'the item "{gear.name}" is {gear.kind}, so "{key}" would do nothing; '
                    f'write kind = "{kind}", or leave "{key}" out'
                )
