"""Finding and reading adventures: the built-in ones, and the family's own files."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Self

import tomli

from combat.core.game import AnyGame
from combat.games import game_names
from talebox.adventures.checker import problems_in
from talebox.adventures.generator.recipes import mentions
from talebox.adventures.journey import Source
from talebox.adventures.model import Adventure, Cover, key_of
from talebox.errors import UserError
from talebox.home import data_folder
from talebox.tables import rules_named, starter_table
from talebox.toml_files import nearest, parse_toml, read_text, validated

STORIES = Path(__file__).parent / "stories"
MOST_PROBLEMS_TOLD = 5
MOST_OWN_FILES = 50
ENDINGS = (".toml", ".toml.txt")
"""Notepad and TextEdit add to the name, and hide that they have."""


@dataclass(frozen=True)
class Book:
    source: Source
    cover: Cover
    read: Callable[[], Adventure]

    @classmethod
    def of(cls, source: Source, adventure: Adventure) -> Self:
        return cls(source, adventure, lambda: adventure)

    @cached_property
    def adventure(self) -> Adventure:
        return self.read()

    def suits(self, rules: str) -> bool:
        return self.cover.rules in (None, rules)


def own_folder() -> Path:
    return data_folder() / "adventures"


def parsed(text: str, source: object) -> Adventure:
    document = parse_toml(text, source)
    if not document:
        raise UserError(f'{source}: the file is empty; start with name = "..." and add [[scenes]]')
    if "rules" in document:
        document["rules"] = rules_named(document["rules"], source)
    return validated(Adventure, document, source)


def read_adventure(path: Path, game: AnyGame | None = None) -> Book:
    """A sound adventure, or a `UserError`. `game` brings a table file's own creatures and items."""
    adventure = parsed(read_text(path), path)
    games = [starter_table(rules).game for rules in ([adventure.rules] if adventure.rules else game_names())]
    if game:
        games = [game if type(one) is type(game) else one for one in games]
    problems = list(islice(problems_in(adventure, games), MOST_PROBLEMS_TOLD))
    if len(problems) > 1:
        problems = [f"({number}) {problem}." for number, problem in enumerate(problems, 1)]
    if problems:
        raise UserError(f"{path}: {' '.join(problems)}")
    return Book.of(Source(name=adventure.name, path=str(path.resolve())), adventure)


@cache
def built_in(rules: str) -> tuple[Book, ...]:
    """In the order of their campaign. The tests check them, and only the top is read until one is played."""
    return tuple(map(_unopened, sorted((STORIES / rules).glob("*.toml"))))


def _unopened(path: Path) -> Book:
    text = path.read_text(encoding="utf-8")
    top = tomli.loads(text.partition("\n[[")[0])
    cover = Cover.model_validate({key: top[key] for key in Cover.model_fields if key in top})
    return Book(Source(name=cover.name), cover, lambda: parsed(text, path))


def _own_books() -> Iterator[Book]:
    paths = (path for path in own_folder().glob("[!.~]*") if path.name.lower().endswith(ENDINGS))
    for path in sorted(paths)[:MOST_OWN_FILES]:
        if path.is_file() and (book := _own_book(path, path.stat().st_mtime_ns)):
            yield book


@lru_cache(maxsize=MOST_OWN_FILES)
def _own_book(path: Path, version: int) -> Book | None:
    try:
        return read_adventure(path)
    except UserError as error:
        logging.getLogger(__name__).warning("%s", error)
        return None


def shelf(rules: str | None = None) -> list[Book]:
    """Every adventure that can be asked for by name, in one game or in all."""
    books = [
        *(book for name in ([rules] if rules else game_names()) for book in built_in(name)),
        *_own_books(),
    ]
    return [book for book in books if rules is None or book.suits(rules)]


def next_on_shelf(rules: str, finished: Sequence[str], never_use: Collection[str] = ()) -> Book | None:
    """What follows the adventure that was last finished, or else the first that has not been played."""
    fresh = [book for book in shelf(rules) if book.cover.name not in finished]
    fresh.sort(key=lambda book: key_of(book.cover.follows or "") not in map(key_of, finished[-1:]))
    return next((book for book in fresh if not (never_use and mentions(book.adventure, never_use))), None)


def _title(name: str) -> str:
    return "".join(filter(str.isalnum, key_of(name).removeprefix("the ")))


def find_adventure(name_or_file: str | Path, game: AnyGame | None = None) -> Book:
    path = Path(name_or_file)
    if isinstance(name_or_file, str) and path.suffix.lower() != ".toml":
        books = shelf()
        for book in books:
            if _title(name_or_file) in map(_title, (book.cover.name, *book.cover.sounds_like)):
                return book
        if not _is_file(path):
            guess = nearest(name_or_file, [book.cover.name for book in books])
            raise UserError(
                f'there is no adventure or file called "{name_or_file[:60]}"; did you mean "{guess}"? '
                "`talebox adventures` lists them"
            )
    return read_adventure(path, game)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
