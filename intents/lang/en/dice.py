"""Dice as people say and write them, and the same in notation: "two d six plus one" is 2d6+1."""

import re

from intents.lang.en.numbers import TENS, read_numbers

_SIZES = {"fours": 4, "sixes": 6, "eights": 8, "tens": 10, "twelves": 12, "twenties": 20}
_COUNT = "(a | an | the | <size> | a (pair | couple) of)"
DICE = (
    f"[{_COUNT}] d (<size> | percent | hundred | {' | '.join(_SIZES)}) | {_COUNT} (die | dice)"
    f" | [{_COUNT}] <number> sided (die | dice) | [a | the] percentile [die | dice]"
)
FURTHER_TERM = f"(plus [minus] | minus | [and] add | take away) ({DICE} | <size>) | and ({DICE})"
_HIGH = ("highest", "higher", "best", "better", "biggest", "bigger")
_LOW = ("lowest", "lower", "worst", "worse", "smallest", "smaller")
WHICH_COUNT = (
    f"[and] (drop | dropping | keep | keeping | take) [the] [<number>] ({' | '.join(_HIGH + _LOW)})"
    " [<number>] | [with | at] (advantage | disadvantage)"
)
WHICH_COUNT_IN_SHORT = "(k | kh | kl | dh | dl) [<number>]"
TYPED_DICE = "[<size>] (d <size> s | df)"
TYPED_TERM = "(plus | minus) (plus | minus) [plus | minus] <size>"
_BEYOND_IT = ("twice", "times", "x", "divided", "vs", "versus", "against", "reroll", "rerolling", "exploding")
NO_SUM = f"<size> | [<size>] ({' | '.join(_BEYOND_IT)}) [by | ones | <size> [s]]"
"""Typed after dice, it is passed on, so that the box can say that it cannot roll that."""

_AS_NUMERALS = {"pair": "2", "couple": "2"} | {word: str(sides) for word, sides in _SIZES.items()}
_SIDED = ("sided", "dice")
_ORDINARY_SIDES = 6
_SIGNS = {"plus": "+", "and": "+", "add": "+", "minus": "-", "take": "-"}
_SHORT_CHOICES = ("k", "kh", "kl", "dh", "dl")
_CHOICE_OPENERS = ("drop", "dropping", "keep", "keeping", "with", "at", "advantage", "disadvantage")
_SIGN = re.compile(r"\b((?:plus|minus|add|take|(?<!hundred )and)\b(?: (?:plus|minus|add|take|away)\b)*)")


def read_dice(words: tuple[str, ...]) -> str:
    """Numbers that were written apart stay apart, so that "d20 2" is refused and is never a d22."""
    if "df" in words or not set(words).isdisjoint(_BEYOND_IT):
        return " ".join(words)
    is_a_choice = not set(words).isdisjoint(_HIGH + _LOW)
    words = tuple(
        "keep" if word == "take" and is_a_choice and after != "away" else _AS_NUMERALS.get(word, word)
        for word, after in zip(words, (*words[1:], ""), strict=True)
    )
    starts = [at for at, word in enumerate(words) if word in (*_CHOICE_OPENERS, *_SHORT_CHOICES)]
    end = starts[0] if starts else len(words)
    choice = words[end:]
    rest = [at for at, word in enumerate(choice) if word in ("plus", "minus", "add", "take")]
    sums = (*words[: end - (words[end - 1] == "and")], *(choice[rest[0] :] if rest else ()))
    first, *others = _SIGN.split(" ".join(sums))
    terms = [_chosen(_term(first.split()), choice[: rest[0]] if rest else choice)]
    for sign, term in zip(others[::2], others[1::2], strict=True):
        is_taken = sum(_SIGNS.get(word) == "-" for word in sign.split()) % 2
        terms.append(("-" if is_taken else "+") + _term(term.split()))
    return "".join(terms)


def _term(words: list[str]) -> str:
    if "percentile" in words:
        return "1d100"
    if "d" in words:
        at = words.index("d")
        counts, sides = read_numbers(tuple(words[:at])), read_numbers(tuple(words[at:])) or (100,)
    elif "sided" in words:
        numbers = read_numbers(tuple(words))
        counts, sides = numbers[:-1], numbers[-1:]
        if words[0] in TENS and words[1:] in (["four", *_SIDED], ["six", *_SIDED], ["eight", *_SIDED]):
            counts, sides = (sides[0] // 10 * 10,), (sides[0] % 10,)  # Nobody owns twenty-six-sided dice.
    elif "die" in words or "dice" in words:
        counts, sides = read_numbers(tuple(words)), (_ORDINARY_SIDES,)
    else:
        return _apart(read_numbers(tuple(words)))
    return f"{_apart(counts or (1,))}d{_apart(sides)}"


def _apart(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def _chosen(dice: str, choice: tuple[str, ...]) -> str:
    if not choice:
        return dice
    count = _apart(read_numbers(choice) or (1,))
    if choice[0] in _SHORT_CHOICES:
        return f"{dice}{choice[0]}{count}"
    if choice[-1].endswith("advantage"):
        twice = f"2{dice[1:]}" if dice.startswith("1d") else dice
        return f"{twice}kh1" if choice[-1] == "advantage" else f"{twice}kl1"
    return f"{dice}{choice[0][0]}{'h' if any(word in _HIGH for word in choice) else 'l'}{count}"
