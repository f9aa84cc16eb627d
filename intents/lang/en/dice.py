"""Dice as people say and write them, and the same in notation: "two d six plus one" is 2d6+1."""

import re

from intents.lang.en.numbers import read_numbers

_COUNT = "(a | an | the | <size>)"
DICE = (
    f"[{_COUNT}] d (<size> | percent) | {_COUNT} (die | dice) | [{_COUNT}] <number> sided (die | dice)"
    " | [a | the] percentile [die | dice]"
)
FURTHER_TERM = f"(plus [minus] | minus | [and] add | take away) ({DICE} | <size>) | and ({DICE})"
WHICH_COUNT = (
    "[and] (drop | dropping | keep | keeping) [the] [<number>] (lowest | highest | best | worst) [<number>]"
    " | [with | at] (advantage | disadvantage)"
)
WHICH_COUNT_IN_SHORT = "(kh | kl | dh | dl) [<number>]"
NO_SUM = "[times | x | divided by] <size>"
"""Typed after dice, it is passed on, so that the box can say that it cannot roll that."""

_ORDINARY_SIDES = 6
_SIGNS = {"plus": "+", "and": "+", "add": "+", "minus": "-", "take": "-"}
_SHORT_CHOICES = ("kh", "kl", "dh", "dl")
_CHOICE_OPENERS = ("drop", "dropping", "keep", "keeping", "with", "at", "advantage", "disadvantage")
_HIGH = ("highest", "best", "biggest")
_SIGN = re.compile(r"\b((?:plus|minus|add|take|(?<!hundred )and)\b(?: (?:plus|minus|add|take|away)\b)*)")


def read_dice(words: tuple[str, ...]) -> str:
    """Numbers that were written apart stay apart, so that "d20 2" is refused and is never a d22."""
    starts = [at for at, word in enumerate(words) if word in (*_CHOICE_OPENERS, *_SHORT_CHOICES)]
    end = starts[0] if starts else len(words)
    choice = words[end:]
    rest = [at for at, word in enumerate(choice) if word in ("plus", "minus")]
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
