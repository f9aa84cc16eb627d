"""Which party a table file means, and which table a party plays from, when files have moved or changed."""

import json
import os
from dataclasses import replace
from pathlib import Path

from combat.core.names import name_key
from talebox.errors import UserError
from talebox.store.family import Store
from talebox.store.parties import STARTER_SEAT, Party, copy_of, seat_of
from talebox.store.save import Save
from talebox.tables import LoadedTable, load_table, starter_table, table_from_text


def _strays(store: Store, loaded: LoadedTable) -> list[Party]:
    """For each table file of this game that has gone, the party that last played from it."""
    latest = {party.seat: party for party in reversed(store.parties.all()) if party.rules == loaded.rules}
    gone = [party for party in latest.values() if party.table_path and not os.path.exists(party.table_path)]  # noqa: PTH110
    return gone if loaded.path else []


def party_at(store: Store, loaded: LoadedTable) -> Party | None:
    """The last to be played from this table, wherever its file was then."""
    seat = seat_of(loaded)
    own = next(iter(store.parties.at(loaded.rules, seat)), None)
    if own and (own.table_digest == loaded.digest or _has_seen(store, loaded, own)):
        return own
    same = [party for party in _strays(store, loaded) if party.table_digest == loaded.digest]
    namesakes = [party for party in same if _has_file_name(party, loaded)]
    if len(moved := namesakes or same) == 1:
        store.parties.move(loaded.rules, moved[0].seat, seat)
        return replace(moved[0], seat=seat)
    return own


def party_of(store: Store, loaded: LoadedTable, visitors: Party, tonight: str | None) -> Party | None:
    """The one that the players of another game's party would call theirs: tonight's, or one at this table."""
    last = party_at(store, loaded)
    parties = list(filter(None, [store.parties.get(tonight), last]))
    players = set(map(name_key, visitors.players))
    if not players or loaded.path:
        return next(iter(parties), None)
    parties += [party for party in store.parties.at(loaded.rules, STARTER_SEAT) if party.name]
    theirs = [party for party in parties if players & set(map(name_key, party.players))]
    return next(iter(theirs or [party for party in parties if not party.players]), None)


def _has_seen(store: Store, loaded: LoadedTable, party: Party) -> bool:
    return Save(loaded, store.database, party.id).table_as_it_was(loaded.digest) is not None


def _has_file_name(party: Party, loaded: LoadedTable) -> bool:
    return bool(party.table_path and loaded.path and party.table_path.name == loaded.path.name)


def likely_parties(store: Store, loaded: LoadedTable) -> list[Party]:
    """Those whose file may have been moved here and edited as well, the likeliest first."""
    names = {name_key(hero.name) for hero in loaded.table.heroes}

    def likeness(party: Party) -> int:
        return len(names & {name_key(member.name) for member in party.members}) + _has_file_name(
            party, loaded
        )

    return sorted(filter(likeness, _strays(store, loaded)), key=likeness, reverse=True)


def table_of(store: Store, party: Party, own: LoadedTable | None = None) -> LoadedTable:
    """A party whose file has gone, or has been given over to other heroes, plays from its copy."""
    if party.seat == STARTER_SEAT:
        return starter_table(party.rules)
    path = party.table_path
    if own and (own.rules, seat_of(own)) == (party.rules, party.seat):
        file: LoadedTable | None = own
    else:
        file = load_table(path, party.rules) if path and os.path.exists(path) else None  # noqa: PTH110
    is_latest = store.parties.at(party.rules, party.seat)[0].id == party.id
    if file and (is_latest or not party.table_copy or _listed(copy_of(file)) == _listed(party.table_copy)):
        return file
    if not party.table_copy:
        raise UserError(f"{party.name}'s table file is no longer at {path}; give its new place with --table")
    import tomlkit

    copy = table_from_text(tomlkit.dumps(json.loads(party.table_copy)), Path(f"{party.name}'s table"))
    return replace(copy, path=None, digest=party.table_digest)


def _listed(table_copy: str) -> set[str]:
    return {name_key(hero["name"]) for hero in json.loads(table_copy)["heroes"]}


def party_in_play(store: Store, own: LoadedTable, rules: str | None) -> Party | None:
    """What a launch with this table and these rules was last playing."""
    at_table = party_at(store, own)
    chosen = store.parties.in_play(launch_key(own, rules), own.digest)
    return chosen if chosen and (rules is None or chosen.rules == own.rules) else at_table


def launch_key(own: LoadedTable, rules: str | None) -> bytes:
    return seat_of(own) or (own.rules.encode() if rules else STARTER_SEAT)
