"""Whole sittings with a saved game, and looks at what they left on the disk."""

import hashlib
import re
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress

from talebox.home import saves_folder
from talebox.store.family import FILE_NAME
from talebox.store.reading import reading_store
from talebox.tables import load_table
from tests.support.talk import Talk


def sit(table, *sentences, rules=None, **launch):
    with closing(Talk(rules, table=table, saved=True, **launch)) as talk:
        talk.say(*sentences)
    return talk


def new_game(*players, game="mighty quest", level="gentle"):
    """The sentences that set a party up. A player is given as "Mia is the ranger"."""
    return ("new game", game, *players, "no", level, "you roll")


def kept():
    with reading_store() as store:
        return [party.name for party in store.parties.kept()]


def store_file():
    return saves_folder() / FILE_NAME


def place_format_1(save, table):
    """Put a save where the first release kept it."""
    loaded = load_table(table)
    name = f"{loaded.rules}-{table.stem}-{hashlib.sha256(bytes(loaded.path)).hexdigest()[:12]}.sqlite"
    saves_folder().mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(save, saves_folder() / name)


def run_sql(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def everything_on_disk():
    """In lower case: every byte of every file, and whatever can be unpacked from any point in one."""
    found = []
    for path in saves_folder().parent.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        found += [path.name.encode(), data]
        for start in re.finditer(b"\x78\x9c", data):
            with suppress(zlib.error):
                found.append(zlib.decompressobj().decompress(data[start.start() : start.start() + 800]))
    return b"\n".join(found).decode(errors="replace").lower()
