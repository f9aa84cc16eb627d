"""The family's players, and how their names sound, from one game to the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from combat.core.names import name_key
from combat.core.state import Fighter
from talebox.store.household import Household, Register
from talebox.store.parties import Party
from talebox.store.records import Snapshot, Step

NAME_SOUNDS = Register("name_sounds", tuple[str, ...])
MOST_SPELLINGS = 12


def _called(hero: Fighter[Any]) -> str:
    return name_key(hero.player or hero.group)


def with_names_kept(
    household: Household, step: Step, before: Snapshot[Any], after: Snapshot[Any]
) -> Snapshot[Any]:
    """What "learn my name" has just learnt goes to the household as well."""
    order = step.attempt.order if step.attempt else None
    if order is None or order.action != "add_spellings":
        return after
    hero, was = (snapshot.state.find(str(order.slots.get("target"))) for snapshot in (after, before))
    if hero is None or was is None:
        return after
    learnt = [spelling for spelling in hero.sounds_like if spelling not in was.sounds_like]
    known = dict.fromkeys([*household[NAME_SOUNDS].get(_called(hero), ()), *learnt])
    return NAME_SOUNDS.put(after, _called(hero), tuple(known)[-MOST_SPELLINGS:]) if learnt else after


def with_names_known(household: Household, snapshot: Snapshot[Any]) -> Snapshot[Any]:
    sounds = household[NAME_SOUNDS]
    fighters = tuple(
        replace(one, sounds_like=tuple(dict.fromkeys([*one.sounds_like, *sounds[_called(one)]])))
        if one.side == "heroes" and _called(one) in sounds
        else one
        for one in snapshot.state.fighters
    )
    return replace(snapshot, state=replace(snapshot.state, fighters=fighters))


def with_players(snapshot: Snapshot[Any], party: Party, *, any_hero: bool) -> Snapshot[Any]:
    """Seat `party`'s players at their own heroes or, with `any_hero`, at any that nobody plays."""
    fighters: Sequence[Fighter[Any]] = snapshot.state.fighters
    for member in party.members:
        taken = {name_key(name) for one in fighters for name in (one.name, one.group, one.player) if name}
        free = [one for one in fighters if one.side == "heroes" and not one.player and not one.companion]
        hero = next((one for one in free if one.name == member.name), free[0] if free and any_hero else None)
        if member.player and hero and name_key(member.player) not in taken:
            fighters = [replace(one, player=member.player) if one is hero else one for one in fighters]
    return replace(snapshot, state=replace(snapshot.state, fighters=tuple(fighters)))
