"""Looking into a save without playing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from talebox.conversation.matches import chosen_rules
from talebox.errors import UserError
from talebox.store.database import DamagedSaveError, Database
from talebox.store.save import Save, save_path
from talebox.tables import LoadedTable, load_table


@contextmanager
def reading_save(table: Path | None, rules: str | None) -> Iterator[tuple[LoadedTable, Save]]:
    loaded = load_table(table, chosen_rules(table, rules))
    path = save_path(loaded)
    missing = UserError("there is no saved game for this table yet; run `talebox play` first")
    if not path.is_file():
        raise missing
    with closing(Database(path, lock=False)) as database:
        try:
            database.open()
            save = Save(loaded, database)
            if save.latest() is None:
                raise missing
            yield loaded, save
        except (DamagedSaveError, sqlite3.DatabaseError) as error:
            raise UserError(f"{path}: the save is damaged; `talebox play` will set it aside") from error
