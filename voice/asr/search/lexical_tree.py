"""A word graph seen a unit of sound at a time. Each part is worked out when the search first reaches it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from voice.asr.graph import END, WeightedWordGraph
from voice.asr.search.units import word_units

GRAMMAR_WEIGHT = 0.8
"""How much the graph's own chances count beside the sound's."""
NODES_KEPT = 512
BRANCHES_KEPT = 4096

Words = tuple[str, ...]


class Word(NamedTuple):
    text: str
    units: tuple[int, ...]
    chance: float
    then: int


class Branch:
    """The words after one node of the graph that begin with the same `depth` units, likeliest first."""

    __slots__ = ("_branches", "chance", "depth", "words")

    def __init__(self, words: list[Word], depth: int) -> None:
        self.words = words
        self.depth = depth
        self.chance = words[0].chance if words else 1.0
        """Of the likeliest of them, which is paid in advance (language model look-ahead)."""
        self._branches: dict[int, Branch] | None = None

    @property
    def ended(self) -> list[Word]:
        return [word for word in self.words if len(word.units) == self.depth]

    @property
    def branches(self) -> dict[int, "Branch"]:
        if self._branches is None:
            groups = defaultdict(list)
            for word in self.words:
                if len(word.units) > self.depth:
                    groups[word.units[self.depth]].append(word)
            self._branches = {unit: Branch(words, self.depth + 1) for unit, words in groups.items()}
        return self._branches


Step = tuple[float, int, Words, Branch]
"""Its chance, its unit, the words that are left behind if the unit begins another, and where it leads."""


class LexicalTree:
    def __init__(self, graph: WeightedWordGraph) -> None:
        self.graph = graph
        self.after = lru_cache(NODES_KEPT)(self._after)
        self.steps = lru_cache(BRANCHES_KEPT)(self._steps)

    def _after(self, node: int) -> tuple[Branch, float]:
        """The words that may follow a node, and the chance that the sentence ends there."""
        chances = {
            word: math.exp(GRAMMAR_WEIGHT * chance) for word, chance in self.graph.chances(node).items()
        }
        words = [
            Word(word, units, chances[word], then)
            for word, then in self.graph.following(node).items()
            if (units := word_units(word))
        ]
        return Branch(sorted(words, key=attrgetter("chance"), reverse=True), 0), chances.get(END, 0.0)

    def _steps(self, branch: Branch, last_unit: int) -> list[Step]:
        """The likeliest first."""
        steps = [
            (chance * deeper.chance / branch.chance, unit, ended, deeper)
            for chance, ended, place in self._places(branch, last_unit)
            for unit, deeper in place.branches.items()
            if unit != last_unit
        ]
        return sorted(steps, key=itemgetter(0), reverse=True)

    def _places(
        self, branch: Branch, last_unit: int, depth: int = 2
    ) -> Iterator[tuple[float, Words, Branch]]:
        """Where the search may be with no more sound. "Attacks skeleton" has one s, and "may I" one i."""
        yield 1.0, (), branch
        for word in branch.ended if depth else ():
            root = self.after(word.then)[0]
            yield word.chance, (word.text,), root
            if shared := root.branches.get(last_unit):
                for chance, ended, place in self._places(shared, last_unit, depth - 1):
                    yield word.chance * chance, (word.text, *ended), place
