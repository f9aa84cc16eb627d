"""Is this fight fair? Play it out many times with the real rules and see."""

from dataclasses import dataclass, replace
from statistics import mean, median_low
from typing import Any, Literal

from combat.core.dice import DiceStream
from combat.core.events import Forecast
from combat.core.game import AnyGame
from combat.core.play import Given, Play, Refuse
from combat.core.state import Options, Order, State

FIGHTS = 200
FEWEST_FIGHTS = 5
WORK_LIMIT = 250_000
"""Dice rolled times fighters present, over all the fights: a huge table is played out fewer times."""
LONGEST_FIGHT = 200
"""Goes after which a fight counts as one that the heroes cannot win."""


@dataclass(frozen=True)
class Trial:
    won: bool
    turns: int
    health_share: float
    work: int


def play_out(game: AnyGame, state: State[Any, Any], seed: int) -> Trial:
    """One whole fight, with the box playing the monsters and sensible players playing the party."""
    played = tuple(replace(one, by_box=False) if one.by_box else one for one in state.fighters)
    start = replace(state, fighters=played, dice=DiceStream(seed), options=Options(), last_goes=None)
    play = Play(start, Order("carry_on"), Given(unattended=True))
    turns, health = 0, 1.0
    try:
        game.advance(play)
        while play.in_fight and turns < LONGEST_FIGHT:
            heroes = play.side("heroes")
            health = min(
                health, sum(hero.health for hero in heroes) / sum(hero.max_health for hero in heroes)
            )
            play.order = game.sensible_order(play)
            game.commands[play.order.action](**play.order.slots).run(game, play)
            game.advance(play)
            turns += 1
    except Refuse:
        turns = LONGEST_FIGHT
    won = play.result == "won"
    return Trial(won, turns, health if won else 0.0, len(play.box_faces) * len(state.fighters))


def forecast(game: AnyGame, state: State[Any, Any], fights: int = FIGHTS) -> Forecast:
    trials: list[Trial] = []
    work = 0
    while len(trials) < fights and (work < WORK_LIMIT or len(trials) < FEWEST_FIGHTS):
        # Negative seeds are never a real game's, so a forecast cannot peek at the coming dice.
        trials.append(play_out(game, state, seed=-1 - len(trials)))
        work += trials[-1].work
    won = mean(trial.won for trial in trials)
    turns = median_low(trial.turns for trial in trials)
    minutes = max(1, round(turns * game.seconds_a_turn / 60))
    verdict = _verdict(won, mean(trial.health_share for trial in trials))
    return Forecast(len(trials), round(won * 10), turns, minutes, verdict)


def _verdict(won: float, health_share: float) -> Literal["easy", "fair", "hard", "too_hard"]:
    if won >= 0.8:
        return "easy" if health_share >= 0.75 else "fair"
    return "hard" if won >= 0.45 else "too_hard"
