"""Between words as they are said and as Moonshine writes them, with capitals, punctuation and digits."""

import re
from collections.abc import Sequence
from functools import lru_cache

from voice.asr.search.units import text_units

_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = dict(enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2))
DIGITS = {word: str(value) for value, word in enumerate(_SMALL)} | {
    word: f"{tens}0" for tens, word in _TENS.items()
}
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third"}
_WORD = re.compile(r"1st|2nd|3rd|\d+|[a-z][a-z']*|\+")


@lru_cache(8192)
def spoken(text: str) -> tuple[str, ...]:
    """The words. Three digits or more are read one by one, as a child counts pips."""
    return tuple(word for written in _WORD.findall(text.lower()) for word in _said(written).split())


@lru_cache(8192)
def written_units(text: str) -> tuple[int, ...]:
    return text_units(" ".join(spoken(text)))


def with_digits(words: Sequence[str]) -> list[str]:
    """With "twenty", "one" as "21"."""
    written: list[str] = []
    for before, word in zip(("", *words), words, strict=False):
        if before in _TENS.values() and word in _SMALL[1:10]:
            written[-1] = written[-1][0] + DIGITS[word]
        else:
            written.append(DIGITS.get(word, word))
    return written


def _said(written: str) -> str:
    if not written.isdecimal():
        return "plus" if written == "+" else _ORDINALS.get(written, written)
    if written == "100":
        return "hundred"
    if len(written) > 2 or written[0] == "0":
        return " ".join(_SMALL[int(digit)] for digit in written)
    tens, units = divmod(int(written), 10)
    return _SMALL[int(written)] if tens < 2 else f"{_TENS[tens]} {_SMALL[units] if units else ''}"
