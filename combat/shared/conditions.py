"""Conditions that the grown-up can give in any game, and for how long they last."""

from dataclasses import replace
from typing import Any, Literal

from combat.core.play import Play
from combat.core.state import Fighter, Lasting, Working

Condition = Literal[
    "stuck", "sleepy", "charmed", "frozen", "stunned", "blinded", "poisoned", "inspired", "hidden"
]

EFFECTS: dict[str, Working] = {
    **dict.fromkeys(("stuck", "sleepy", "charmed", "frozen", "stunned"), "loses_go"),
    "blinded": "hinders",
    "poisoned": "hinders",
    "inspired": "helps",
    "hidden": "hides",
}
"""What each does in a game that has no rule of its own for it."""


def start_count(play: Play[Any, Any], name: str, condition: str, goes: int, effect: Working) -> None:
    stop_count(play, name, condition)
    play.change(name, lasting=(*play[name].lasting, Lasting(condition, goes, effect)))


def stop_count(play: Play[Any, Any], name: str, *conditions: str) -> None:
    if play[name].lasting:
        play.change(name, lasting=tuple(one for one in play[name].lasting if one.condition not in conditions))


def is_counted(fighter: Fighter[Any], condition: str) -> bool:
    return any(one.condition == condition for one in fighter.lasting)


def count_down(play: Play[Any, Any], name: str) -> list[str]:
    """One of the fighter's goes is over. Gives the conditions whose time is up."""
    if play[name].lasting:
        play.change(name, lasting=tuple(replace(one, goes=one.goes - 1) for one in play[name].lasting))
    return [one.condition for one in play[name].lasting if one.goes < 1]
