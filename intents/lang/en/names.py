"""Other ways to write and say a name: "Dr. Fizz" is Doctor Fizz, and "Ada IV" is Ada the fourth."""

from itertools import product

from intents.lang.en.numbers import ORDINALS, UNITS

_TITLES = (
    *(("dr", "doctor"), ("mr", "mister"), ("mrs", "missus"), ("ms", "miz"), ("st", "saint")),
    *(("prof", "professor"), ("capt", "captain"), ("sgt", "sergeant"), ("gen", "general")),
    *(("lt", "lieutenant"), ("jr", "junior"), ("sr", "senior")),
)
_ROMAN = [
    tens + units
    for tens in ("", "X")
    for units in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]
_MOST_WAYS = 12


def ways_to_say(name: str) -> tuple[str, ...]:
    """The name itself comes first."""
    words = name.split()
    ways = [_ways(word) if len(words) > 1 else (word,) for word in words]
    if len(words) > 1 and words[-1] in _ROMAN:
        number = _ROMAN.index(words[-1])
        ways[-1] = (words[-1], f"the {ORDINALS[number - 1]}", UNITS[number])
    elif len(words) > 2 and words[-2].lower() == "the" and words[-1].lower() in ORDINALS[:-1]:
        ways[-2:] = [(" ".join(words[-2:]), _ROMAN[ORDINALS.index(words[-1].lower()) + 1])]
    return tuple(" ".join(way) for way, _ in zip(product(*ways), range(_MOST_WAYS), strict=False))


def _ways(word: str) -> tuple[str, ...]:
    plain = word.lower().removesuffix(".")
    return (word, *(other for title in _TITLES if plain in title for other in title if other != plain))
