"""The built-in lists: a number, a run of numbers, and dice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from intents.grammar.network import Network
from intents.grammar.template import Template, optional, parse_template, repeat, series
from intents.grammar.word_graph import Graph
from intents.meaning import SlotValue
from intents.words import TENS, UNITS, Words

LONG_NUMERAL = "thousands"
"""Stands for a typed numeral above 999, so that too many dice are refused and not just ignored."""
MAX_NUMERAL_DIGITS = 18

NUMBER_WORDS = frozenset((*UNITS, *TENS, "hundred", "plus", "minus", "die", "dice", "sided"))

_VALUES = {word: value for value, word in enumerate(UNITS)} | {
    word: 10 * tens for tens, word in enumerate(TENS, 2)
}
_DIGIT = f"({'|'.join(UNITS[1:10])})"
_UNDER_100 = f"({'|'.join(UNITS[1:])} | ({'|'.join(TENS)}) [{_DIGIT}])"
_NUMBER = f"(zero | {_UNDER_100} | (a|{_DIGIT}) hundred [[and] {_UNDER_100}])"
_ORDINARY_SIDES = 6


@dataclass(frozen=True)
class BuiltIn:
    graph: Graph
    read: Callable[[Words], SlotValue]


@cache
def built_in(name: str, *, typed: bool = False) -> BuiltIn | None:
    if name == "number":
        return BuiltIn(_graph(parse_template(_NUMBER)), lambda words: read_numbers(words)[0])
    if name == "numbers":
        number, joint = parse_template(_NUMBER), parse_template("[and | plus] [a | an]")
        return BuiltIn(_graph(series(number, repeat(series(optional(joint), number)))), read_numbers)
    if name == "dice":
        size = f"({_NUMBER} | {LONG_NUMERAL})" if typed else _NUMBER
        count = f"(a | an | the | {size})"
        dice = f"[{count}] d {size} | {count} [{_UNDER_100} sided] (die | dice)"
        return BuiltIn(_graph(parse_template(f"({dice}) [(plus | minus) {size}]")), _read_dice)
    return None


def read_numbers(words: Words) -> tuple[int, ...]:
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


def _graph(template: Template) -> Graph:
    return Graph(Network([template]))


def _read_dice(words: Words) -> str:
    bonus = ""
    for word, sign in (("plus", "+"), ("minus", "-")):
        if word in words:
            at = words.index(word)
            words, bonus = words[:at], f"{sign}{read_numbers(words[at:])[0]}"
    if "d" in words:
        at = words.index("d")
        counts, sides = read_numbers(words[:at]), read_numbers(words[at:])[0]
    elif "sided" in words:
        numbers = read_numbers(words)
        counts, sides = numbers[:-1], numbers[-1]
    else:
        counts, sides = read_numbers(words), _ORDINARY_SIDES
    return f"{counts[0] if counts else 1}d{sides}{bonus}"
