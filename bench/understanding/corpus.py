"""The sentences and their labels. data/README.md gives the format."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bench.understanding.scenes import DATA, Scene, load_scenes

Half = Literal["tune", "report"]

TALK = "talk"
"""The kind of sentence that is not for the box."""

FAMILIES = {
    "BLOW": "attack charge reckless_charge swoop spell cantrip",
    "STUNT": "try_something make_plan hero_move check skill_check work_magic use_power",
    "KIND": "break_darkness charm",
    "MEND": "heal heal_friend use_item",
    "SHEET": "status tell_stats read_sheet show_stat",
    "ORDER": "whose_turn turn_order show_order who_goes_first",
    "ADVICE": "help tip suggest hint what_next explain",
}
"""Short names for actions that a game master would take as the same."""


def actions_in(names: str) -> frozenset[str]:
    return frozenset(action for name in names.split(",") for action in FAMILIES.get(name, name).split())


@dataclass(frozen=True)
class Want:
    """One acceptable response: a word such as "quiet" or a list of actions, and what follows it."""

    head: str
    terms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    scene: Scene
    kind: str
    label: str
    sentence: str

    @property
    def wants(self) -> list[Want]:
        choices = (shlex.split(choice) for choice in self.label.split(" | "))
        return [Want(head, tuple(terms)) for head, *terms in choices]


def parse_rows(text: str) -> list[Row]:
    rows = []
    for block in f"\n{text}".split("\n@ ")[1:]:
        name, *groups = block.split("\n> ")
        scene = load_scenes()[name.strip()]
        for group in groups:
            heading, *sentences = group.strip().splitlines()
            kind, label = heading.split(": ", 1)
            rows += [Row(scene, kind, label, sentence) for sentence in sentences]
    return rows


def load_rows(half: Half) -> list[Row]:
    return read_rows(DATA / f"{half}.txt")


def read_rows(path: Path) -> list[Row]:
    return parse_rows(path.read_text(encoding="utf-8"))
