"""A few sentences of a graph, as a graph of their own in which a search can afford to keep them all."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from voice.asr.graph import END, WeightedWordGraph


class Shortlist:
    """Implements `voice.asr.graph.WeightedWordGraph`. Words are as likely as they are in the whole graph."""

    start = 0

    def __init__(self, graph: WeightedWordGraph, sentences: Iterable[str]) -> None:
        self.name_words = graph.name_words
        self._sentences = [sentence.split() for sentence in sentences]
        self._following: list[dict[str, int]] = [{}]
        self._chances: list[dict[str, float]] = [{}]
        for words in self._sentences:
            node, original = self.start, graph.start
            for word in words:
                if word not in self._following[node]:
                    self._following[node][word] = len(self._following)
                    self._chances[node][word] = graph.chances(original)[word]
                    self._following.append({})
                    self._chances.append({})
                node, original = self._following[node][word], graph.following(original)[word]
            self._chances[node][END] = graph.chances(original)[END]

    def following(self, node: int) -> Mapping[str, int]:
        return self._following[node]

    def chances(self, node: int) -> Mapping[str, float]:
        return self._chances[node]

    def is_end(self, node: int) -> bool:
        return END in self._chances[node]

    def word_pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pair for words in self._sentences for pair in pairwise([END, *words, END]))
