"""Putting fighters on the table, each under a name of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Any

from combat.core.catalogue import ContentError, blamed_on
from combat.core.dice import DiceStream
from combat.core.events import FightSet
from combat.core.game import AnyGame
from combat.core.names import name_key, with_word_replaced
from combat.core.play import Given, Play
from combat.core.refusals import TooManyFighters
from combat.core.state import MOST_FIGHTERS, Fighter, Options, Order, Side, StandIn, State
from combat.core.table import AnyTable, Entry


def muster(
    game: AnyGame,
    entries: Sequence[Entry],
    side: Side,
    present: Iterable[Fighter[Any]],
    stand_ins: Sequence[StandIn] = (),
) -> list[Fighter[Any]]:
    """The fighters that `entries` describe, numbered wherever they would share a name."""
    taken = {name_key(fighter.name) for fighter in present}
    models = []
    for entry in entries:
        with blamed_on(side, entry.name):
            models.append(stood_in_for(game.make_fighter(entry, side), stand_ins))
    groups = [name_key(model.name) for model in models]
    fighters = []
    for entry, model, group in zip(entries, models, groups, strict=True):
        alone = entry.count == 1 and groups.count(group) == 1 and not taken & {group, f"{group} 1"}
        numbered = (f"{model.name} {number}" for number in count(2 if group in taken else 1))
        free = (name for name in numbered if name_key(name) not in taken)
        for name in [model.name] if alone else list(islice(free, entry.count)):
            taken.add(name_key(name))
            fighters.append(replace(model, name=name))
    return fighters


def stood_in_for(model: Fighter[Any], stand_ins: Sequence[StandIn]) -> Fighter[Any]:
    for stand_in in stand_ins if model.side == "monsters" else ():
        name, kind = (
            with_word_replaced(one, stand_in.word, stand_in.name) for one in (model.name, model.kind)
        )
        if name != model.name:
            takes_the = model.takes_the and not (stand_in.keeps_kind and name == stand_in.name)
            model = replace(model, name=name, group=name, sounds_like=(), takes_the=takes_the)
        if kind != model.kind and not stand_in.keeps_kind:
            model = replace(model, kind=kind, looks=())
    return model


def make_room(play: Play[Any, Any], newcomers: int) -> None:
    if len(play.fighters) + newcomers > MOST_FIGHTERS:
        play.seat(fighter for fighter in play.fighters if fighter.in_play or fighter.side == "heroes")
    if len(play.fighters) + newcomers > MOST_FIGHTERS:
        play.refuse(TooManyFighters(MOST_FIGHTERS))


def bring_in(game: AnyGame, play: Play[Any, Any], entry: Entry, side: Side) -> tuple[str, ...]:
    """Add fighters to a table where play may be under way."""
    make_room(play, entry.count)
    newcomers = muster(game, [entry], side, play.fighters, play.stand_ins)
    for fighter in newcomers:
        play.put(fighter)
        game.joined(play, fighter.name)
    return tuple(fighter.name for fighter in newcomers)


def set_fight(game: AnyGame, play: Play[Any, Any], monsters: Sequence[Entry], encounter: str | None) -> None:
    """Clear the last fight's monsters away and place these."""
    heroes = play.side("heroes")
    if len(heroes) + sum(entry.count for entry in monsters) > MOST_FIGHTERS:
        play.refuse(TooManyFighters(MOST_FIGHTERS))
    play.seat([*heroes, *muster(game, monsters, "monsters", heroes, play.stand_ins)])
    play.phase, play.encounter, play.last_target, play.result = "ready", encounter, None, None
    play.tell(scene(game, play.state))
    game.prepare_fight(play)


def scene(game: AnyGame, state: State[Any, Any]) -> FightSet:
    encounter = game.catalogue.encounters.find(state.encounter) if state.encounter else None
    names = tuple(monster.name for monster in state.standing("monsters"))
    is_whole = len(names) == len(state.side("monsters"))
    return FightSet(
        state.encounter, names, tellable(encounter.opening, state.stand_ins) if encounter and is_whole else ""
    )


def tellable(line: str, stand_ins: Sequence[StandIn]) -> str:
    """Nothing, if the line speaks of a monster that has been replaced."""
    return "" if any(with_word_replaced(line, stand_in.word, "") != line for stand_in in stand_ins) else line


def first_state(game: AnyGame, table: AnyTable, seed: int, encounter: str | None) -> State[Any, Any]:
    """A table's party, facing `encounter`. Raises `ContentError` if it cannot be played."""
    monsters = game.catalogue.encounters[encounter].monsters if encounter else ()
    if sum(entry.count for entry in (*table.heroes, *monsters)) > MOST_FIGHTERS:
        raise ContentError(f"a table holds at most {MOST_FIGHTERS} fighters; lower a count")
    _require_own_names(table.heroes, monsters)
    heroes = muster(game, table.heroes, "heroes", ())
    options = Options(**{option: getattr(table, option) for option in vars(Options())})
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
