"""A word graph that also knows which words people are likely to say.

"The knight attacks the goblin" and "um them bops them" are both sentences of the graph. In a noisy room
the first must win, so a word is as likely as it is common in the phrase files' own examples.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache

from intents.grammar.entries import Phrasebook
from intents.lang.en.numbers import COUNTING_WORDS, UNITS
from intents.lang.en.words import ARTICLE
from intents.words import words_of
from voice.asr.graph import END, WordGraph
from voice.asr.language import Language

FIGHTER_WEIGHT = 30.0
"""A word that no example uses has a weight of 1."""
NUMBER_WEIGHT = 6.0
SMALL_NUMBERS = UNITS[:10]
END_WEIGHT = 70.0
FLATTENING = 0.9
ANSWER_FACTOR = 35.0
"""For the words that begin an answer to the open question."""
HUM_COST = 6.0
ATTACK_FACTOR = 4
"""Attacks are a few of the examples, and most of what is said."""
NODES_KEPT = 256


class WeightedGraph:
    """Implements `voice.asr.graph.WeightedWordGraph`."""

    def __init__(
        self,
        graph: WordGraph,
        phrasebook: Phrasebook,
        fighter_words: frozenset[str],
        answer_words: Collection[str],
        language: Callable[[], Language],
    ) -> None:
        self.start = graph.start
        self.following = graph.following
        self.is_end = graph.is_end
        self.word_pairs = graph.word_pairs
        self.fighter_words = fighter_words - COUNTING_WORDS - {"number", ARTICLE}
        self._graph = graph
        self._hums = phrasebook.spoken_talk.hums
        self._weights = {
            **_example_weights(phrasebook),
            **{word: FIGHTER_WEIGHT for word in fighter_words - COUNTING_WORDS if not word.endswith("'s")},
            END: END_WEIGHT,
        }
        self._answer_words = answer_words
        self._language = language
        self._known_chances = lru_cache(NODES_KEPT)(self._chances)

    @property
    def name_words(self) -> frozenset[str]:
        return self._graph.name_words

    @cached_property
    def language(self) -> Language:
        return self._language()

    def chances(self, node: int) -> Mapping[str, float]:
        return self._known_chances(node)

    def _chances(self, node: int) -> Mapping[str, float]:
        following = self.following(node)
        words = [word for word, after in following.items() if word not in self._hums or after != node]
        weights = {word: self._weights.get(word, 1.0) for word in words + [END] * self.is_end(node)}
        if node == self.start:
            weights |= {word: weights[word] * ANSWER_FACTOR for word in self._answer_words if word in weights}
        total = sum(weights.values())
        hums = dict.fromkeys(following, -HUM_COST)
        return hums | {word: math.log(weight / total) for word, weight in weights.items()}


@lru_cache(4)
def _example_weights(phrasebook: Phrasebook) -> Mapping[str, float]:
    counts: Counter[str] = Counter()
    for entry in phrasebook.entries:
        for text, intent in entry.examples:
            names = {word for value in intent.slots.values() for word in words_of(str(value))}
            words = [word for word in words_of(text) if word not in names]
            counts.update(words * (ATTACK_FACTOR if entry.action == "attack" else 1))
    weights = {word: float((1 + count) ** FLATTENING) for word, count in counts.items()}
    return weights | dict.fromkeys(SMALL_NUMBERS, NUMBER_WEIGHT)
