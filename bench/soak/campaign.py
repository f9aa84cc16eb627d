"""A very long campaign: how the save grows, and how long it then takes to resume."""

import statistics
import time
from contextlib import closing
from pathlib import Path

import psutil

from bench.soak.family import Family
from bench.soak.rig import Game, Result, at_home, scratch_home
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.home import saves_folder
from talebox.store.family import FILE_NAME
from talebox.views.json_lines import fighters_of

QUARTERS = 4
MOST_GROWTH = 1.25
"""Of the second half's bytes a step, over the first half's."""
LAUNCHES = 5


def play(commands: int, seed: int) -> Result:
    family, figures, sizes, steps = Family(seed), [], [], []
    with closing(Session(Launch(seed=seed))) as session:
        session.greeting()
        database = session.match.history.save.database
        for quarter in range(QUARTERS + 1):
            began, each = time.process_time(), commands // QUARTERS
            for _ in range(each if quarter else 0):
                session.type(family.next_command(session))
            sizes.append((saves_folder() / FILE_NAME).stat().st_size)
            steps.append(database.read("SELECT count(*) FROM steps")[0][0])
            cost = f"{1000 * (time.process_time() - began) / each:.1f} ms of CPU a command"
            figures.append(
                f"{quarter * each:,} commands: {steps[-1]:,} steps, {sizes[-1] / 1e6:.2f} MB, {cost}"
            )
        fighters = fighters_of(session.match.state)
    first, second = ((sizes[end] - sizes[end - 2]) / (steps[end] - steps[end - 2]) for end in (2, 4))
    faults = [f"a step grew from {first:.0f} to {second:.0f} bytes"] * (second > MOST_GROWTH * first)
    with closing(Session(Launch())) as resumed:
        faults += ["it resumed as another game"] * (fighters_of(resumed.match.state) != fighters)
    return Result(figures[1:], faults)


def _launch() -> tuple[float, float]:
    began = time.monotonic()
    with Game("--text", "--mute") as game:
        game.line(0)
        return time.monotonic() - began, sum(psutil.Process(game.process.pid).cpu_times()[:2])


def time_resuming(home: Path) -> list[str]:
    """From launch to the greeting, turn about with a save that is new."""
    times: dict[str, list[tuple[float, float]]] = {"the campaign": [], "a new save": []}
    with scratch_home() as new:
        for _ in range(LAUNCHES):
            for name, folder in zip(times, (home, new), strict=True):
                with at_home(folder):
                    times[name].append(_launch())
    medians = {
        name: [statistics.median(column) for column in zip(*rows, strict=True)]
        for name, rows in times.items()
    }
    return [f"resuming {name}: {wall:.2f} s ({cpu:.2f} s of CPU)" for name, (wall, cpu) in medians.items()]


def run(commands: int, seed: int = 1, keep: Path | None = None) -> Result:
    """A campaign that is already in `keep` is only timed."""
    with scratch_home() as scratch, at_home(home := keep or scratch):
        played = Result([]) if (home / "saves").exists() else play(commands, seed)
        return played + Result(time_resuming(home))
