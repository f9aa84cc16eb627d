"""Finding the games. Each is a package here, so a new one needs no list edited."""

import importlib
import pkgutil
from functools import cache

from combat.core.game import AnyGame
from combat.core.titles import titles_in

DEFAULT_GAME = "mighty-quest"
CONTENT_FILE = "content.toml"


@cache
def game_names() -> tuple[str, ...]:
    """The default game first."""
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_GAME, name)))


def package_of(name: str) -> str:
    return f"combat.games.{name.replace('-', '_')}"


def game_type(name: str) -> type[AnyGame]:
    game: type[AnyGame] = importlib.import_module(package_of(name)).GAME
    return game


def game_titles(name: str) -> tuple[str, ...]:
    """The ways to say a game's name, its title first."""
    title, *others = titles_in(package_of(name))
    return tuple(dict.fromkeys([title.replace("&", "and"), name.replace("-", " "), *others]))
