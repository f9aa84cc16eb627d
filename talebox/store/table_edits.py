"""Bringing an edited table file into a saved game, keeping whatever the edit did not touch."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, TypeVar

from combat.core.catalogue import OWN_FIGHT
from combat.core.game import AnyGame
from combat.core.play import Given, Play
from combat.core.state import MOST_FIGHTERS, Fighter, Order, Side, State
from combat.core.table import MOST_ITEMS
from talebox.narration.chronicle import Chronicle
from talebox.store.records import Snapshot

ValueT = TypeVar("ValueT")
AnyState = State[Any, Any]


def with_edits(game: AnyGame, now: Snapshot[Any], old: Snapshot[Any], new: Snapshot[Any]) -> Snapshot[Any]:
    """`old` and `new` are how a game would begin from the file before and after the edit."""
    play = Play(now.state, Order("carry_on"), Given(unattended=True))
    play.options = _merged(play.options, old.state.options, new.state.options)
    play.seat(_without_unknown_items(game, fighter) for fighter in play.fighters)
    _merge_side(game, play, "heroes", old.state, new.state)
    if not play.side("heroes"):
        _merge_side(game, play, "heroes", replace(old.state, fighters=()), new.state)
    chronicle = now.chronicle
    if play.phase == "fighting" and play.encounter == OWN_FIGHT:
        _merge_side(game, play, "monsters", old.state, new.state)
        if not play.standing("monsters"):
            play.phase = "between"
            game.tidy_up(play)
    elif play.phase != "fighting" and old.state.side("monsters") != new.state.side("monsters"):
        heroes = play.side("heroes")
        monsters = [
            one for one in new.state.side("monsters") if one.name not in {hero.name for hero in heroes}
        ]
        play.seat([*heroes, *monsters][:MOST_FIGHTERS])
        play.phase, play.encounter, play.last_target = new.state.phase, new.state.encounter, None
        chronicle = Chronicle()
    if play.phase == "ready":
        game.prepare_fight(play)
    preferences = _merged(now.preferences, old.preferences, new.preferences)
    return replace(
        now, state=play.state, preferences=preferences, chronicle=chronicle, table_digest=new.table_digest
    )


def _merge_side(game: AnyGame, play: Play[Any, Any], side: Side, old: AnyState, new: AnyState) -> None:
    before = {fighter.name: fighter for fighter in old.side(side)}
    after = {fighter.name: fighter for fighter in new.side(side)}
    dropped = [fighter for name, fighter in before.items() if name not in after]
    renamed_aloud = [one for one in play.side(side) if one.name not in before | after]
    for name, fighter in after.items():
        # Somebody of the same kind under another name is the same fighter, renamed in the file or by voice.
        was = before.get(name) or _take_kind(dropped, fighter.kind)
        now = was and (play[was.name] if was.name in play else _take_kind(renamed_aloud, was.kind))
        if was and now:
            merged = _merged_fighter(game, now, was, fighter)
            play.seat([merged if one.name == now.name else one for one in play.fighters])
            if merged.name != now.name:
                game.joined(play, merged.name)
        elif not was and len(play.fighters) < MOST_FIGHTERS:
            play.put(fighter)
            game.joined(play, name)
    gone = {fighter.name for fighter in dropped}
    play.seat([one for one in play.fighters if one.side != side or one.name not in gone])


def _take_kind(fighters: list[Fighter[Any]], kind: str) -> Fighter[Any] | None:
    return next((fighters.pop(place) for place, one in enumerate(fighters) if one.kind == kind), None)


def _merged_fighter(game: AnyGame, now: Fighter[Any], old: Fighter[Any], new: Fighter[Any]) -> Fighter[Any]:
    if old == new:
        return now
    if old.items != new.items:
        items = Counter(now.items) + (Counter(new.items) - Counter(old.items))
        items -= Counter(old.items) - Counter(new.items)
        now = game.equipped(now, tuple(items.elements())[:MOST_ITEMS])
    # Items can change health and stats, so all three are compared with the same things in their hands.
    old, new = (game.equipped(_without_unknown_items(game, one), now.items) for one in (old, new))
    merged = _merged(now, old, new)
    health = max(merged.max_health - now.wounds, 1) if now.health else 0
    return replace(merged, health=health, sheet=_merged(now.sheet, old.sheet, new.sheet))


def _without_unknown_items(game: AnyGame, fighter: Fighter[Any]) -> Fighter[Any]:
    return replace(fighter, items=tuple(item for item in fighter.items if game.catalogue.items.find(item)))


def _merged(now: ValueT, old: Any, new: Any) -> ValueT:
    names = [field.name for field in fields(new)]
    edited = {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}
    return replace(now, **edited)  # type: ignore[type-var]
