"""A word graph seen a token at a time. Each part is worked out when the search first reaches it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from voice.asr.graph import END, WeightedWordGraph
from voice.asr.search.spelling import TENS, UNITS, Arcs, Spelling, spell
from voice.asr.search.tokens import Tokens

NODES_KEPT = 256
GRAPHS_KEPT = 4
WORDS_KEPT = 4096
GRAMMAR_WEIGHT = 0.7
"""How much the graph's own chances count beside the model's."""

_NO_ARCS = Arcs(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))


@dataclass(frozen=True)
class Openings:
    """The first tokens of all the words that may follow a node. `owners` indexes `words` for each arc."""

    arcs: Arcs
    owners: NDArray[np.intp]
    words: list[tuple[str, int]]
    ending: float | None
    """The log-probability that the sentence ends here, if it may."""


class Speller:
    """One model's spellings, and its last few graphs."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.spell = lru_cache(WORDS_KEPT)(self._spelling)
        self._graphs: list[TokenGraph] = []

    def graph(self, words: WeightedWordGraph) -> "TokenGraph":
        known = next((known for known in self._graphs if known.words is words), None) or TokenGraph(
            words, self
        )
        self._graphs = [known, *(other for other in self._graphs if other is not known)][:GRAPHS_KEPT]
        return known

    def _spelling(self, word: str, is_name: bool) -> Spelling:
        return spell(word, self.tokens, is_name=is_name)


class TokenGraph:
    def __init__(self, words: WeightedWordGraph, speller: Speller) -> None:
        self.words = words
        self.tokens = speller.tokens
        self._spell = speller.spell
        self._names = words.name_words
        self.openings = lru_cache(NODES_KEPT)(self._openings)

    def within(self, word: str, place: int) -> Arcs:
        return self._spell(word, word.removesuffix("'s") in self._names or word in self._names).get(
            place, _NO_ARCS
        )

    def _openings(self, node: int) -> Openings:
        following, chances = self.words.following(node), dict(self.words.chances(node))
        words = list(following.items())
        for ten in (ten for ten in TENS if ten in following):
            # "21" is two words of the graph at once.
            after, then = self.words.following(following[ten]), self.words.chances(following[ten])
            for unit in (unit for unit in UNITS[1:] if unit in after):
                words.append((f"{ten} {unit}", after[unit]))
                chances[f"{ten} {unit}"] = chances[ten] + then[unit]
        firsts = [self.within(word, 0) for word, _ in words]
        owners = np.repeat(np.arange(len(words)), [len(arcs.tokens) for arcs in firsts] or 0)
        priors = GRAMMAR_WEIGHT * np.array([chances[word] for word, _ in words], np.float32)
        firsts.append(_NO_ARCS)
        arcs = Arcs(
            np.concatenate([arcs.tokens for arcs in firsts]),
            np.concatenate([arcs.places for arcs in firsts]),
            np.concatenate([arcs.weights for arcs in firsts]) + priors[owners],
        )
        return Openings(arcs, owners, words, GRAMMAR_WEIGHT * chances[END] if END in chances else None)
