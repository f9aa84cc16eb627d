"""Loading a table file, or a game's starter table, into something that can be played."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from combat.core.catalogue import OWN_FIGHT, ContentError, blamed_on
from combat.core.game import AnyGame
from combat.core.roster import first_state, muster
from combat.core.state import State
from combat.core.table import AnyTable
from combat.games import CONTENT_FILE, DEFAULT_GAME, game_names, game_titles, game_type, package_of
from talebox.errors import UserError
from talebox.toml_files import nearest, parse_toml, read_text, validated


@dataclass(frozen=True)
class LoadedTable:
    rules: str
    game: AnyGame
    table: AnyTable
    path: Path | None = None
    """None for a starter table."""
    digest: str = ""
    encounter: str | None = None

    def first_state(self, seed: int) -> State[Any, Any]:
        return first_state(self.game, self.table, seed, self.encounter)

    def beside(self, names: tuple[str, ...]) -> list[Path]:
        """Files that the table file names, which are relative to it."""
        return [self.path.parent / os.path.expanduser(name) for name in names] if self.path else []  # noqa: PTH111


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower().replace("&", "and"))


def rules_named(name: object, source: object) -> str:
    """The game that a person means by "Tales & Tails" or "tales-and-tails"."""
    for rules in game_names():
        if _letters(str(name)) in map(_letters, game_titles(rules)):
            return rules
    guess = nearest(str(name).lower(), game_names())
    raise UserError(
        f'{source}: unknown rules "{name}"; did you mean "{guess}"? Choose from {", ".join(game_names())}'
    )


@cache
def _content(rules: str) -> AnyTable:
    text = resources.files(package_of(rules)).joinpath(CONTENT_FILE).read_text(encoding="utf-8")
    return validated(game_type(rules).table_type, parse_toml(text, CONTENT_FILE), CONTENT_FILE)


def starter_table(rules: str) -> LoadedTable:
    """The game's starter party, facing its first encounter."""
    content = _content(rules)
    table = content.model_copy(update={"creatures": (), "items": (), "encounters": ()})
    return LoadedTable(rules, game_type(rules)(content, table), table, encounter=content.encounters[0].name)


def load_table(path: Path | None, rules: str | None = None) -> LoadedTable:
    rules = rules_named(rules, "--rules") if rules is not None else None
    if path is None:
        return starter_table(rules or DEFAULT_GAME)
    return table_from_text(read_text(path), path, rules)


def table_from_text(text: str, path: Path, rules: str | None = None) -> LoadedTable:
    document = parse_toml(text, path)
    named = rules_named(document["rules"], path) if "rules" in document else rules or DEFAULT_GAME
    if rules not in (None, named):
        raise UserError(f'{path}: this table plays "{named}", but --rules says "{rules}"; leave --rules out')
    if not document:
        raise UserError(f'{path}: the file is empty; add [[heroes]] and under it name = "..."')
    content = _content(named)
    table = validated(game_type(named).table_type, document, path)
    if not table.heroes:
        table = table.model_copy(update={"heroes": content.heroes})
    try:
        game = game_type(named)(content, table)
        digest = hashlib.sha256(repr(document).encode()).hexdigest()
        loaded = LoadedTable(
            named, game, table, path.resolve(), digest, OWN_FIGHT if table.monsters else None
        )
        _try_everything(loaded)
    except ContentError as error:
        raise UserError(f"{path}: {error}") from error
    return loaded


def _try_everything(loaded: LoadedTable) -> None:
    """Find a misspelt creature or item now, rather than in the middle of a game."""
    loaded.first_state(seed=0)
    for creature in loaded.table.creatures:
        with blamed_on("creatures", creature.name):
            loaded.game.make_fighter(creature, creature.side)
    for encounter in loaded.table.encounters:
        for entry in encounter.monsters:
            muster(loaded.game, [entry.model_copy(update={"count": 1})], "monsters", ())
