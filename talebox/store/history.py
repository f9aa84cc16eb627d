"""The present moment of a saved game, kept in step with its table file and with game nights."""

import sqlite3
from dataclasses import replace
from pathlib import Path
from typing import Any

from combat.core.dice import DiceStream
from combat.core.play import Given, Play
from combat.core.state import Order
from talebox.preferences import Preferences
from talebox.store.database import DamagedSaveError, Database
from talebox.store.records import Attempt, Snapshot, Step
from talebox.store.save import Save
from talebox.store.table_edits import with_edits
from talebox.tables import LoadedTable


class History:
    def __init__(self, loaded: LoadedTable, path: Path | None, seed: int, *, new: bool) -> None:
        """Open the save at `path`, or start one. A damaged save is set aside."""
        self.loaded = loaded
        self.save = Save(loaded, Database(path))
        self.was_damaged = False
        self.set_aside_as: Path | None = None
        self.table_changed = False
        self.waiting: Attempt | None = None
        self.interview: Attempt | None = None
        """A command to the box that is waiting for an answer. A move may be waiting behind it."""
        self._seed: int | None = None
        try:
            self._open(seed, new=new)
        except BaseException:
            self.save.database.close()
            raise

    def _open(self, seed: int, *, new: bool) -> None:
        try:
            self.save.database.open()
            self._resume(seed, new=new)
        except (DamagedSaveError, sqlite3.DatabaseError):
            self.was_damaged, self.set_aside_as = True, self.save.database.set_aside()
            self._resume(seed, new=True)

    def _resume(self, seed: int, *, new: bool) -> None:
        latest = self.save.latest()
        beginning = self._beginning(seed)
        if self.loaded.digest and self.save.table_as_it_was(self.loaded.digest) is None:
            self.save.keep_table(beginning)
        if latest is None or new:
            if latest:
                kept = replace(latest[1].preferences, level=beginning.preferences.level)
                beginning = replace(beginning, preferences=kept, sitting=self.save.sitting_now())
            self.add(Step(), beginning)
            return
        self.step, self.snapshot = latest
        self.table_changed = self.snapshot.table_digest != self.loaded.digest
        self.waiting = self.save.waiting()
        self.interview = self.save.interview()
        self.catch_up()

    def _beginning(self, seed: int) -> Snapshot[Any]:
        preferences = Preferences(level=self.loaded.table.level)
        return Snapshot(
            state=self.loaded.first_state(seed), preferences=preferences, table_digest=self.loaded.digest
        )

    @property
    def is_fresh(self) -> bool:
        return self.step.attempt is None and self.waiting is None

    def add(self, step: Step, snapshot: Snapshot[Any], *, replacing: bool = False) -> None:
        self.save.add(step, snapshot, replacing=replacing)
        self.step, self.snapshot, self.waiting = step, snapshot, None

    def wait_on(self, attempt: Attempt | None, *, replacing: bool = False) -> None:
        before = self.previous() if replacing else None
        self.save.keep_waiting(attempt, replacing=replacing)
        self.waiting = attempt
        if before:
            self.step, self.snapshot = before

    def keep_interview(self, attempt: Attempt | None) -> None:
        if attempt != self.interview:
            self.save.keep_interview(attempt)
            self.interview = attempt

    def previous(self) -> tuple[Step, Snapshot[Any]] | None:
        """The step before the last. None at a game's start, or if it can no longer be read."""
        try:
            found = self.save.latest(back=1)
            return (found[0], self._caught_up(found[1])) if found else None
        except (DamagedSaveError, sqlite3.DatabaseError):
            return None

    def go_back(self) -> bool:
        before = self.previous()
        if before:
            self.save.drop_latest()
            self.step, self.snapshot = before
        return before is not None

    def reseed(self, seed: int) -> None:
        """Give a resumed game the dice of `seed`, from where it has got to, however far it is undone."""
        self._seed = seed
        self.catch_up()

    def catch_up(self) -> None:
        self.amend(self._caught_up(self.snapshot))

    def amend(self, snapshot: Snapshot[Any]) -> None:
        if snapshot != self.snapshot:
            self.save.amend(snapshot)
            self.snapshot = snapshot

    def _caught_up(self, snapshot: Snapshot[Any]) -> Snapshot[Any]:
        if snapshot.table_digest != self.loaded.digest:
            new = self._beginning(seed=0)
            old = self.save.table_as_it_was(snapshot.table_digest) or new
            snapshot = with_edits(self.loaded.game, snapshot, old, new)
        if self._seed is not None:
            dice = DiceStream(self._seed, snapshot.state.dice.rolled)
            snapshot = replace(snapshot, state=replace(snapshot.state, dice=dice))
        # A command in mid-question is run again from its snapshot, which therefore must not change.
        if self.waiting is None and snapshot.sitting < (sitting := self.save.sitting_now()):
            play = Play(snapshot.state, Order("new_sitting"), Given(unattended=True))
            self.loaded.game.new_sitting(play)
            snapshot = replace(snapshot, state=play.state, sitting=sitting)
        return snapshot

    def close(self) -> None:
        self.save.database.close()
