"""Other ways to write and say a name: "Dr. Fizz" is Doctor Fizz, and "Ada IV" is Ada the fourth."""

from itertools import product

from intents.lang.en.numbers import ORDINALS, UNITS
from voice.tts.speakable import SUFFIXES, TITLES

_TITLES = [(short.lower(), long.lower()) for short, long in (TITLES | SUFFIXES | {"Gen": "General"}).items()]
_ROMAN = [
    tens + units
    for tens in ("", "X")
    for units in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]
_MOST_WAYS = 12
_IN_FIGURES = {str(number): word for number, word in enumerate(ORDINALS, 1)}
"""Less their endings: the "8" of "8th"."""


def ways_to_say(name: str) -> tuple[str, ...]:
    """The name itself comes first."""
    words = name.split()
    ways = [_ways(word) if len(words) > 1 else (word,) for word in words]
    last = "".join(words[-1:]).lower()
    last = _IN_FIGURES.get(last[:-2], last)
    if len(words) > 1 and words[-1].upper() in _ROMAN:
        number = _ROMAN.index(words[-1].upper())
        ways[-1] = (words[-1], f"the {ORDINALS[number - 1]}", UNITS[number])
    elif len(words) > 2 and words[-2].lower() == "the" and last in ORDINALS[:-1]:
        ways[-2:] = [(" ".join(words[-2:]), _ROMAN[ORDINALS.index(last) + 1])]
    return tuple(" ".join(way) for way, _ in zip(product(*ways), range(_MOST_WAYS), strict=False))


def _ways(word: str) -> tuple[str, ...]:
    plain = word.lower().removesuffix(".")
    return (word, *(other for title in _TITLES if plain in title for other in title if other != plain))
