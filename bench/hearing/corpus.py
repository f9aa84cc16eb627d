"""What is said: commands with their expected meaning, and remarks that are not commands.

Each game has `data/<game>.toml`:

- `[[tables]]`: a table `file`, its `half`, its kind of `names`, and `fill` lists for its fighters.
- `[fill.<list>]`: a way to say something = its value, or a list of the values that count as right.
- `[[commands]]`: sentences to `say`, the command to `expect`, and a `weight` for how often it is drawn.
  `{hero}` draws from the list `hero`, and `{hero2}` draws another from it. "..." is a pause.
  A slot expected as "*" may be anything, or absent. A slot that is not expected makes the command wrong.

Remarks are the lines of `data/<game>-remarks.txt`. Sentences and remarks alternate between the halves.
"""

import random
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

DATA = Path(__file__).parent / "data"
ANY = "*"

Half = Literal["tune", "report"]
Split = Literal["train", "tune", "report"]
"""Voices and recordings have a third share, on which the acoustic head is trained."""
Value = str | int
Fills = dict[str, dict[str, Value | list[Value]]]
Expected = Mapping[str, tuple[str, ...]]
"""For the action and each slot, the values that count as right."""

_PLACEHOLDER = re.compile(r"\{([a-z_]+)(\d?)\}")
_T = TypeVar("_T")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Table(_Strict):
    file: str
    half: Half
    names: Literal["stock", "human", "invented"]
    fill: Fills

    @property
    def path(self) -> Path:
        return DATA / self.file


class Command(_Strict):
    say: list[str] = Field(min_length=2)
    expect: dict[str, Value | list[Value]]
    weight: float = 1


class Game(_Strict):
    rules: str
    tables: list[Table]
    fill: Fills = {}
    commands: list[Command]

    def tables_of(self, half: Half) -> list[Table]:
        return [table for table in self.tables if table.half == half]

    def has(self, action: str) -> bool:
        return any(command.expect["action"] == action for command in self.commands)

    def remarks_of(self, half: Half) -> Sequence[str]:
        return half_of(read_lines(DATA / f"{self.rules}-remarks.txt"), half)


@dataclass(frozen=True)
class Line:
    """A sentence said at a table. `expected` is None when the box should do nothing."""

    text: str
    game: str
    table: Table
    expected: Expected | None = None


def half_of(items: Sequence[_T], half: Half) -> Sequence[_T]:
    return items[half == "report" :: 2]


def read_lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [line for line in lines if line and not line.startswith("#")]


def game_names() -> list[str]:
    return sorted(path.stem for path in DATA.glob("*.toml"))


@cache
def load_game(name: str) -> Game:
    return Game.model_validate(tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8")))


def load_games(names: Iterable[str]) -> list[Game]:
    """Resources are measured in the first game, so the one that also has the shared commands leads."""
    return sorted(map(load_game, names), key=lambda game: not game.has("undo"))


def draw_command(game: Game, table: Table, rng: random.Random, action: str | None = None) -> Line:
    commands = [command for command in game.commands if action in (None, command.expect["action"])]
    (command,) = rng.choices(commands, [command.weight for command in commands])
    return fill_in(rng.choice(half_of(command.say, table.half)), command, (game, table), rng)


def fill_in(sentence: str, command: Command | None, where: tuple[Game, Table], rng: random.Random) -> Line:
    game, table = where
    fills = {**game.fill, **table.fill}
    said: dict[str, str] = {}
    meant: dict[str, tuple[str, ...]] = {}
    for match in _PLACEHOLDER.finditer(sentence):
        if match[0] not in said:
            choices = fills[match[1]]
            taken = {value for key, values in meant.items() if match[1] in key for value in values}
            said[match[0]] = rng.choice([way for way in choices if taken.isdisjoint(_texts(choices[way]))])
            meant[match[0]] = _texts(choices[said[match[0]]])
    text = _PLACEHOLDER.sub(lambda match: said[match[0]], sentence)
    if command is None:
        return Line(text, game.rules, table)
    expected = {slot: _resolve(_texts(value), meant) for slot, value in command.expect.items()}
    return Line(text, game.rules, table, expected)


def _texts(value: Value | list[Value]) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else (str(value),)


def _resolve(patterns: Sequence[str], meant: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    values: list[str] = []
    for pattern in patterns:
        if pattern in meant:
            values += meant[pattern]
        else:
            values.append(_PLACEHOLDER.sub(lambda match: meant[match[0]][0], pattern))
    return tuple(values)
