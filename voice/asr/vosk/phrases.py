"""A word graph as the list of phrases that Vosk counts into a bigram model, and its words read back."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from voice.asr.graph import END, WeightedWordGraph

UNKNOWN = "[unk]"
UNKNOWN_SHARE = 0.1
"""Listed only once, among thousands of phrases, it could never win."""
SAMPLE_SENTENCES = 300
LONGEST_SAMPLE = 20

Ways = Callable[[str], Sequence[tuple[str, ...]]]
"""The runs of the model's words by which a word can be heard."""


class Phrases:
    def __init__(self, graph: WeightedWordGraph, ways_to_hear: Ways) -> None:
        pairs = [[word for word in pair if word] for pair in sorted(graph.word_pairs())]
        words = {word for pair in pairs for word in pair}
        # A sound-alike made of the graph's own words would steal them.
        ways = {
            word: [way for way in ways_to_hear(word) if way == (word,) or not words.issuperset(way)]
            for word in sorted(words)
        }
        self._stands_for = {way: word for word in ways for way in ways[word] if way != (word,)}
        self.word_count = len(words)
        samples = list(_sample_sentences(graph))
        self.listed = [
            " ".join(part for word in run for part in ways[word][turn % len(ways[word])])
            for run in (*pairs, *samples)
            if run and all(ways.get(word) for word in run)
            for turn in range(max(len(ways[word]) for word in run))
        ]
        if self.listed and ways_to_hear(UNKNOWN):
            # A stranger stands where a name does, and other talk stands anywhere.
            strangers = [
                " ".join(UNKNOWN if word in graph.name_words else word for word in run)
                for run in samples
                if graph.name_words.intersection(run) and all(ways.get(word) == [(word,)] for word in run)
            ]
            self.listed += strangers + [UNKNOWN, f"{UNKNOWN} {UNKNOWN}"] * math.ceil(
                UNKNOWN_SHARE * len(self.listed) / 2
            )

    def read_back(self, text: str) -> list[str]:
        """With each sound-alike turned into the word that it stands for."""
        heard, words = text.split(), []
        while heard:
            length = 2 if tuple(heard[:2]) in self._stands_for else 1
            words.append(self._stands_for.get(tuple(heard[:length]), heard[0]))
            del heard[:length]
        return words


def _sample_sentences(graph: WeightedWordGraph) -> Iterator[list[str]]:
    """Whole sentences teach the bigrams which pairs are common, and where sentences start and end."""
    chance = random.Random(0)
    for _ in range(SAMPLE_SENTENCES):
        node, words = graph.start, list[str]()
        while len(words) < LONGEST_SAMPLE and (chances := graph.chances(node)):
            (word,) = chance.choices(list(chances), [math.exp(one) for one in chances.values()])
            if word == END:
                break
            words.append(word)
            node = graph.following(node)[word]
        yield words
