"""Finding the privacy controls in a file that has a mistake in it, however they were mistyped."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from combat.core.names import LONGEST_NAME

ALIKE = 75
"""Out of 100: two wrong letters in "wake word"."""

_ASSIGNMENT = re.compile(r"""\b([^\W\d][\w -]{0,40})["']?\s{0,99}[=:]""")
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_WORDS = re.compile(rf"[\s\[{_QUOTES}]*([^\W\d_][\w'-]*(?: [\w'-]+)*)[\s\]{_QUOTES},;.]*(?:#.*)?")
_STAT = re.compile(r"\s*(true|false|-?\d)")
"""Games have keys such as magic = 3."""
_LONGEST_VALUE = 200
_NO = ("false", "no", "off")


@dataclass(frozen=True)
class Sought:
    """Whether a line seems meant to set a control, and its words if they are beyond doubt."""

    is_there: bool = False
    words: str | None = None

    @property
    def is_on(self) -> bool:
        return self.is_there and (self.words or "").lower() not in _NO

    @property
    def is_in_doubt(self) -> bool:
        return self.is_there and self.words is None


def wake_word_in(text: str | None) -> Sought:
    return _seek(text, "wakeword", ("wake", "wakeup", "wakephrase", "hotword"))


def magic_word_in(text: str | None) -> Sought:
    return _seek(text, "magicword", ("magic", "magicphrase", "password"))


def push_to_talk_in(text: str | None) -> Sought:
    return _seek(text, "pushtotalk", ("push", "ptt", "presstotalk", "taptotalk"), is_a_switch=True)


def _seek(text: str | None, name: str, other_names: tuple[str, ...], *, is_a_switch: bool = False) -> Sought:
    """A file that cannot be read at all, given as None, may hold anything."""
    if text is None:
        return Sought(is_there=True)
    exact: set[str | None] = set()
    alike: set[str | None] = set()
    for line in text.splitlines():
        if line.lstrip().startswith("#"):
            continue
        is_found = False
        for found in _ASSIGNMENT.finditer(line):
            key, value = _letters(found[1]), line[found.end() : found.end() + _LONGEST_VALUE]
            is_another_name = key in other_names and (is_a_switch or not _STAT.match(value))
            if is_another_name or fuzz.ratio(key, name) >= ALIKE:
                (exact if key == name else alike).add(_words(value))
                is_found = True
        start = _letters(line[:_LONGEST_VALUE])[: len(name)]
        if not is_found and (fuzz.ratio(start, name) >= ALIKE):
            alike.add(None)
    values = exact or alike
    return Sought(bool(values), values.pop() if len(values) == 1 else None)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _words(value: str) -> str | None:
    found = _WORDS.fullmatch(value)
    return found[1].rstrip("'") if found and len(found[1]) <= LONGEST_NAME else None
