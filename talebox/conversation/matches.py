"""Which party is in play: opening one, putting it away for another, and forgetting one."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from combat.core.state import Order
from talebox.conversation.lines_told import lines_told
from talebox.conversation.match import Match
from talebox.errors import UserError
from talebox.home import saves_folder
from talebox.narration.narrator import Narrator
from talebox.narration.script import load_script
from talebox.notices import Notice
from talebox.store import finding
from talebox.store.database import DamagedSaveError
from talebox.store.family import Store
from talebox.store.history import History, beginning
from talebox.store.inventions import INVENTIONS, stock_catalogue
from talebox.store.locks import InUseError
from talebox.store.names import with_players
from talebox.store.parties import Party, erasing, seat_of
from talebox.store.records import Attempt, Snapshot, Step
from talebox.store.save import Save
from talebox.tables import LoadedTable, load_table, starter_table
from talebox.vocabulary import TableGrammar

MOST_PARTIES_OFFERED = 3


@dataclass(frozen=True, kw_only=True)
class Launch:
    """How a sitting was started."""

    table: Path | None = None
    rules: str | None = None
    party: str | None = None
    """By the name that `talebox saves` shows."""
    adventure: str | Path | None = None
    """A name or a file."""
    new: bool = False
    seed: int | None = None
    loaded_faces: tuple[int, ...] = ()
    saved: bool = True
    """False keeps the game in memory alone."""
    wake_word: str | None = None
    magic_word: str | None = None
    """For a table that has none of its own."""


class Matches:
    """The match in hand. A change of party that fails raises `UserError` and changes nothing."""

    match: Match
    _grammar: TableGrammar

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self._launch_table = load_table(launch.table, launch.rules)
        self._starter = cache(lambda rules: self._guarded(starter_table(rules)))
        self._other_grammar = cache(lambda rules: TableGrammar(self.table_for(rules), launch.wake_word))
        self._tonight: dict[str, str] = {}
        """For each game, the party that has played it in this sitting."""
        self.store = Store(saves_folder() if launch.saved else None)
        try:
            self._open_first()
            if damaged := self.store.take_damage():
                self.match.history.set_aside_as = damaged
                self.match.history.news.append(Notice("save_mended"))
        except BaseException:
            self.store.close()
            raise

    @property
    def party(self) -> Party:
        return self.match.history.party

    @property
    def grammar(self) -> TableGrammar:
        """With the names in the store as it now is."""
        people = (name for party in self.store.parties.kept() for name in party.people)
        made = self.store.household[INVENTIONS].values()
        self._grammar.extra = {
            **self._grammar.extra,
            "person": {name: (name,) for name in sorted(people)},
            "invention": {one.name: (one.name, *one.also_called) for one in made},
        }
        return self._grammar

    def table_for(self, rules: str) -> LoadedTable:
        """The table that a new game of these rules would be played from."""
        if rules == self.match.loaded.rules:
            return self.match.loaded
        return (
            self._guarded(self._launch_table) if rules == self._launch_table.rules else self._starter(rules)
        )

    def grammar_for(self, rules: str) -> TableGrammar:
        return self.grammar if rules == self.match.loaded.rules else self._other_grammar(rules)

    def _open_first(self) -> None:
        launch, own, store = self.launch, self._launch_table, self.store
        at_table = finding.party_at(store, own)
        if launch.party:
            party: Party | None = store.parties.named(launch.party)
        else:
            party = at_table if launch.new and own.path else finding.party_in_play(store, own, launch.rules)
        try:
            self._open_or_begin(party, new=launch.new)
        except InUseError:
            raise
        except UserError:
            if launch.party or party is None or party == at_table:
                raise
            self._open_or_begin(at_table, new=launch.new)
            self.match.history.news.append(Notice("last_game_unavailable"))

    def _open_or_begin(self, party: Party | None, *, new: bool = False) -> None:
        if party is None:
            self._begin_at_own_table()
            return
        try:
            (self._begin_again if new else self._resume)(party)
        except DamagedSaveError:
            loaded = self._table_of(party)
            self._begin(loaded, party.seat, Step(), self._beginning(loaded))
            self.match.history.news.append(Notice("party_unreadable"))

    def _begin_at_own_table(self) -> None:
        own = self._guarded(self._launch_table)
        snapshot = self._beginning(own)
        likely = finding.likely_parties(self.store, own)[:MOST_PARTIES_OFFERED]
        for last in self.store.parties.all()[:1] if own.path is None else ():
            snapshot = with_players(snapshot, last, any_hero=True)
        self._begin(own, seat_of(own), Step(), snapshot)
        if likely and not self.launch.new:
            order = Order("same_party", {"parties": " ".join(party.id for party in likely)})
            self.match.history.keep_interview(Attempt(order=order))

    def _begin_again(self, party: Party) -> None:
        """The old party is not opened, so an edit of the file that was meant for the new one spares it."""
        self.store.claim(party)
        loaded = self._table_of(party)
        snapshot = with_players(self._beginning(loaded), party, any_hero=False)
        last = Save(loaded, self.store.database, party.id).latest()
        if last:
            level = snapshot.preferences.level
            snapshot = replace(snapshot, preferences=replace(last.snapshot.preferences, level=level))
        came_from = party.id if party.is_played or last is None else last.step.came_from
        self._begin(loaded, party.seat, Step(came_from=came_from), snapshot)
        if came_from != party.id:
            self.store.database.write(*erasing(party.id))

    def start_party(self, order: Order, loaded: LoadedTable, snapshot: Snapshot[Any]) -> None:
        """Put the party in hand away, and begin another."""
        party = self.party
        seat = party.seat if loaded is self.match.loaded else seat_of(loaded)
        self._begin(loaded, seat, Step(attempt=Attempt(order=order), came_from=party.id), snapshot)

    def switch_to(self, order: Order, rules: str) -> None:
        """Take out these players' party in another game, or begin one for them."""
        old, party = self.match, self.party
        if rules == old.loaded.rules:
            return
        loaded = self.table_for(rules)
        theirs = finding.party_of(self.store, loaded, party, self._tonight.get(rules))
        if theirs:
            self.call_up(order, theirs)
            history = self.match.history
            if history.waiting is None:
                history.amend(with_players(history.snapshot, party, any_hero=True))
                history.catch_up()
            return
        snapshot = with_players(self._beginning(loaded), party, any_hero=loaded.path is None)
        level = snapshot.preferences.level if loaded.path else old.preferences.level
        snapshot = replace(snapshot, preferences=replace(old.preferences, level=level))
        self._begin(loaded, seat_of(loaded), Step(came_from=party.id), snapshot)

    def call_up(self, order: Order, party: Party) -> None:
        """The voice stays as it is. The party has its own level."""
        old, left = self.match, self.party
        if party.id == left.id:
            return
        self._go_to(party)
        history = self.match.history
        preferences = replace(old.preferences, level=history.snapshot.preferences.level)
        step = Step(attempt=Attempt(order=order), why=history.step.why, came_from=left.id)
        history.add_aside(step, replace(history.snapshot, preferences=preferences))

    def go_back(self) -> bool:
        """Undo a change of party, if that is the last thing that happened."""
        history = self.match.history
        before = self.store.parties.get(history.step.came_from)
        if before is None or history.waiting:
            return False
        self._go_to(before)
        if not history.go_back():
            self.store.database.write(*erasing(history.save.party))
        return True

    def adopt(self, party: Party) -> None:
        """The launch's table file is this party's, moved and edited. The party just begun is not needed."""
        begun = self.party
        self.store.claim(party)
        self.store.database.write(*erasing(begun.id))
        self.store.parties.move(party.rules, party.seat, begun.seat)
        self._open_or_begin(replace(party, seat=begun.seat))

    def forget(self, party: Party | None) -> None:
        """One party, or everything."""
        if party:
            self.store.forget(party)
        else:
            self.store.forget_everything()
        if self.store.parties.get(self.match.history.save.party) is None:
            try:
                self._open_or_begin(finding.party_at(self.store, self._launch_table))
            except UserError:
                self._begin_at_own_table()

    def _go_to(self, party: Party) -> None:
        try:
            self._resume(party)
        except DamagedSaveError as error:
            raise UserError(f"{party.name}'s game cannot be read") from error
        finally:
            self.store.release_all_but(self.match.history.save.party)
        self.match.history.keep_interview(None)

    def _resume(self, party: Party) -> None:
        loaded = self._table_of(party)
        self._take_in_hand(loaded, lambda: History.resume(self.store, loaded, party))

    def _begin(self, loaded: LoadedTable, seat: bytes, step: Step, snapshot: Snapshot[Any]) -> None:
        self._take_in_hand(loaded, lambda: History.begin(self.store, loaded, seat, step, snapshot))

    def _take_in_hand(self, loaded: LoadedTable, open_history: Callable[[], History]) -> None:
        launch = self.launch
        # Its other files come first, so that a fault in one of them leaves the store as it was.
        grammar = TableGrammar(loaded, launch.wake_word)
        script = load_script(loaded.rules, loaded.beside(loaded.table.lines))
        history = open_history()
        if launch.seed is not None:
            history.reseed(self._seed())
        faces = launch.loaded_faces
        if self._tonight:
            faces = self.match.faces.to_come
            self.match.narrator.told.save()
        told = lines_told(history.household, launch.seed, is_new_game=history.is_fresh)
        self.match, self._grammar = Match(history, Narrator(script, self._seed(), told), faces), grammar
        party = self._tonight[loaded.rules] = history.save.party
        self.store.release_all_but(party)
        if launch.rules is None or loaded.rules == self._launch_table.rules:
            self.store.parties.keep_in_play(
                finding.launch_key(self._launch_table, launch.rules), self._launch_table.digest, party
            )

    def _table_of(self, party: Party) -> LoadedTable:
        return self._guarded(finding.table_of(self.store, party, self._launch_table))

    def _guarded(self, loaded: LoadedTable) -> LoadedTable:
        """The launch's magic and wake words hold in every game of the sitting."""
        own, table = self._launch_table.table, loaded.table
        words = {
            "magic_word": own.magic_word or self.launch.magic_word or table.magic_word,
            "wake_word": own.wake_word or table.wake_word,
        }
        return replace(loaded, table=table.model_copy(update=words))

    def _beginning(self, loaded: LoadedTable) -> Snapshot[Any]:
        stock_catalogue(self.store.household, loaded)
        return beginning(loaded, self._seed())

    def _seed(self) -> int:
        return secrets.randbits(48) if self.launch.seed is None else abs(self.launch.seed)
