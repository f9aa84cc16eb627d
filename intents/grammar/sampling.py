"""Random sentences of a template or a graph, for self-checks and tests."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from intents.grammar.template import Choice, Series, Slot, Template
from voice.asr.graph import WordGraph

_CHANCE_OF_ENDING = 0.7


def sample_sentence(
    template: Template, fill: Callable[[Slot], Sequence[WordGraph]], chance: Random
) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, Slot):
        yield from wander(chance.choice(fill(template)), chance)
    elif isinstance(template, Choice):
        yield from sample_sentence(chance.choice(template.parts), fill, chance)
    elif isinstance(template, Series):
        for part in template.parts:
            yield from sample_sentence(part, fill, chance)


def wander(graph: WordGraph, chance: Random) -> Iterator[str]:
    node = graph.start
    while (following := graph.following(node)) and not (
        graph.is_end(node) and chance.random() < _CHANCE_OF_ENDING
    ):
        word = chance.choice(list(following))
        yield word
        node = following[word]
