"""How near in meaning a sentence is to an example: their words are paired off by their vectors."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from intents.parse.learnt.terms import ROLES
from intents.parse.learnt.vectors import DIMENSIONS, Floats, unit, word_vector
from intents.words import Words, bare
from voice.phonetics import run_together

_UNRELATED = 0.18
_SYNONYMS = 0.55
"""Cosines, between which a pair of words counts for more and more..."""
_BEST_FOR_ANOTHER_WORD = 0.85
"""...up to this, where the same word counts 1."""
_WEIGHT_OF_A_ROLE = 7.0
_HEAVIEST = 14.0
_ENDINGS = ("ing", "es", "ed", "s", "e", "y")


@dataclass(frozen=True)
class Likeness:
    said: float
    """The share of the sentence that the example accounts for."""
    example: float
    """The share of the example that was said."""
    shares_a_word: bool

    @property
    def both(self) -> float:
        return 2 * self.said * self.example / (self.said + self.example or 1)


@dataclass(frozen=True)
class _Bag:
    stems: np.ndarray[tuple[int], np.dtype[np.str_]]
    directions: Floats
    weights: Floats


def likeness(said: Words, example: Words) -> Likeness:
    if not said or not example:
        return Likeness(0.0, 0.0, False)
    ours, theirs = _bag(said), _bag(example)
    same = ours.stems[:, None] == theirs.stems[None, :]
    near = np.clip((ours.directions @ theirs.directions.T - _UNRELATED) / (_SYNONYMS - _UNRELATED), 0, 1)
    pairs = np.where(same, 1.0, _BEST_FOR_ANOTHER_WORD * near)
    return Likeness(
        float(pairs.max(axis=1) @ ours.weights), float(pairs.max(axis=0) @ theirs.weights), bool(same.any())
    )


@lru_cache(2048)
def _bag(words: Words) -> _Bag:
    vectors = [np.zeros(DIMENSIONS, np.float32) if word in ROLES else word_vector(word) for word in words]
    weights = np.array(
        [min(np.linalg.norm(one), _HEAVIEST) or _WEIGHT_OF_A_ROLE for one in vectors], np.float32
    )
    stems = np.array([word if word in ROLES else _stem(word) for word in words])
    return _Bag(stems, np.stack([unit(one) for one in vectors]), weights / weights.sum())


def _stem(word: str) -> str:
    """By sound, so that "pause prints" are the paw prints."""
    word = bare(word)
    ending = next((one for one in _ENDINGS if word.endswith(one) and len(word) > len(one) + 2), "")
    return run_together(word.removesuffix(ending))
