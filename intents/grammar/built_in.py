"""The built-in lists: a number, a run of numbers, and dice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from intents.grammar.network import Network
from intents.grammar.template import (
    Choice,
    RuleName,
    Series,
    Template,
    choice,
    optional,
    parse_template,
    repeat,
    series,
)
from intents.grammar.word_graph import Graph
from intents.lang.en import dice
from intents.lang.en.numbers import NUMBER, read_numbers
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
        number = parse_template(NUMBER)
        rules = {"number": number, "size": choice([number, LONG_NUMERAL]) if typed else number}
        texts = (
            dice.DICE + f" | {dice.TYPED_DICE}" * typed,
            dice.FURTHER_TERM + f" | {dice.TYPED_TERM} | {dice.NO_SUM}" * typed,
            dice.WHICH_COUNT + f" | {dice.WHICH_COUNT_IN_SHORT}" * typed,
        )
        first, further, which = (_with_rules(parse_template(text), rules) for text in texts)
        return BuiltIn(
            _graph(series(first, optional(which), repeat(further), optional(which))), dice.read_dice
        )
    return None


def _graph(template: Template) -> Graph:
    return Graph(Network([template]))


def _with_rules(template: Template, rules: Mapping[str, Template]) -> Template:
    if isinstance(template, RuleName):
        return rules[template.name]
    if isinstance(template, Series | Choice) and template.parts:
        return type(template)(tuple(_with_rules(part, rules) for part in template.parts))
    return template
