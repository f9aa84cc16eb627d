"""Looking into a party's save without playing it, even while another box is."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from talebox.errors import UserError
from talebox.home import saves_folder
from talebox.store.database import DamagedSaveError
from talebox.store.family import Store
from talebox.store.finding import party_in_play, table_of
from talebox.store.history import History
from talebox.store.save import Save
from talebox.tables import load_table


@contextmanager
def reading_store() -> Iterator[Store]:
    """An empty one if nothing has been saved yet, so that looking leaves no files behind."""
    with closing(Store(saves_folder() if saves_folder().is_dir() else None)) as store:
        try:
            yield store
        except DamagedSaveError as error:
            raise UserError(f"{store.database.path}: the save cannot be read ({error}); try again") from error


@contextmanager
def reading_save(table: Path | None, rules: str | None, name: str | None = None) -> Iterator[History]:
    """The party of that name, or the one that `talebox play` would resume. It is only to be read."""
    own = load_table(table, rules)
    with reading_store() as store:
        party = store.parties.named(name) if name else party_in_play(store, own, rules)
        if party is None:
            raise UserError("there is no saved game for this table yet; run `talebox play` first")
        loaded = table_of(store, party, own)
        if (row := Save(loaded, store.database, party.id).latest()) is None:
            raise UserError(f"{party.name}'s game is damaged, and none of it can be read")
        yield History(store, loaded, party.id, row)


def chosen_rules(table: Path | None, rules: str | None) -> str | None:
    """With no table and no rules given, the game that was last in play, if any."""
    if table or rules is not None:
        return rules
    with reading_store() as store:
        party = party_in_play(store, load_table(None), None)
        return party.rules if party else None
