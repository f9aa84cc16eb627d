"""Opening the store, and forgetting what is in it."""

import logging
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from combat.core.names import name_key
from disk.writing import PRIVATE_FILE, PRIVATE_FOLDER, shred
from talebox.errors import UserError
from talebox.store import format_1
from talebox.store.database import TABLES, DamagedSaveError, Database, Statement
from talebox.store.household import Household
from talebox.store.locks import take_lock
from talebox.store.parties import Parties, Party, erasing
from talebox.store.salvage import rebuild

FILE_NAME = "family.sqlite"
LONGEST_WAIT = 60
"""Seconds for which another box may be opening the store."""

log = logging.getLogger(__name__)


class Store:
    def __init__(self, folder: Path | None) -> None:
        """With no folder it lives in memory. A damaged file is rebuilt, and format 1 is brought in."""
        self.folder = folder
        self.database = Database(folder / FILE_NAME if folder else None)
        self.household = Household(self.database)
        self.parties = Parties(self.database)
        self._claims: dict[str, FileLock] = {}
        if folder:
            with ExitStack() as opening, ExitStack() as on_failure:
                on_failure.callback(self.close)
                _make_private(folder)
                opening.callback(self._lock("opening", "from this store", wait=LONGEST_WAIT).release)
                self._open(folder)
                on_failure.pop_all()

    def _open(self, folder: Path) -> None:
        try:
            try:
                self.database.open()
            except DamagedSaveError:
                rebuild(folder / FILE_NAME)
                self.database.open()
            format_1.migrate(folder, self.database)
            for leftover in (*folder.glob("*.shred"), *folder.glob(".talebox-*.new")):
                shred(leftover)
        except OSError as error:
            log.warning("cannot put the saves in order (%s); they are left as they are", error)

    def _lock(self, name: str, what: str, wait: float = 0) -> FileLock:
        assert self.folder is not None
        return take_lock(self.folder / "locks" / name, what, wait=wait)

    def claim(self, party: Party) -> None:
        """Raises `InUseError` if another box is playing it."""
        if self.folder and party.id not in self._claims:
            self._claims[party.id] = self._lock(party.id, f"{party.name}'s game")

    def release_all_but(self, party: str | None) -> None:
        for identity in self._claims.keys() - {party}:
            self._claims.pop(identity).release()

    def take_damage(self) -> Path | None:
        """Where a damaged file was put, if the family has not yet been told."""
        for (name,) in self.database.read("SELECT value FROM notes WHERE party = '' AND name = 'damage'"):
            self.database.write(("DELETE FROM notes WHERE party = '' AND name = 'damage'", ()))
            return (self.folder or Path()) / str(name)
        return None

    def forget(self, party: Party) -> None:
        """With whatever the household keeps under the name of somebody who is in no other party."""
        going = [
            one for one in self.parties.at(party.rules, party.seat) if one.id == party.id or not one.name
        ]
        others = {name_key(name) for one in self.parties.all() if one not in going for name in one.people}
        strangers = set(map(name_key, party.people)) - others
        keys = [
            key for (key,) in self.database.read("SELECT key FROM household") if name_key(key) in strangers
        ]
        statements = [statement for one in going for statement in erasing(one.id)]
        statements += [("DELETE FROM household WHERE key = ?", (key,)) for key in keys]
        copies = [
            path
            for path in self._other_files()
            if (party.origin and path.name.startswith(party.origin)) or party.id.encode() in path.read_bytes()
        ]
        self._erase(going, statements, copies)

    def forget_everything(self) -> None:
        logs = self.folder.parent.glob("box.log*") if self.folder else ()
        statements = [(f"DELETE FROM {table}", ()) for table in TABLES]
        self._erase(self.parties.all(), statements, [*self._other_files(), *logs])

    def _other_files(self) -> list[Path]:
        """Copies and damaged files. Anything that a person has put in the folder is theirs."""
        patterns = ("*.sqlite.format-1", "*.sqlite.damaged-*")
        if self.folder is None:
            return []
        # One that was brought in while the disk could not be written is still there under its own name.
        originals = {self.folder / party.origin for party in self.parties.all() if party.origin}
        return [
            *(path for pattern in patterns for path in self.folder.glob(pattern)),
            *filter(Path.is_file, originals),
        ]

    def _erase(
        self, parties: Iterable[Party], statements: Iterable[Statement], files: Iterable[Path]
    ) -> None:
        """Raises `UserError` unless it is all gone from the disk."""
        for party in parties:
            self.claim(party)
        cure = "so nothing was forgotten; make room on the disk, or make it writable"
        self.database.retry_disk()
        if self.folder and not self.database.on_disk:
            raise UserError(f"{self.database.path}: cannot be written, {cure}")
        try:
            # The copies go first: once the party has gone, nothing says which they are.
            for path in files:
                shred(path)
        except OSError as error:
            raise UserError(f"{error.filename}: {error.strerror}, {cure}") from error
        if not self.database.erase(*statements):
            raise UserError(f"{self.database.path}: cannot be written, {cure}")

    def close(self) -> None:
        self.database.close()
        self.release_all_but(None)


def _make_private(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        folder.chmod(PRIVATE_FOLDER)
        (folder / "locks").mkdir(PRIVATE_FOLDER, exist_ok=True)
        for path in folder.glob("*.sqlite*"):
            path.chmod(PRIVATE_FILE)
