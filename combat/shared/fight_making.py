"""Fights that fit a party, found by playing them out with the real rules."""

import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean, stdev
from typing import Any, Literal

from combat.core.game import AnyGame
from combat.core.play import Given, Play
from combat.core.roster import set_fight
from combat.core.state import MOST_FIGHTERS, Order, State
from combat.core.table import Entry
from combat.shared.forecast import LONGEST_FIGHT, Trial, play_out
from combat.shared.scaling import full_health, in_numbers, with_health

Difficulty = Literal["easy", "normal", "hard"]
AnyState = State[Any, Any]
Monsters = tuple[Entry, ...]

TRIALS = 16
"""The most fights played out for a candidate."""
FEWEST_TRIALS = 4
SURE_AT = 3
"""Standard errors."""
MOST_DRAFTS = 3
MOST_MONSTERS = 12
HEALTH_SCALES = (0.25, 0.4, 0.5, 0.6, 0.8, 1.0, 1.3, 1.6, 2.0)


@dataclass(frozen=True)
class Aim:
    """The most that a fight may ask. The toughest one within it is chosen."""

    won: float
    health_kept: float
    """The share of its health that the party has at its lowest, on average."""
    goes_each: int
    ranks: tuple[float, float]
    """Which of the creatures it draws on, from the weakest at 0 to the strongest at 1."""
    health_scale: float = 1.0
    """At which monsters are counted. Many frail ones are more danger than a few stout, and no slower."""


AIMS: dict[Difficulty, Aim] = {
    "easy": Aim(won=1.0, health_kept=0.85, goes_each=4, ranks=(0.0, 0.5)),
    "normal": Aim(won=0.93, health_kept=0.55, goes_each=7, ranks=(0.15, 0.85)),
    "hard": Aim(won=0.62, health_kept=0.0, goes_each=10, ranks=(0.5, 1.0), health_scale=0.6),
}


def facing(game: AnyGame, state: AnyState, monsters: Sequence[Entry]) -> AnyState:
    play = Play(state, Order("start_fight"), Given(unattended=True))
    set_fight(game, play, monsters, None)
    return play.state


def made_up(
    game: AnyGame,
    state: AnyState,
    pool: Sequence[Entry],
    difficulty: Difficulty,
    seed: int | str,
    *,
    leader: Entry | None = None,
    trials: int = TRIALS,
) -> Monsters:
    """A new fight of creatures from `pool`. Half the time one of the family's own leads it."""
    chance, aim = random.Random(seed), AIMS[difficulty]
    fitting = _Fitting(game, state, aim, trials)
    ranked = sorted(pool, key=lambda one: full_health(game, one))
    lowest, highest = (round(rank * (len(ranked) - 1)) for rank in aim.ranks)
    own = [one for one in pool if one.name in game.catalogue.own_creatures]
    for draft in range(MOST_DRAFTS):
        # Each draft that proves too much draws on weaker creatures than the last.
        band = ranked[lowest >> draft : (highest >> draft) + 1]
        head = leader or chance.choice(own if own and not draft and chance.random() < 0.5 else band)
        followers = [one for one in band if one.name != head.name and not game.catalogue.complete(one).boss]
        drawn = chance.sample(followers, min(len(followers), 2))
        for kinds in range(min(len(drawn), len(state.standing("heroes")) - 1), -1, -1):
            cast = [_with(head, row=2 if kinds else 1), *(_with(one, row=1) for one in drawn[:kinds])]
            monsters, fits = fitting.toughest(cast)
            if fits:
                return monsters
    return monsters if leader else fitting.toughest([_with(ranked[0], row=1)])[0]


def _with(entry: Entry, **keys: object) -> Entry:
    return entry.model_copy(update={"count": 1} | keys)


class _Fitting:
    def __init__(self, game: AnyGame, state: AnyState, aim: Aim, trials: int) -> None:
        self._game, self._state, self._aim, self._trials = game, state, aim, trials
        heroes = state.side("heroes")
        self._health = max(sum(hero.health for hero in heroes), 1) / sum(hero.max_health for hero in heroes)
        self._party = max(len(state.standing("heroes")), 1)
        self._room = min(2 * self._party + 2, MOST_MONSTERS, MOST_FIGHTERS - len(heroes))

    def toughest(self, cast: Sequence[Entry]) -> tuple[Monsters, bool]:
        """And whether it is within the aim, which even the least of this cast may not be.

        A boss is never doubled, and the family's own creatures keep the health that they were given.
        """
        many = [place for place, one in enumerate(cast) if not self._game.catalogue.complete(one).boss]
        many = many[1:] or many
        spare = max(self._room - len(cast), 0) if many else 0
        own = self._game.catalogue.own_creatures

        def line_up(extra: int, scale: float) -> Monsters:
            ranks = in_numbers(self._game, cast, len(cast) + extra, many)
            return tuple(one if one.name in own else with_health(self._game, one, scale) for one in ranks)

        usual = self._aim.health_scale
        extra = _last_that(spare + 1, lambda extra: self._suits(line_up(extra, usual)))
        scales = [scale for scale in HEALTH_SCALES if (scale < usual if extra < 0 else scale > usual)]
        step = _last_that(len(scales), lambda step: self._suits(line_up(max(extra, 0), scales[step])))
        scale = scales[step] if step >= 0 else scales[0] if extra < 0 else usual
        return line_up(max(extra, 0), scale), max(extra, step) >= 0

    def _suits(self, monsters: Monsters) -> bool:
        aim, state = self._aim, facing(self._game, self._state, monsters)
        played: list[Trial] = []
        while len(played) < self._trials and not self._is_plain(played):
            # These seeds are not a forecast's, so that one is a fresh check.
            played.append(play_out(self._game, state, seed=-1000 - len(played)))
            lost = sum(not one.won for one in played)
            if played[-1].turns >= LONGEST_FIGHT or lost > (1 - aim.won) * self._trials:
                return False
        return all(mean(margins) >= 0 for margins in self._margins(played))

    def _margins(self, played: Sequence[Trial]) -> tuple[list[float], list[float]]:
        """By how much each trial was within the aim, in health and in goes."""
        return (
            [one.health_share - self._aim.health_kept * self._health for one in played],
            [self._aim.goes_each * self._party - one.turns for one in played],
        )

    def _is_plain(self, played: Sequence[Trial]) -> bool:
        """Most candidates are so far from the aim that a few trials settle it."""
        if len(played) < FEWEST_TRIALS:
            return False
        margins = self._margins(played)
        signs = [mean(one) for one in margins if abs(mean(one)) * len(one) ** 0.5 > SURE_AT * stdev(one)]
        return any(sign < 0 for sign in signs) or (
            len(signs) == len(margins) and all(one.won for one in played)
        )


def _last_that(count: int, holds: Callable[[int], bool]) -> int:
    """The last number below `count` for which it holds, or -1. It must hold for all before that one."""
    return bisect_left(range(count), True, key=lambda number: not holds(number)) - 1
