"""How often "make us a fight" is won, at each difficulty, by parties of one to six.

Each fight is played with dice that its making never saw. The peer is each game's packaged fights, unscaled.
"""

import argparse
import time
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from statistics import mean, median
from typing import Any, get_args

from combat.core.roster import first_state
from combat.core.state import State
from combat.core.table import Entry
from combat.games import game_names
from combat.shared.commands.new_fights import monster_pool
from combat.shared.fight_making import Difficulty, facing, made_up
from combat.shared.forecast import LONGEST_FIGHT, Trial, play_out
from talebox.tables import LoadedTable, starter_table
from talebox.vocabulary import hero_kinds

PARTY_SIZES = range(1, 7)
PLAYS = 20


def party_of(loaded: LoadedTable, size: int, first: int = 0) -> State[Any, Any]:
    kinds = islice(cycle(hero_kinds(loaded.game)), first, first + size)
    heroes = tuple(
        loaded.game.entry(name=f"Hero {letter}", like=kind)
        for letter, kind in zip("ABCDEF", kinds, strict=False)
    )
    return first_state(loaded.game, loaded.table.model_copy(update={"heroes": heroes}), 0, None)


def _played(loaded: LoadedTable, party: State[Any, Any], monsters: Sequence[Entry], seed: int) -> list[Trial]:
    state = facing(loaded.game, party, monsters)
    return [play_out(loaded.game, state, seed * PLAYS + play) for play in range(PLAYS)]


def _row(name: str, by_size: Iterable[list[Trial]], cost: str = "") -> str:
    sizes = list(by_size)
    trials = [trial for some in sizes for trial in some]
    each = [trial.turns / size for size, some in zip(PARTY_SIZES, sizes, strict=True) for trial in some]
    cells = [
        f"{mean(trial.won for trial in trials):.0%}",
        " ".join(f"{100 * mean(trial.won for trial in some):.0f}" for some in sizes),
        f"{mean(trial.health_share for trial in trials if trial.won):.0%}",
        f"{median(each):.1f}",
        str(sum(trial.turns >= LONGEST_FIGHT for trial in trials)),
    ]
    return f"| {name} | {' | '.join(cells)} | {cost} |"


def _made(loaded: LoadedTable, difficulty: Difficulty, seeds: range) -> str:
    by_size, costs = [], []
    for size in PARTY_SIZES:
        trials = []
        for seed in seeds:
            party, began = party_of(loaded, size, seed), time.process_time()
            monsters = made_up(
                loaded.game, party, monster_pool(loaded.game, party), difficulty, f"{size} {seed}"
            )
            costs.append(time.process_time() - began)
            trials += _played(loaded, party, monsters, seed)
        by_size.append(trials)
    return _row(f"{loaded.game.title}, {difficulty}", by_size, f"{median(costs):.2f} s, {max(costs):.1f} s")


def _packaged(loaded: LoadedTable) -> str:
    fights = [fight.monsters for fight in loaded.game.catalogue.encounters]
    by_size = (
        [
            one
            for seed, fight in enumerate(fights)
            for one in _played(loaded, party_of(loaded, size, seed), fight, seed)
        ]
        for size in PARTY_SIZES
    )
    return _row(f"{loaded.game.title}, packaged", by_size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=10, help="for each game, difficulty and size of party")
    parser.add_argument("--seed", type=int, default=100, help="the aims were set on seeds below 100")
    options = parser.parse_args()
    print("| Fights | Won | By 1 to 6 heroes, % | Health kept | Goes each | Endless | CPU: median, most |")
    print("|---|---|---|---|---|---|---|")
    for loaded in map(starter_table, game_names()):
        for difficulty in get_args(Difficulty):
            print(_made(loaded, difficulty, range(options.seed, options.seed + options.fights)), flush=True)
        print(_packaged(loaded), flush=True)


if __name__ == "__main__":
    main()
