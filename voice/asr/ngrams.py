"""The chance of each term after the last three, from counts in some sentences (interpolated Kneser-Ney)."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

ORDER = 4
EDGE = "."
"""Stands before a sentence and after it."""
DISCOUNT = 0.8
UNKNOWN_TERM = 5e-6
HISTORIES_KEPT = 128

History = tuple[str, ...]
START: History = (EDGE,) * (ORDER - 1)


class NGrams:
    """A run of terms is held as one number, whose digits are the terms' own."""

    def __init__(self, sentences: Iterable[str]) -> None:
        stream = f" {' '.join(START)} ".join(["", *sentences, ""]).split()
        self.terms = sorted(set(stream))
        self._numbers = {term: number for number, term in enumerate(self.terms)}
        self._base = len(self.terms) + 1
        numbers = np.fromiter(map(self._numbers.__getitem__, stream), np.int64, len(stream))
        windows = np.lib.stride_tricks.sliding_window_view(numbers, ORDER)
        is_padding = (windows[:, -2:] == self._numbers[EDGE]).all(axis=1)
        runs = (windows @ self._base ** np.arange(ORDER)[::-1])[~is_padding]
        self._counted: list[tuple[NDArray[np.int64], NDArray[np.float32]]] = []
        for length in range(ORDER, 0, -1):
            # A shorter run counts once for each term that was seen before it.
            runs, counts = np.unique(runs % self._base**length, return_counts=True)
            self._counted.insert(0, (runs, counts.astype(np.float32)))
        alone = self._counted[0][1]
        self._alone = np.append(alone / alone.sum(), np.float32(UNKNOWN_TERM))
        self._after = lru_cache(HISTORIES_KEPT)(self._chances_after)

    def chance(self, history: History, term: str) -> float:
        return float(self._after(history)[self._numbers.get(term, -1)])

    def chance_of_a_start(self, history: History, letters: str) -> float:
        """Of the likeliest term that begins so."""
        chances = self._after(history)
        return float(chances[self.starting(letters)].max(initial=chances[-1]))

    def starting(self, letters: str) -> slice:
        """Where the terms are that begin so."""
        return slice(bisect_left(self.terms, letters), bisect_left(self.terms, f"{letters}~"))

    def likeliest(self, history: History, count: int) -> Iterator[tuple[str, float]]:
        """In no order, each with its chance."""
        chances = self._after(history)[:-1]
        places = np.argpartition(-chances, min(count, len(chances) - 1))[:count]
        return zip(map(self.terms.__getitem__, places.tolist()), chances[places].tolist(), strict=True)

    def _chances_after(self, history: History) -> NDArray[np.float32]:
        """The last is that of a term that was never seen."""
        if not history:
            return self._alone
        chances, first = self._after(history[1:]), 0
        for term in history:
            first = (first + self._numbers.get(term, self._base - 1)) * self._base
        runs, counts = self._counted[len(history)]
        seen = slice(*runs.searchsorted([first, first + self._base]))
        if total := counts[seen].sum():
            chances = chances * (DISCOUNT * len(counts[seen]) / total)
            chances[runs[seen] - first] += (counts[seen] - DISCOUNT) / total
        return chances
