"""SIGKILL at a random instant, then a look at the save.

A twin plays the same commands from a copy of the same save, and is never killed. The victim's save must
be the twin's as of the last announced reply, or as of a later write of the one command in flight.
"""

import json
import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

from bench.soak.family import Family
from bench.soak.rig import Result, at_home, scratch_home
from combat.games import game_names
from talebox import cli
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.running import playing  # noqa: F401  Imported before the fork, so that a victim starts at once.
from talebox.store.database import TABLES, Database, Statement
from talebox.store.family import Store
from talebox.store.records import Step, unpacked
from talebox.views.json_lines import fighters_of

KILLS_A_SAVE = 12
MOST_COMMANDS = 8
SEED = 1
FORMAT_1 = Path(__file__).parents[2] / "tests" / "fixtures" / "format-1"
OLD_SAVES = {save.name for save in FORMAT_1.glob("*.sqlite")}


def _contents(database: Database) -> object:
    """Of the party in play, without the identities, which are random."""
    in_play = "party = (SELECT id FROM parties ORDER BY opened DESC LIMIT 1)"
    rows = database.read(f"SELECT number, step, snapshot FROM steps WHERE {in_play} ORDER BY number")
    steps = [(number, replace(unpacked(Step, step), came_from=None), state) for number, step, state in rows]
    waiting = database.read(f"SELECT value FROM notes WHERE name = 'waiting' AND {in_play}")
    return steps, waiting, database.read("SELECT * FROM household")


class Twin:
    """After `k` lines of output, a save may hold any of `allowed[k]`."""

    def __init__(self, launch: Launch, family: Family, commands: int) -> None:
        with closing(Session(launch)) as session:
            database = session.match.history.save.database
            write = database.write
            self.allowed = [[_contents(database)]]

            def recording(*statements: Statement) -> None:
                write(*statements)
                self.allowed[-1].append(_contents(database))

            with mock.patch.object(database, "write", recording):
                session.greeting()
                self.commands: list[str] = []
                self.fighters = [fighters_of(session.match.state)]
                for _ in range(commands):
                    self.allowed.append([_contents(database)])
                    self.commands.append(family.next_command(session))
                    session.type(self.commands[-1])
                    self.fighters.append(fighters_of(session.match.state))
            self.allowed.append([_contents(database)])


def _be_the_victim(rules: str, keyboard: int, screen: int) -> NoReturn:
    try:
        sys.stdin, sys.stdout = os.fdopen(keyboard), os.fdopen(screen, "w")
        sys.argv = ["talebox", "play", "--text", "--mute", "--json", "--rules", rules, "--seed", str(SEED)]
        cli.main()
    finally:
        os._exit(1)


class Killer:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._lately = {"start": 0.05, "command": 0.005}

    def play_and_kill(self, rules: str, commands: list[str]) -> list[dict[str, Any]]:
        """The lines that were printed. The kill falls in the last command or, with none, in starting."""
        (keyboard, keys), (output, screen) = os.pipe(), os.pipe()
        if not (victim := os.fork()):
            _be_the_victim(rules, keyboard, screen)
        os.close(keyboard)
        os.close(screen)
        lines, stage = [], "start"
        with os.fdopen(keys, "w") as typing, os.fdopen(output) as reading:
            try:
                for command in commands:
                    began = time.monotonic()
                    lines.append(reading.readline())
                    self._lately[stage], stage = time.monotonic() - began, "command"
                    print(command, file=typing, flush=True)
                time.sleep(self._chance.uniform(0, 1.2 * self._lately[stage]))
            finally:
                os.kill(victim, signal.SIGKILL)
                _, status = os.waitpid(victim, 0)
            lines += reading.readlines()
        if not os.WIFSIGNALED(status):
            raise RuntimeError("The game ended before it was killed.")
        return [json.loads(line) for line in lines if line.endswith("\n")]


def _migrated(saves: Path) -> object:
    with closing(Store(saves)) as store:
        tables = [sorted(store.database.read(f"SELECT * FROM {table}")) for table in TABLES]
    return tables, sorted(path.name for path in saves.glob("*.sqlite*"))


def while_migrating(kills: int, seed: int = 1) -> Result:
    """Whenever it is killed, the next start must end with the store of a migration that never was."""
    chance, faults = random.Random(seed), []
    left: Counter[int] = Counter()
    with scratch_home() as folder:
        saves = [
            shutil.copytree(FORMAT_1, folder / str(number), ignore=lambda _, names: set(names) - OLD_SAVES)
            for number in range(kills + 2)
        ]
        _migrated(saves.pop())
        began = time.monotonic()
        whole, took = _migrated(saves.pop()), time.monotonic() - began
        for number, one in enumerate(saves):
            if not (victim := os.fork()):
                try:
                    Store(one)
                finally:
                    os._exit(0)
            time.sleep(chance.uniform(0, 1.2 * took))
            os.kill(victim, signal.SIGKILL)
            os.waitpid(victim, 0)
            left[sum((one / name).exists() for name in OLD_SAVES)] += 1
            if _migrated(one) != whole:
                faults.append(f"migration kill {number}: the store differs")
    where = ", ".join(f"{count} with {saves} left" for saves, count in sorted(left.items(), reverse=True))
    return Result([f"{kills} kills in migrating three saves ({where}); {len(faults)} stores differ"], faults)


def run(kills: int, seed: int = 1) -> Result:
    return while_playing(kills, seed) + while_migrating(kills, seed)


def while_playing(kills: int, seed: int = 1) -> Result:
    chance, killer, family = random.Random(seed), Killer(seed), Family(seed)
    seen: Counter[str] = Counter()
    faults = []
    with scratch_home() as folder:
        for number in range(kills):
            rules = game_names()[number // KILLS_A_SAVE % len(game_names())]
            home, launch = folder / str(number // KILLS_A_SAVE), Launch(rules=rules, seed=SEED)
            is_first = number % KILLS_A_SAVE == 0
            home.mkdir(exist_ok=True)
            with scratch_home() as copy:
                shutil.copytree(home, copy, dirs_exist_ok=True)
                twin = Twin(launch, family, 0 if is_first else chance.randint(0, MOST_COMMANDS))
            with at_home(home):
                had_journal = any(home.glob("saves/*-journal"))
                lines = killer.play_and_kill(rules, twin.commands)
                seen["while starting"] += not twin.commands
                seen["in the middle of a write"] += any(home.glob("saves/*-journal")) and not had_journal
                with closing(Session(launch)) as reopened:
                    history = reopened.match.history
                    is_damaged, contents = bool(history.news), _contents(history.save.database)
            allowed = twin.allowed[len(lines)]
            seen["between a write and its announcement"] += contents != allowed[0]
            if is_damaged or contents not in allowed:
                faults.append(f"kill {number}: the save {'is damaged' if is_damaged else 'differs'}")
            if [line["fighters"] for line in lines] != twin.fighters[: len(lines)]:
                faults.append(f"kill {number}: the victim announced another game than the twin's")
    where = ", ".join(f"{count} {when}" for when, count in seen.items())
    return Result([f"{kills} kills ({where}); {len(faults)} saves damaged or short"], faults)
