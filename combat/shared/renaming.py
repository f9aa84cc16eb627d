"""Changing a fighter's name everywhere that it is stored, which is in every field marked `Who`."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, get_args

from combat.core.binding import FIGHTER_SLOTS
from combat.core.play import Play
from combat.core.state import Order, Who


def rename(play: Play[Any, Any], old: str, new: str) -> None:
    """One fighter, or if `old` is the name of a numbered group, all of it. `new` must be free."""
    for fighter in [play[old]] if old in play else [one for one in play.fighters if one.group == old]:
        was, now = fighter.name, new + fighter.name.removeprefix(old)
        changed = replace(fighter, name=now, group=new, sounds_like=(), listed_as=fighter.listed_as or was)
        play.seat([renamed(changed if one.name == was else one, was, now) for one in play.fighters])
        play.record = renamed(play.record, was, now)
        play.last_target = now if play.last_target == was else play.last_target
        play.last_goes = renamed(play.last_goes, was, now, is_name=True)


def renamed(value: Any, old: str, new: str, *, is_name: bool = False) -> Any:
    if isinstance(value, tuple):
        return tuple(renamed(one, old, new, is_name=is_name) for one in value)
    if isinstance(value, Order):
        named = {slot: new for slot in FIGHTER_SLOTS if value.slots.get(slot) == old}
        return Order(value.action, value.slots | named)
    if is_dataclass(value) and not isinstance(value, type):
        changed = {
            field.name: renamed(getattr(value, field.name), old, new, is_name=_holds_names(field.type))
            for field in fields(value)
        }
        return replace(value, **changed)
    return new if is_name and value == old else value


def _holds_names(hint: object) -> bool:
    return hint == Who or any(map(_holds_names, get_args(hint)))
