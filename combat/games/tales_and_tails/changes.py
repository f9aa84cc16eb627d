"""Small changes to the sheet and the record."""

from dataclasses import replace
from typing import Any

from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.sheet import MOST_HOPE, Condition, TalesPlay, melee_pair


def change_record(play: TalesPlay, **fields: Any) -> None:
    play.record = replace(play.record, **fields)


def change_progress(play: TalesPlay, name: str, **fields: Any) -> None:
    play.change_sheet(name, progress=replace(play[name].sheet.progress, **fields))


def add_condition(play: TalesPlay, name: str, condition: Condition, by: str | None = None) -> None:
    sheet = play[name].sheet
    conditions = tuple(dict.fromkeys((*sheet.conditions, condition)))
    play.change_sheet(
        name, conditions=conditions, charmed_by=by if condition == "charmed" else sheet.charmed_by
    )
    play.tell(events.ConditionGained(name, condition))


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


def close_in(play: TalesPlay, one: str, other: str) -> bool:
    """Whether they were not yet fighting each other."""
    if (pair := melee_pair(one, other)) in play.record.melees:
        return False
    change_record(play, melees=(*play.record.melees, pair))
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
