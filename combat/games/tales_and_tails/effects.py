"""Conditions, Hope Tokens, Shadow Specks and Darkness Points coming and going."""

from dataclasses import replace
from typing import Any

from combat.core.events import CameBack
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.sheet import MOST_HOPE, Condition, TalesPlay
from combat.games.tales_and_tails.stats import are_close, sits_out
from combat.games.tales_and_tails.table import HouseRules
from combat.shared.conditions import start_count, stop_count
from combat.shared.events import ConditionGained, ConditionTimed


def change_progress(play: TalesPlay, name: str, **fields: Any) -> None:
    play.change_sheet(name, progress=replace(play[name].sheet.progress, **fields))


def add_condition(
    play: TalesPlay, name: str, condition: Condition, by: str | None = None, goes: int | None = None
) -> None:
    sheet = play[name].sheet
    conditions = tuple(dict.fromkeys((*sheet.conditions, condition)))
    play.change_sheet(
        name, conditions=conditions, charmed_by=by if condition == "charmed" else sheet.charmed_by
    )
    if goes:
        start_count(play, name, condition, goes, "own")
    play.tell(ConditionTimed(name, condition, goes) if goes else ConditionGained(name, condition))


def catch_in_honey(play: TalesPlay, name: str) -> None:
    conditions = play[name].sheet.conditions
    if "stuck" not in conditions:
        play.change_sheet(name, conditions=(*conditions, "stuck"))
        play.tell(events.CaughtInHoney(name, "stuck"))


def remove_conditions(play: TalesPlay, name: str, *ended: Condition) -> None:
    sheet = play[name].sheet
    conditions = tuple(condition for condition in sheet.conditions if condition not in ended)
    play.change_sheet(
        name, conditions=conditions, charmed_by=None if "charmed" in ended else sheet.charmed_by
    )
    stop_count(play, name, *ended)


def close_in(play: TalesPlay, one: str, other: str) -> bool:
    """Whether they were not yet fighting each other."""
    if are_close(play.record, one, other):
        return False
    play.change_record(melees=(*play.record.melees, (one, other)))
    return True


def give_hope(play: TalesPlay, names: list[str]) -> None:
    """A token each, for those with room for one."""
    gainers = tuple(name for name in names if play[name].sheet.progress.hope < MOST_HOPE)
    for name in gainers:
        change_progress(play, name, hope=play[name].sheet.progress.hope + 1)
    if gainers:
        play.tell(events.HopeGained(gainers))


def spend_hope(play: TalesPlay, name: str) -> None:
    left = max(0, play[name].sheet.progress.hope - 1)
    change_progress(play, name, hope=left)
    play.tell(events.HopeSpent(name, left))


def credit(play: TalesPlay, target: str, hero: str | None) -> None:
    """The hero will have had a hand in freeing this creature."""
    sheet = play[target].sheet
    if sheet.darkness and hero is not None and hero not in sheet.reached_by:
        play.change_sheet(target, reached_by=(*sheet.reached_by, hero))


def break_darkness(play: TalesPlay, actor: str | None, target: str, points: int = 1) -> None:
    """A creature with no hit points left loses all of its darkness at once."""
    credit(play, target, actor)
    creature = play[target]
    left = max(0, creature.sheet.darkness - points) if creature.health else 0
    play.change_sheet(target, darkness=left)
    if left:
        play.tell(events.DarknessBroken(target, left))
        return
    play.change(target, in_play=False)
    play.change_sheet(target, is_freed=True)
    play.tell(events.Freed(target, actor))
    give_hope(play, [hero.name for hero in play.side("heroes") if hero.name in creature.sheet.reached_by])


def set_specks(play: TalesPlay, rules: HouseRules, name: str, specks: int) -> None:
    """Fewer than before. A hero who was sitting out may come back."""
    was_out = sits_out(rules, play[name])
    change_progress(play, name, specks=specks)
    if was_out and not sits_out(rules, play[name]):
        play.change(name, in_play=True)
        play.tell(CameBack(name))


def require_hero(play: TalesPlay, name: str) -> None:
    if play[name].side != "heroes":
        play.refuse(refusals.OnlyForHeroes(name))
