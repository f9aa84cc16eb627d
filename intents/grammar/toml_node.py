"""A value in a TOML file that knows its place, so that every complaint is one useful line."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from rapidfuzz import fuzz, process

from intents import toml_text

_SHOWN_CHARACTERS = 60
_NEAR_ENOUGH = 60


class PhraseError(Exception):
    """A phrase file cannot be used. The message is one line: the file, the place and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__("".join(letter if letter.isprintable() else " " for letter in message))


def shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "..."


def suggestion(word: str, known: Collection[str], otherwise: str) -> str:
    nearest = process.extractOne(shortened(word), sorted(known), scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH)
    return f'did you mean "{nearest[0]}"?' if nearest else otherwise


@dataclass(frozen=True, slots=True)
class Node:
    file: str
    place: str
    value: object

    def error(self, problem: str) -> PhraseError:
        return PhraseError(
            f"{self.file}: {self.place}: {problem}" if self.place else f"{self.file}: {problem}"
        )

    def pairs(self) -> list[tuple[str, "Node"]]:
        """A table's keys as they were written, with their values."""
        if self.value is None:
            return []
        if not isinstance(self.value, dict):
            raise self.error("this should be a table; write name = value lines under a [heading]")
        return [(key, self._child(key, value)) for key, value in self.value.items()]

    def table(self) -> dict[str, "Node"]:
        """A table with its keys in lower case."""
        found: dict[str, Node] = {}
        for key, node in self.pairs():
            if found.setdefault(key.lower(), node) is not node:
                raise node.error("this is given twice, in different letter case; keep one")
        return found

    def fields(self, *known: str) -> dict[str, "Node"]:
        """A table that has only these keys. Those that are left out hold None."""
        found = self.table()
        for key, node in found.items():
            if key not in known:
                raise node.error("unknown key; " + suggestion(key, known, f"use one of {', '.join(known)}"))
        return {key: found.get(key) or self._child(key, None) for key in known}

    def each(self) -> list["Node"]:
        """The items of an array. A lone value counts as an array of one."""
        if not isinstance(self.value, list):
            return [] if self.value is None else [self]
        return [Node(self.file, f"{self.place}[{at}]", item) for at, item in enumerate(self.value, 1)]

    def text(self, default: str | None = None) -> str:
        value = default if self.value is None else self.value
        if not isinstance(value, str):
            raise self.error('this should be text; put it in "quotes"')
        return value

    def switch(self) -> bool:
        word = self.value.lower() if isinstance(self.value, str) else self.value
        if word not in (None, True, False, "true", "false"):
            raise self.error("this should be true or false")
        return word in (True, "true")

    def _child(self, key: str, value: object) -> "Node":
        return Node(self.file, f"{self.place}.{shortened(key)}" if self.place else shortened(key), value)


def read_toml(path: Traversable, shown_as: str) -> Node:
    try:
        return Node(shown_as, "", toml_text.parse(toml_text.read_text(path)))
    except toml_text.TomlError as error:
        raise Node(shown_as, "", None).error(str(error)) from None
