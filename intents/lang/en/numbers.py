"""Numbers and dice in words."""

UNITS: tuple[str, ...] = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS: tuple[str, ...] = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINALS: tuple[str, ...] = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
    *("eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth"),
    *("eighteenth", "nineteenth", "twentieth"),
)
COUNTING_WORDS = frozenset((*UNITS, *TENS, *ORDINALS, "hundred"))

APART = ","
"""Stands between two numbers that were written apart."""
NUMBER_WORDS = frozenset((*UNITS, *TENS, "hundred", "plus", "minus", "die", "dice", "sided"))

_VALUES = {word: value for value, word in enumerate(UNITS)} | {
    word: 10 * tens for tens, word in enumerate(TENS, 2)
}
_DIGIT = f"({'|'.join(UNITS[1:10])})"
UNDER_100 = f"({'|'.join(UNITS[1:])} | ({'|'.join(TENS)}) [{_DIGIT}])"
NUMBER = f"(zero | {UNDER_100} | (a|{_DIGIT}) hundred [[and] {UNDER_100}])"


def spell_number(number: int) -> tuple[str, ...]:
    """The English words for a number from 0 to 999."""
    if number < len(UNITS):
        return (UNITS[number],)
    if number < 100:
        return (TENS[number // 10 - 2], *(spell_number(number % 10) if number % 10 else ()))
    return (UNITS[number // 100], "hundred", *(("and", *spell_number(number % 100)) if number % 100 else ()))


def read_numbers(words: tuple[str, ...]) -> tuple[int, ...]:
    """Each number takes as many words as it can: "twenty one" is 21, and "twenty and one" is 20 and 1."""
    numbers: list[int] = []
    room = 0
    for earlier, word in zip(("", *words), words, strict=False):
        value = int(word) if word.isdecimal() else _VALUES.get(word)
        if word == "hundred":
            if earlier not in _VALUES:
                numbers.append(1)
            numbers[-1] *= 100
            room = 100
        elif value is None:
            room = room if (earlier, word) == ("hundred", "and") else 0
        else:
            if 0 < value < room:
                numbers[-1] += value
            else:
                numbers.append(value)
            room = 10 if word in TENS else 0
    return tuple(numbers)
