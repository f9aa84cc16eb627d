"""Whose go the box takes for itself, and whom it may aim at."""

from collections.abc import Sequence
from typing import Any

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.state import Fighter, SheetT, State


def left_to_the_box(table: Play[Any, Any] | State[Any, Any], fighter: Fighter[Any]) -> bool:
    """Companions go back to the table when no other hero stands, so that every round stops for somebody."""
    if fighter.side == "monsters":
        return table.options.monster_turns == "auto"
    if not (fighter.by_box or (fighter.companion and table.options.companions == "auto")):
        return False
    auto = table.options.companions == "auto"
    return any(not (hero.by_box or (hero.companion and auto)) for hero in table.standing("heroes"))


def fair_game(foes: Sequence[Fighter[SheetT]]) -> list[Fighter[SheetT]]:
    """Those whom the box may aim at. With nobody, its fighter holds back."""
    fair = [foe for foe in foes if not foe.spared]
    fair = [foe for foe in fair if not foe.is_under("hides")] or fair
    return [foe for foe in fair if not (foe.quiet_help and foe.wounds)] or fair


def let_the_fallen_cheer(play: Play[Any, Any]) -> None:
    for hero in play.side("heroes"):
        if not hero.in_play:
            play.change(hero.name, can_cheer=True)


def party(table: Play[SheetT, Any] | State[SheetT, Any]) -> list[Fighter[SheetT]]:
    """The heroes proper who are at the table, or the companions at a table that has nobody else."""
    here = [hero for hero in table.side("heroes") if not hero.away] or table.side("heroes")
    return [hero for hero in here if not hero.companion] or here


def unclaimed_starters(game: AnyGame, table: Play[Any, Any] | State[Any, Any]) -> tuple[str, ...]:
    """Starter heroes with nobody to play them, once two players have said who they are."""
    heroes, starters = table.side("heroes"), {hero.name for hero in game.content.heroes}
    if sum(bool(hero.player) for hero in heroes) < 2:
        return ()
    return tuple(hero.name for hero in heroes if hero.name in starters and not (hero.player or hero.by_box))
