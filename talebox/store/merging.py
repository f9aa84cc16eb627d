"""Applying the difference between two versions of a table file's entry to what play has made of it."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, TypeVar

from combat.core.game import AnyGame
from combat.core.state import Fighter
from combat.core.table import MOST_ITEMS

ValueT = TypeVar("ValueT")


def merged(now: ValueT, old: Any, new: Any) -> ValueT:
    names = [field.name for field in fields(new)]
    edited = {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}
    return replace(now, **edited)  # type: ignore[type-var]


def merged_fighter(game: AnyGame, now: Fighter[Any], old: Fighter[Any], new: Fighter[Any]) -> Fighter[Any]:
    if old == new:
        return now
    if old.items != new.items:
        items = Counter(now.items) + (Counter(new.items) - Counter(old.items))
        items -= Counter(old.items) - Counter(new.items)
        now = game.equipped(now, tuple(items.elements())[:MOST_ITEMS])
    # Items can change health and stats, so all three are compared with the same things in their hands.
    old, new = (game.equipped(_with_known_items(game, one), now.items) for one in (old, new))
    fighter = merged(now, old, new)
    health = max(fighter.max_health - now.wounds, 1) if now.health else 0
    listed_as = now.listed_as if old.name == new.name else ""
    return replace(fighter, health=health, sheet=merged(now.sheet, old.sheet, new.sheet), listed_as=listed_as)


def _with_known_items(game: AnyGame, fighter: Fighter[Any]) -> Fighter[Any]:
    return replace(fighter, items=tuple(item for item in fighter.items if game.catalogue.items.find(item)))
