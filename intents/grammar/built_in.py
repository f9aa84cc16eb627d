"""The built-in lists: a number, a run of numbers, and dice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from intents.grammar.network import Network
from intents.grammar.template import Template, optional, parse_template, repeat, series
from intents.grammar.word_graph import Graph
from intents.lang.en.numbers import NUMBER, UNDER_100, read_dice, read_numbers
from intents.meaning import SlotValue
from intents.words import Words

LONG_NUMERAL = "thousands"
"""Stands for a typed numeral above 999, so that too many dice are refused and not just ignored."""
MAX_NUMERAL_DIGITS = 18


@dataclass(frozen=True)
class BuiltIn:
    graph: Graph
    read: Callable[[Words], SlotValue]


@cache
def built_in(name: str, *, typed: bool = False) -> BuiltIn | None:
    if name == "number":
        return BuiltIn(_graph(parse_template(NUMBER)), lambda words: read_numbers(words)[0])
    if name == "numbers":
        number, joint = parse_template(NUMBER), parse_template("[and | plus] [a | an]")
        return BuiltIn(_graph(series(number, repeat(series(optional(joint), number)))), read_numbers)
    if name == "dice":
        size = f"({NUMBER} | {LONG_NUMERAL})" if typed else NUMBER
        count = f"(a | an | the | {size})"
        dice = f"[{count}] d {size} | {count} [{UNDER_100} sided] (die | dice)"
        return BuiltIn(_graph(parse_template(f"({dice}) [(plus | minus) {size}]")), read_dice)
    return None


def _graph(template: Template) -> Graph:
    return Graph(Network([template]))
