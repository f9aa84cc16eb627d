"""What each game is called. It is kept in a small file, so that naming a game does not load its rules."""

from functools import cache
from importlib import resources

TITLES_FILE = "titles.txt"


@cache
def titles_in(folder: str) -> tuple[str, ...]:
    """A game's title, then the other ways to say it."""
    return tuple(
        resources.files("combat.games").joinpath(folder, TITLES_FILE).read_text(encoding="utf-8").splitlines()
    )
