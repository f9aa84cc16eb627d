"""What the trials share: a home of their own, a running game, and the shape of a result."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

from talebox.home import HOME_VARIABLE
from tests.support.pulse import wait_until

TALEBOX = Path(sys.executable).with_name("talebox")
PATIENCE = 120.0
ENDLESS_TABLE = """
monster_turns = "leader"
heroes = [{ name = "Knight", hearts = 900 }]
monsters = [{ name = "Goblin", hearts = 900 }, { name = "Skeleton", hearts = 900 }]
"""


@dataclass(frozen=True)
class Result:
    """`faults` is for what must never happen. Times go in `figures`, and are never judged here."""

    figures: Sequence[str]
    faults: Sequence[str] = ()

    def __add__(self, other: "Result") -> "Result":
        return Result([*self.figures, *other.figures], [*self.faults, *other.faults])


def at_home(folder: Path) -> AbstractContextManager[object]:
    return mock.patch.dict(os.environ, {HOME_VARIABLE: str(folder)})


@contextmanager
def scratch_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="soak-") as folder, at_home(Path(folder)):
        yield Path(folder)


def endless_table(folder: Path) -> Path:
    path = folder / "table.toml"
    path.write_text(ENDLESS_TABLE, encoding="utf-8")
    return path


class Game:
    """`talebox play --json` in a process of its own. `lines` grows as it plays."""

    def __init__(self, *options: str | Path, env: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [TALEBOX, "play", "--json", *options],
            env={**os.environ, **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.lines: list[dict[str, Any]] = []
        self.log: list[str] = []
        output, log = self.process.stdout or (), self.process.stderr or ()
        self._readers = [
            threading.Thread(target=lambda: self.lines.extend(map(json.loads, output))),
            threading.Thread(target=lambda: self.log.extend(log)),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.wait()
        self.process.__exit__(None, None, None)

    def wait(self) -> int:
        status = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        return status

    @property
    def replies(self) -> list[dict[str, Any]]:
        return [line for line in self.lines if line.get("outcome", "ignored") != "ignored"]

    def line(self, place: int) -> dict[str, Any]:
        """Waits for it."""
        wait_until(lambda: len(self.lines) > place or not self._readers[0].is_alive(), PATIENCE)
        if len(self.lines) <= place:
            raise RuntimeError(f"The game ended with status {self.wait()}: {''.join(self.log)}")
        return self.lines[place]

    def type(self, sentence: str) -> dict[str, Any]:
        assert self.process.stdin
        self.line(0)
        place = len(self.lines)
        print(sentence, file=self.process.stdin, flush=True)
        return self.line(place)
