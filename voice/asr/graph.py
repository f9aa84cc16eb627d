"""The sentences that a recogniser listens for, as a graph of words."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Protocol

from voice.asr.language import Language

END = ""


class WordGraph(Protocol):
    """A deterministic automaton over lower-case words. Nodes may be built as they are first visited.

    A graph never changes, so a recogniser may cache what it derives from one, by identity.
    """

    @property
    def start(self) -> int: ...

    def following(self, node: int) -> Mapping[str, int]:
        """The words that may come next, each with the node that it leads to."""
        ...

    def is_end(self, node: int) -> bool:
        """Whether the words so far make a whole sentence."""
        ...

    @property
    def name_words(self) -> frozenset[str]:
        """The words that come from names at the table, which a recogniser may never have met."""
        ...

    def word_pairs(self) -> frozenset[tuple[str, str]]:
        """Every two words that can stand side by side, with "" for a sentence's start and end."""
        ...


class WeightedWordGraph(WordGraph, Hashable, Protocol):
    @property
    def fighter_words(self) -> frozenset[str]:
        """The name words of those who are in play, which are said far more often than the rest."""
        ...

    @property
    def language(self) -> Language:
        """Of all that is said at this table, and not only of the graph's sentences."""
        ...

    def chances(self, node: int) -> Mapping[str, float]:
        """The log-probability of each word that may come next, and of END where a sentence may end."""
        ...


def walk(graph: WordGraph, words: Iterable[str]) -> int | None:
    """The node that these words lead to, or None if no sentence starts with them."""
    node = graph.start
    for word in words:
        following = graph.following(node)
        if word not in following:
            return None
        node = following[word]
    return node


def sentence_chance(graph: WeightedWordGraph, words: Iterable[str]) -> float | None:
    """The log-probability of a whole sentence, or None if the graph lacks it."""
    node, total = graph.start, 0.0
    for word in words:
        if word not in graph.following(node):
            return None
        node, total = graph.following(node)[word], total + graph.chances(node)[word]
    return total + graph.chances(node)[END] if graph.is_end(node) else None
