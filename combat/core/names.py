"""When two spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

from combat.core.plurals import singulars

LONGEST_NAME = 60

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian and in emoji."""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def plain_forms(name: str) -> list[str]:
    """What a name may be without its article and its plural: "The Wolves" may be a "Wolf"."""
    plain = without_article(name_key(name))
    return [plain, *singulars(plain)]


def with_word_replaced(text: str, word: str, new: str) -> str:
    """`word` may be several words, and is replaced wherever it stands, in the singular or the plural."""
    words, sought, length = list(re.finditer(r"\w+", text)), set(plain_forms(word)), len(word.split())
    for first, last in zip(words, words[length - 1 :], strict=False):
        if sought.intersection(plain_forms(text[first.start() : last.end()])):
            return text[: first.start()] + new + with_word_replaced(text[last.end() :], word, new)
    return text


def without_article(name: str) -> str:
    return re.sub(r"^(?:the|an?) (?=\w)", "", name, flags=re.IGNORECASE)


def keyword(words: str) -> str:
    """ "Monster turns" and "monster-turns" are both the key monster_turns."""
    return "_".join(words.lower().replace("-", " ").split())


def tidy_name(name: str) -> str:
    """The name on one line, with nothing in it that a terminal could take for a command."""
    if name.isascii() and name.isprintable():
        return " ".join(name.split())
    letters = unicodedata.normalize("NFC", name)
    visible = (letter for letter in letters if letter in _JOINERS or unicodedata.category(letter) != "Cf")
    return " ".join("".join(one if one.isprintable() or one in _JOINERS else " " for one in visible).split())
