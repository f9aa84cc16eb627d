"""The units of sound that the acoustic head tells apart, and words spelt in them."""

import re
from functools import lru_cache
from itertools import groupby

from voice.phonetics import sounds

UNITS = "_abdefghijklmnoprstuvwyzCST"
BLANK = 0

# The commonest words whose spelling misleads the rules, and those that the grammar leans on.
RESPELT = {
    "one": "wun",
    "once": "wuns",
    "two": "too",
    "to": "too",
    "do": "doo",
    "undo": "undoo",
    "who": "hoo",
    "who's": "hooz",
    "whose": "hooz",
    "you": "yoo",
    "four": "for",
    "fourth": "forth",
    "fourteen": "forteen",
    "eight": "ait",
    "eighth": "aith",
    "eighteen": "aiteen",
    "eighty": "aity",
    "know": "no",
    "okay": "okai",
    "ok": "okai",
    "d": "dee",
    "of": "ov",
    "are": "ar",
    "sword": "sord",
    "he": "hee",
    "she": "shee",
    "we": "wee",
    "me": "mee",
    "be": "bee",
    "said": "sed",
    "says": "sez",
    "hedgehog": "heg hog",
    "hedgehogs": "heg hogs",
    "laugh": "laf",
    "enough": "enuf",
    "tough": "tuf",
}
_SECOND_HALF = re.compile(r"(?<=\w{3})(?=hog|head|hole|hill|hound|heart|horn|hand|house|hood)")
"""Of a compound: "hedgehog" sounds its second h, and "warthog" has no th."""
_NUMBERS = {unit: number for number, unit in enumerate(UNITS) if number != BLANK} | {"c": UNITS.index("k")}


@lru_cache(8192)
def word_units(word: str) -> tuple[int, ...]:
    """No unit is ever doubled, within a word or between two."""
    sounded = sounds(_SECOND_HALF.sub(" ", RESPELT.get(word, word)))
    return tuple(_NUMBERS[unit] for unit, _ in groupby(sounded) if unit in _NUMBERS)


def text_units(text: str) -> tuple[int, ...]:
    words = re.findall(r"[\w']+", text.lower())
    return tuple(unit for unit, _ in groupby(unit for word in words for unit in word_units(word)))
