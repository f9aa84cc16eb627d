"""How families talk at the table, as the chance of each word after the last (a bigram model).

Moonshine learnt from everyday English, in which "heats" and "over" are likelier than "hits" and "ogre".
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from voice.asr.graph import WeightedWordGraph
from voice.asr.search.written import DIGITS

WORD_PAIRS_FILE = Path(__file__).with_name("word-pairs.npz")
EDGE = ""
NAME = "@"
NUMBER = "#"
UNHEARD_OF = "?"
USUAL_WORD = 3e-5
MOST_FOLLOWERS = 150
_WORDS_OF_A_TERM = {EDGE: [], NAME: [], NUMBER: list(DIGITS)[2:7]}
DISCOUNT = 0.75
UNKNOWN_WORD = 1e-6
USUAL_COST = 4.5
"""Given back for each word, so that a sentence is not the likelier for being short."""


def term_of(word: str) -> str:
    """A "one" is as often no number: "the big one"."""
    return NUMBER if word in DIGITS and word != "one" else word


class WordPairs:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._words: list[str] = stored["words"].tobytes().decode().split(" ")
            counts, (firsts, seconds, together) = stored["counts"], stored["pairs"].astype(np.int64)
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._alone = counts / counts.sum()
        self._pairs = firsts * len(counts) + seconds
        self._shares = (together - DISCOUNT) / counts[firsts]
        self._left_over = 1 - np.bincount(firsts, self._shares, len(counts))
        self.followers = lru_cache(256)(self._followers)
        self.chance = lru_cache(8192)(self._chance)

    def is_usual(self, word: str) -> bool:
        return word in DIGITS or self.chance(UNHEARD_OF, word, False) > USUAL_WORD

    def _followers(self, before: str) -> list[str]:
        """The words that most often come next."""
        first = self._numbers.get(before, -1)
        start, end = self._pairs.searchsorted([first * len(self._words), (first + 1) * len(self._words)])
        likeliest = start + np.argsort(-self._shares[start:end])[:MOST_FOLLOWERS]
        terms = (self._words[number] for number in self._pairs[likeliest] % len(self._words))
        return [word for term in terms for word in _WORDS_OF_A_TERM.get(term, [term])]

    def _chance(self, before: str, term: str, may_go_on: bool) -> float:
        first, second = self._numbers.get(before), self._numbers.get(term)
        alone = UNKNOWN_WORD if second is None else self._alone[second]
        if may_go_on:
            longer = slice(bisect_left(self._words, term), bisect_left(self._words, f"{term}~"))
            alone = self._alone[longer].max(initial=alone)
        if first is None:
            return float(alone)
        chance = self._left_over[first] * alone
        if second is not None:
            at = min(
                self._pairs.searchsorted(pair := first * len(self._words) + second), len(self._pairs) - 1
            )
            chance += self._shares[at] * (self._pairs[at] == pair)
        return float(chance)


class Language:
    """The word pairs at one table."""

    def __init__(self, graph: WeightedWordGraph) -> None:
        self._pairs = _word_pairs()
        self.followers = self._pairs.followers
        self.names = graph.fighter_words | {
            word for word in graph.name_words if not word.endswith("'s") and not self._pairs.is_usual(word)
        }

    def after(self, before: str, words: Iterable[str], *, may_go_on: bool = False) -> tuple[float, str]:
        """The words' score, which is 0 for usual ones, and what the last one counts as."""
        score = 0.0
        for word in words:
            terms = [term_of(word), NAME] if word.removesuffix("'s") in self.names else [term_of(word)]
            chance, before = max((self._pairs.chance(before, term, may_go_on), term) for term in terms)
            score += math.log(chance) + USUAL_COST
        return score, before

    def ending(self, before: str) -> float:
        return math.log(self._pairs.chance(before, EDGE, False))

    def of_a_sentence(self, words: Iterable[str]) -> float:
        score, last = self.after(EDGE, words)
        return score + self.ending(last)


@cache
def _word_pairs() -> WordPairs:
    return WordPairs(WORD_PAIRS_FILE)
