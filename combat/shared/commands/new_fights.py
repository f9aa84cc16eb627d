""" "Make us a fight"."""

from typing import Any

from combat.core import refusals
from combat.core.command import Command
from combat.core.events import Event
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.questions import AbandonFight
from combat.core.roster import muster, set_fight
from combat.core.state import State
from combat.core.table import Entry
from combat.shared.fight_making import Difficulty, made_up
from combat.shared.forecast import forecast

FIGHTS_FORECAST = 40


class FightMade(Event, name="fight_made"):
    won_in_ten: int
    minutes: int
    verdict: str


class NotAMonster(refusals.Refusal, name="not_a_monster"):
    creature: str


def monster_pool(game: AnyGame, state: State[Any, Any]) -> list[Entry]:
    """None that is scary, nor any that something else would stand in for, unless that leaves none."""
    monsters = [one for one in game.catalogue.arrivals if one.side == "monsters" and not one.scary]
    heroes = state.side("heroes")
    as_themselves = (
        one
        for one in monsters
        if muster(game, [one], "monsters", (), state.stand_ins)[0].kind
        == game.make_fighter(one, "monsters").kind
    )
    return [one for one in as_themselves if all(hero.name != one.name for hero in heroes)] or monsters


def leave_any_fight(game: AnyGame, play: Play[Any, Any]) -> None:
    if play.phase == "fighting":
        if play.ask(AbandonFight()) == "no":
            play.refuse(refusals.CalledOff())
        game.tidy_up(play)


def set_made_up_fight(
    game: AnyGame, play: Play[Any, Any], difficulty: Difficulty, leader: Entry | None = None
) -> None:
    state = play.state
    # Asking again gives another fight, though no die has been rolled.
    seed = repr((state.dice, [(one.name, one.max_health) for one in state.fighters]))
    set_fight(
        game, play, made_up(game, state, monster_pool(game, state), difficulty, seed, leader=leader), None
    )


class MakeFight(Command, action="make_fight"):
    difficulty: Difficulty = "normal"
    creature: str | None = None
    """It leads the monsters."""
    alone: bool = False
    """The creature comes by itself, just as it is."""

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        leader = game.catalogue.arrivals[self.creature] if self.creature else None
        if leader and leader.side == "heroes":
            play.refuse(NotAMonster(leader.name))
        is_here = any(one.group == self.creature for one in play.standing("monsters"))
        if self.alone and is_here and play.phase == "fighting":
            return
        leave_any_fight(game, play)
        if leader and self.alone:
            set_fight(game, play, [leader.model_copy(update={"count": 1, "row": 1})], None)
        else:
            set_made_up_fight(game, play, self.difficulty, leader)
        odds = forecast(game, play.state, FIGHTS_FORECAST)
        play.tell(FightMade(odds.won_in_ten, odds.minutes, odds.verdict))
