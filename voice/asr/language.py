"""How likely each word is to come next at one table.

Moonshine learnt from everyday English, in which "heats" and "over" are likelier than "hits" and "ogre".
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from voice.asr.ngrams import EDGE, START, History, NGrams

USUAL_COST = 3.8
"""Given back for each word, so that a sentence is not the likelier for being short."""
USUAL_WORD = 3e-5
MOST_FOLLOWERS = 80
FEW_MEMBERS = 3
"""Each of so few words has its class's whole chance, since a name is worth hearing."""


class Language:
    """A class is a term of the counts that stands for any of some words, such as the monsters' names."""

    def __init__(self, counts: Mapping[NGrams, float], classes: Mapping[str, Collection[str]]) -> None:
        """`counts` are mixed, each with its share."""
        self._counts = counts
        self._members = {term: sorted(words) for term, words in classes.items()}
        self._shares = {term: FEW_MEMBERS / max(len(words), FEW_MEMBERS) for term, words in classes.items()}
        self._classes_of = defaultdict(list)
        for term, words in classes.items():
            for word in words:
                self._classes_of[word].append(term)
        self.followers = lru_cache(512)(self._followers)
        self._step = lru_cache(16384)(self._scored)

    def is_usual(self, word: str) -> bool:
        return self._chance((), word) > USUAL_WORD

    def may_begin(self, letters: str) -> bool:
        """Whether a known word does so."""
        return letters in self._classes_of or any(one.terms[one.starting(letters)] for one in self._counts)

    def after(
        self, history: History, words: Iterable[str], *, may_go_on: bool = False
    ) -> tuple[float, History]:
        """The words' score, which is 0 for usual ones, and the history that they leave."""
        total = 0.0
        for word in words:
            score, history = self._step(history, word, may_go_on)
            total += score
        return total, history

    def ending(self, history: History) -> float:
        return math.log(self._chance(history, EDGE))

    def of_a_sentence(self, words: Iterable[str]) -> float:
        score, history = self.after(START, words)
        return score + self.ending(history)

    def _followers(self, history: History) -> list[tuple[str, float]]:
        """The words that most often come next, each with about its score."""
        chances: dict[str, float] = defaultdict(float)
        for one, share in self._counts.items():
            for term, chance in one.likeliest(history, MOST_FOLLOWERS):
                for word in self._members.get(term, (term,)):
                    chances[word] += share * chance * self._shares.get(term, 1.0)
        chances.pop(EDGE, None)
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_FOLLOWERS]
        return [(word, math.log(chances[word]) + USUAL_COST) for word in likeliest]

    def _scored(self, history: History, word: str, may_go_on: bool) -> tuple[float, History]:
        chances = {word: self._chance(history, word, may_go_on)}
        for term in self._classes_of.get(word, ()):
            chances[term] = self._shares[term] * self._chance(history, term)
        term = max(chances, key=chances.__getitem__)
        return math.log(sum(chances.values())) + USUAL_COST, (*history[1:], term)

    def _chance(self, history: History, term: str, may_go_on: bool = False) -> float:
        chance = NGrams.chance_of_a_start if may_go_on else NGrams.chance
        return sum(share * chance(one, history, term) for one, share in self._counts.items())
