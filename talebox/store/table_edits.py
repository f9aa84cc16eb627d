"""Bringing an edited table file into a saved game, keeping whatever the edit did not touch."""

from dataclasses import replace
from typing import Any

from combat.core.catalogue import OWN_FIGHT
from combat.core.game import AnyGame
from combat.core.play import Given, Play
from combat.core.state import MOST_FIGHTERS, Fighter, Order, State
from talebox.narration.chronicle import Chronicle
from talebox.store.hero_edits import Doubt, HeroEdits, Versions
from talebox.store.merging import merged, merged_fighter
from talebox.store.records import Snapshot

AnyState = State[Any, Any]


def with_edits(
    game: AnyGame, now: Snapshot[Any], versions: Versions, new: Snapshot[Any]
) -> tuple[Snapshot[Any], list[Doubt]]:
    """`new` is how a game would begin from the file after the edit."""
    old = versions(now.table_digest) or new
    now = with_items_stowed(game, now)
    play = Play(now.state, Order("carry_on"), Given(unattended=True))
    play.options = merged(play.options, old.state.options, new.state.options)
    heroes = HeroEdits(game, play, now, versions)
    heroes.apply(old.state.side("heroes"), new.state.side("heroes"))
    chronicle = now.chronicle
    if play.phase == "fighting" and play.encounter == OWN_FIGHT:
        _merge_monsters(game, play, old.state, new.state)
        if not play.standing("monsters"):
            play.phase = "between"
            game.tidy_up(play)
    elif play.phase != "fighting" and old.state.side("monsters") != new.state.side("monsters"):
        party = play.side("heroes")
        monsters = [
            one for one in new.state.side("monsters") if one.name not in {hero.name for hero in party}
        ]
        play.seat([*party, *monsters][:MOST_FIGHTERS])
        play.phase, play.encounter, play.last_target = new.state.phase, new.state.encounter, None
        chronicle = Chronicle()
    if play.phase == "ready":
        game.prepare_fight(play)
    edited = replace(
        now,
        state=play.state,
        preferences=merged(now.preferences, old.preferences, new.preferences),
        chronicle=chronicle,
        table_digest=new.table_digest,
        unlisted=heroes.unlisted,
    )
    return edited, heroes.doubts


def with_doubt_settled(
    game: AnyGame, now: Snapshot[Any], versions: Versions, entry: Fighter[Any], former: str | None
) -> Snapshot[Any]:
    play = Play(now.state, Order("carry_on"), Given(unattended=True))
    heroes = HeroEdits(game, play, now, versions)
    heroes.settle(entry, former)
    if play.phase == "ready":
        game.prepare_fight(play)
    return replace(now, state=play.state, unlisted=heroes.unlisted)


def with_items_stowed(game: AnyGame, now: Snapshot[Any]) -> Snapshot[Any]:
    """The rules cannot carry an item that is no longer defined, so it waits until it is again."""
    stowed = dict(now.stowed)

    def repacked(fighter: Fighter[Any]) -> Fighter[Any]:
        items = (*fighter.items, *stowed.pop(fighter.name, ()))
        known = tuple(item for item in items if game.catalogue.items.find(item))
        if known != items and fighter.side == "heroes":
            stowed[fighter.name] = tuple(item for item in items if item not in known)
        return fighter if known == fighter.items else game.equipped(fighter, known)

    fighters, aside = (tuple(map(repacked, some)) for some in (now.state.fighters, now.state.aside))
    return replace(now, state=replace(now.state, fighters=fighters, aside=aside), stowed=stowed)


def _merge_monsters(game: AnyGame, play: Play[Any, Any], old: AnyState, new: AnyState) -> None:
    before = {monster.name: monster for monster in old.side("monsters")}
    after = {monster.name: monster for monster in new.side("monsters")}
    dropped = [monster for name, monster in before.items() if name not in after]
    renamed_aloud = [one for one in play.side("monsters") if one.name not in before | after]
    for name, monster in after.items():
        # One of the same kind under another name is the same monster, renamed in the file or by voice.
        was = before.get(name) or _take_kind(dropped, monster.kind)
        now = was and (play[was.name] if was.name in play else _take_kind(renamed_aloud, was.kind))
        if was and now:
            edited = merged_fighter(game, now, was, monster)
            play.seat([edited if one.name == now.name else one for one in play.fighters])
            if edited.name != now.name:
                game.joined(play, edited.name)
        elif not was and name not in play and len(play.fighters) < MOST_FIGHTERS:
            play.put(monster)
            game.joined(play, name)
    gone = {monster.name for monster in dropped}
    play.seat([one for one in play.fighters if one.side == "heroes" or one.name not in gone])


def _take_kind(fighters: list[Fighter[Any]], kind: str) -> Fighter[Any] | None:
    return next((fighters.pop(place) for place, one in enumerate(fighters) if one.kind == kind), None)
