"""Whose go the box takes for itself."""

from typing import Any

from combat.core.play import Play
from combat.core.state import Fighter, State


def left_to_the_box(table: Play[Any, Any] | State[Any, Any], fighter: Fighter[Any]) -> bool:
    """Companions go back to the table when no other hero stands, so that every round stops for somebody."""
    if fighter.side == "monsters":
        return table.options.monster_turns == "auto"
    if not fighter.companion or table.options.companions != "auto":
        return False
    return any(not hero.companion for hero in table.standing("heroes"))
