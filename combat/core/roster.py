"""Putting fighters on the table, each under a name of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Any

from combat.core.catalogue import ContentError, blamed_on
from combat.core.dice import DiceStream
from combat.core.events import FightSet
from combat.core.game import AnyGame
from combat.core.names import name_key
from combat.core.play import Given, Play
from combat.core.refusals import TooManyFighters
from combat.core.state import MOST_FIGHTERS, Fighter, Options, Order, Side, State
from combat.core.table import AnyTable, Entry


def muster(
    game: AnyGame, entries: Sequence[Entry], side: Side, present: Iterable[Fighter[Any]]
) -> list[Fighter[Any]]:
    """The fighters that `entries` describe, numbered wherever they would share a name."""
    taken = {name_key(fighter.name) for fighter in present}
    entries = [game.catalogue.respelt(entry, side) for entry in entries]
    groups = [name_key(entry.name) for entry in entries]
    fighters = []
    for entry, group in zip(entries, groups, strict=True):
        with blamed_on(side, entry.name):
            model = game.make_fighter(entry, side)
        alone = entry.count == 1 and groups.count(group) == 1 and not taken & {group, f"{group} 1"}
        numbered = (f"{model.name} {number}" for number in count(2 if group in taken else 1))
        free = (name for name in numbered if name_key(name) not in taken)
        for name in [model.name] if alone else list(islice(free, entry.count)):
            taken.add(name_key(name))
            fighters.append(replace(model, name=name))
    return fighters


def make_room(play: Play[Any, Any], newcomers: int) -> None:
    if len(play.fighters) + newcomers > MOST_FIGHTERS:
        play.seat(fighter for fighter in play.fighters if fighter.in_play or fighter.side == "heroes")
    if len(play.fighters) + newcomers > MOST_FIGHTERS:
        play.refuse(TooManyFighters(MOST_FIGHTERS))


def bring_in(game: AnyGame, play: Play[Any, Any], entry: Entry, side: Side) -> tuple[str, ...]:
    """Add fighters to a table where play may be under way."""
    make_room(play, entry.count)
    newcomers = muster(game, [entry], side, play.fighters)
    for fighter in newcomers:
        play.put(fighter)
        game.joined(play, fighter.name)
    return tuple(fighter.name for fighter in newcomers)


def set_fight(game: AnyGame, play: Play[Any, Any], monsters: Sequence[Entry], encounter: str | None) -> None:
    """Clear the last fight's monsters away and place these."""
    heroes = play.side("heroes")
    if len(heroes) + sum(entry.count for entry in monsters) > MOST_FIGHTERS:
        play.refuse(TooManyFighters(MOST_FIGHTERS))
    play.seat([*heroes, *muster(game, monsters, "monsters", heroes)])
    play.phase, play.encounter, play.last_target = "ready", encounter, None
    play.tell(scene(game, play.state))
    game.prepare_fight(play)


def scene(game: AnyGame, state: State[Any, Any]) -> FightSet:
    encounter = game.catalogue.encounters.find(state.encounter) if state.encounter else None
    names = tuple(monster.name for monster in state.standing("monsters"))
    return FightSet(state.encounter, names, encounter.opening if encounter else "")


def first_state(game: AnyGame, table: AnyTable, seed: int, encounter: str | None) -> State[Any, Any]:
    """A table's party, facing `encounter`. Raises `ContentError` if it cannot be played."""
    monsters = game.catalogue.encounters[encounter].monsters if encounter else ()
    if sum(entry.count for entry in (*table.heroes, *monsters)) > MOST_FIGHTERS:
        raise ContentError(f"a table holds at most {MOST_FIGHTERS} fighters; lower a count")
    _require_own_names(table.heroes, monsters)
    heroes = muster(game, table.heroes, "heroes", ())
    options = Options(dice=table.dice, monster_turns=table.monster_turns, companions=table.companions)
    state = State(fighters=tuple(heroes), record=game.new_record(), dice=DiceStream(seed), options=options)
    play = Play(state, Order("start_fight"), Given(unattended=True))
    if monsters:
        set_fight(game, play, monsters, encounter)
    return play.state


def _require_own_names(heroes: Sequence[Entry], monsters: Sequence[Entry]) -> None:
    """Monsters of one name are numbered, but a child has to be able to say which hero is meant."""
    taken = {name_key(monster.name) for monster in monsters}
    for hero in heroes:
        if name_key(hero.name) in taken:
            raise ContentError(
                f"heroes ({hero.name}): somebody else has the same name; give each hero their own"
            )
        taken.add(name_key(hero.name))
