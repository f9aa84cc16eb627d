"""The present moment of one party's game, kept in step with its table file and with game nights."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from combat.core.dice import DiceStream
from combat.core.events import Event
from combat.core.play import Given, Play
from combat.core.state import Order
from talebox.notices import Notice
from talebox.preferences import Preferences
from talebox.store.database import DamagedSaveError, Statement
from talebox.store.family import Store
from talebox.store.hero_edits import Doubt
from talebox.store.inventions import stock_catalogue
from talebox.store.names import with_names_kept, with_names_known
from talebox.store.parties import Party, copy_of, members_of, seat_of
from talebox.store.records import Attempt, Snapshot, Step
from talebox.store.save import Row, Save
from talebox.store.table_edits import with_edits, with_items_stowed
from talebox.tables import LoadedTable


def beginning(loaded: LoadedTable, seed: int = 0) -> Snapshot[Any]:
    preferences = Preferences(level=loaded.table.level)
    return Snapshot(state=loaded.first_state(seed), preferences=preferences, table_digest=loaded.digest)


class History:
    def __init__(self, store: Store, loaded: LoadedTable, party: str, row: Row) -> None:
        self.store = store
        self.household = store.household
        self.loaded = loaded
        self.save = Save(loaded, store.database, party)
        self.set_aside_as: Path | None = None
        """Where a damaged file was put."""
        self.news: list[Event] = []
        """What the family has yet to be told about their save."""
        self.table_changed = False
        self.waiting: Attempt | None = None
        self.interview: Attempt | None = None
        """A command to the box that is waiting for an answer. A move may be waiting behind it."""
        self._row = row
        self._seed: int | None = None
        stock_catalogue(self.household, loaded)

    @classmethod
    def begin(
        cls, store: Store, loaded: LoadedTable, seat: bytes, step: Step, snapshot: Snapshot[Any]
    ) -> Self:
        """A new party, beside any that are already at that seat."""
        party = Party(
            rules=loaded.rules,
            seat=seat,
            members=members_of(loaded, snapshot.state),
            table_digest=loaded.digest,
            table_copy=copy_of(loaded),
        )
        store.claim(party)
        history = cls(store, loaded, party.id, Row(0, step, snapshot))
        history._add(step, snapshot, party.row(), *history.save.keeping_table(beginning(loaded)))
        return history

    @classmethod
    def resume(cls, store: Store, loaded: LoadedTable, party: Party) -> Self:
        """At its last step that can be read. Raises `DamagedSaveError` if there is none."""
        store.claim(party)
        save = Save(loaded, store.database, party.id)
        if (row := save.latest()) is None:
            raise DamagedSaveError("no step can be read")
        history = cls(store, loaded, party.id, row)
        store.parties.mark_opened(party, loaded)
        history._write(*save.keeping_table(beginning(loaded)))
        history._take_up()
        return history

    def _take_up(self) -> None:
        save = self.save
        try:
            if self._row.number < save.last_number():
                raise DamagedSaveError("the last step cannot be read")
            self.waiting, self.interview = save.attempt("waiting"), save.attempt("interview")
        except DamagedSaveError:
            self._write(
                *save.ending_at(self._row), save.keeping("waiting", None), save.keeping("interview", None)
            )
            self.news.append(Notice("step_lost"))
        self.table_changed = self.snapshot.table_digest != self.loaded.digest
        edited, doubts = self._edited(self.snapshot)
        self.amend(edited)
        self.catch_up()
        if doubts:
            first, *others = (doubt.order() for doubt in doubts)
            self.keep_interview(Attempt(order=first, then=tuple(others)))

    @property
    def step(self) -> Step:
        return self._row.step

    @property
    def snapshot(self) -> Snapshot[Any]:
        return self._row.snapshot

    @property
    def party(self) -> Party:
        party = self.store.parties.get(self.save.party)
        return party or Party(id=self.save.party, rules=self.loaded.rules, seat=seat_of(self.loaded))

    @property
    def is_fresh(self) -> bool:
        return self.step.attempt is None and self.waiting is None

    def take_news(self) -> list[Event]:
        news, self.news = self.news, []
        return news

    def add(self, step: Step, snapshot: Snapshot[Any], *, replacing: bool = False) -> None:
        before = self._previous() if replacing else None
        dropping = self.save.dropping(self._row, before) if before else []
        snapshot = with_names_kept(self.household, step, (before or self._row).snapshot, snapshot)
        self._add(step, snapshot, *dropping, self.save.keeping("waiting", None))
        self.waiting = None

    def add_aside(self, step: Step, snapshot: Snapshot[Any]) -> None:
        """A step that leaves the game as it is, so that a move which is waiting goes on waiting."""
        self._add(step, snapshot)

    def _add(self, step: Step, snapshot: Snapshot[Any], *first: Statement) -> None:
        step = replace(step, kept=self.household.completed(snapshot.to_keep))
        snapshot = with_names_known(self.household, replace(snapshot, to_keep=()))
        row = Row(self._row.number + 1, step, snapshot)
        self._write(*first, *self.save.adding(row))
        self._row = row
        if step.kept:
            self.catch_up()

    def fuse_last_two(self) -> None:
        """Make one step of a change to the household and the move that came with it."""
        first = self.save.latest(before=self._row.number)
        if not (first and first.step.attempt and self.step.attempt):
            return
        attempt = replace(
            first.step.attempt, said=f"{first.step.attempt.said} {self.step.attempt.said}".strip()
        )
        row = replace(
            self._row, step=replace(self.step, attempt=attempt, kept=first.step.kept + self.step.kept)
        )
        self._write(*self.save.fusing(first, row))
        self._row = row

    def wait_on(self, attempt: Attempt | None, *, replacing: bool = False) -> None:
        before = self._previous() if replacing else None
        self._write(
            *(self.save.dropping(self._row, before) if before else ()), self.save.keeping("waiting", attempt)
        )
        self._row, self.waiting = before or self._row, attempt

    def keep_interview(self, attempt: Attempt | None) -> None:
        if attempt != self.interview:
            self._write(self.save.keeping("interview", attempt))
            self.interview = attempt

    def previous(self) -> tuple[Step, Snapshot[Any]] | None:
        """The step before the last. None at a party's start, or if it can no longer be read."""
        row = self._previous()
        return (row.step, row.snapshot) if row else None

    def _previous(self) -> Row | None:
        with suppress(DamagedSaveError):
            if row := self.save.latest(before=self._row.number):
                return replace(row, snapshot=self._caught_up(row.snapshot))
        return None

    def go_back(self) -> bool:
        before = self._previous()
        if before:
            self._write(*self.save.dropping(self._row, before), *self.save.amending(before, ()))
            self._row = before
            self.catch_up()
        return before is not None

    def reseed(self, seed: int) -> None:
        """Give a resumed game the dice of `seed`, from where it has got to, however far it is undone."""
        self._seed = seed
        self.catch_up()

    def catch_up(self) -> None:
        stock_catalogue(self.household, self.loaded)
        snapshot = with_names_known(self.household, self._caught_up(self.snapshot))
        self.amend(with_items_stowed(self.loaded.game, snapshot))

    def amend(self, snapshot: Snapshot[Any]) -> None:
        """Change the present without making a step of it."""
        if snapshot != self.snapshot:
            row = replace(self._row, snapshot=replace(snapshot, to_keep=()))
            self._write(*self.save.amending(row, snapshot.to_keep))
            self._row = row

    def _edited(self, snapshot: Snapshot[Any]) -> tuple[Snapshot[Any], list[Doubt]]:
        if snapshot.table_digest == self.loaded.digest:
            return snapshot, []
        return with_edits(self.loaded.game, snapshot, self.save.table_as_it_was, beginning(self.loaded))

    def _caught_up(self, snapshot: Snapshot[Any]) -> Snapshot[Any]:
        snapshot = self._edited(snapshot)[0]
        if self._seed is not None:
            dice = DiceStream(self._seed, snapshot.state.dice.rolled)
            snapshot = replace(snapshot, state=replace(snapshot.state, dice=dice))
        # A command in mid-question is run again from its snapshot, which therefore must not change.
        if self.waiting is None and snapshot.sitting < (sitting := self.save.sitting_now()):
            play = Play(snapshot.state, Order("new_sitting"), Given(unattended=True))
            self.loaded.game.new_sitting(play)
            snapshot = replace(snapshot, state=play.state, sitting=sitting)
        return snapshot

    def _write(self, *statements: Statement) -> None:
        if statements:
            self.store.database.write(*statements)

    def close(self) -> None:
        self.store.close()
