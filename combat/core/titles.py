"""What each game is called. It is kept in a small file, so that naming a game does not load its rules."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def titles_in(package: str) -> tuple[str, ...]:
    """A game's title, then the other ways to say it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return tuple(Path(spec.origin).with_name("titles.txt").read_text(encoding="utf-8").splitlines())
