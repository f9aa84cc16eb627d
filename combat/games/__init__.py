"""Finding the games. Each is a package here with a `content.toml`, so a new one needs no list edited."""

import importlib
from functools import cache
from importlib import resources

from combat.core.game import AnyGame
from combat.core.titles import titles_in

DEFAULT_GAME = "mighty-quest"
CONTENT_FILE = "content.toml"


@cache
def game_names() -> tuple[str, ...]:
    """The default game first."""
    folders = resources.files("combat.games").iterdir()
    names = [folder.name.replace("_", "-") for folder in folders if folder.joinpath(CONTENT_FILE).is_file()]
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_GAME, name)))


def package_of(name: str) -> str:
    return f"combat.games.{name.replace('-', '_')}"


def game_type(name: str) -> type[AnyGame]:
    game: type[AnyGame] = importlib.import_module(package_of(name)).GAME
    return game


def game_titles(name: str) -> tuple[str, ...]:
    """The ways to say a game's name, its title first."""
    title, *others = titles_in(name.replace("-", "_"))
    return tuple(dict.fromkeys([title.replace("&", "and"), name.replace("-", " "), *others]))
