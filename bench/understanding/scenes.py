"""Moments of play, each reached by a few plain lines."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from intents.grammar.table import Grammar
from intents.meaning import Context
from talebox.api import Game, Turn

DATA = Path(__file__).with_name("data")
SEED = 1
LATER_DICE = (4,) * 200
"""So that a scene does not hang on how the seed is spent."""


class BrokenSceneError(Exception):
    """The plain lines no longer lead to the moment that the labels assume."""


@dataclass(frozen=True)
class Scene:
    name: str
    game: str
    lines: Sequence[str] = ()
    dice: Sequence[int] = ()
    go: str | None = None
    asks: bool = False
    table: Path | None = None

    def open(self) -> Game:
        game = Game(self.game, table=self.table, seed=SEED, dice=(*self.dice, *LATER_DICE))
        turns = self.play(game, self.lines)
        if turns and (turns[-1].outcome == "asked") != self.asks:
            raise BrokenSceneError(f"{self.name}: it ends in {turns[-1].outcome}: {turns[-1].said}")
        return game

    def play(self, game: Game, lines: Sequence[str]) -> list[Turn]:
        turns = [game.say(line) for line in lines]
        for line, turn in zip(lines, turns, strict=True):
            if turn.outcome in ("ignored", "refused"):
                raise BrokenSceneError(f"{self.name}: {line!r} is {turn.outcome}. {turn.said}")
        return turns

    def check(self) -> None:
        with self.open() as game:
            if self.go and self.go not in (said := game.say("whose turn is it").said):
                raise BrokenSceneError(f"{self.name}: it is not {self.go}'s go: {said}")


@cache
def load_scenes() -> dict[str, Scene]:
    entries = tomllib.loads((DATA / "scenes.toml").read_text(encoding="utf-8"))
    return {name: Scene(name, **entry) for name, entry in entries.items()}


def listening_in(scene: str) -> tuple[Grammar, Context]:
    with load_scenes()[scene].open() as game:
        return game._session.listening_for
