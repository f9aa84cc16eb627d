"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class EngineName(StrEnum):
    auto = "auto"
    vosk = "vosk"
    moonshine = "moonshine"


def _rules_names(incomplete: str) -> list[str]:
    from combat.games import game_names

    return [name for name in game_names() if name.startswith(incomplete)]


Table = Annotated[
    Path | None,
    typer.Option("--table", metavar="FILE", help="Who is playing. Each table file has its own saved game."),
]
Rules = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="NAME", autocompletion=_rules_names, help="mighty-quest, tales-and-tails or chima."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Engine = Annotated[
    EngineName | None,
    typer.Option("--engine", case_sensitive=False, help="auto is the best model that has passed its check."),
]
Model = Annotated[Path | None, typer.Option("--model", metavar="DIR", help="A recogniser model of your own.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write it.")]
