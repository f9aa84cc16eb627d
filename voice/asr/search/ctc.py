"""How well any run of units fits a sound, summed over all its timings (CTC prefix scoring).

Every score is a log-probability, taken against the likeliest unit of each frame. So 0 is a perfect fit.
"""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice.asr.search.phones import BLANK

Scores = NDArray[np.float64]

FLOOR = -11.0
"""The head is never trusted to rule a unit out."""


class Frames:
    def __init__(self, posteriors: NDArray[np.float32]) -> None:
        self.scores: Scores = np.maximum(posteriors - posteriors.max(axis=1, keepdims=True), FLOOR).astype(
            float
        )
        self.chances: Scores = np.exp(self.scores)
        self.held: Scores = np.pad(self.scores.cumsum(axis=0), ((1, 0), (0, 0))).T.copy()
        """For each unit, the score of holding it from the start up to each frame."""

    def empty(self) -> "Prefix":
        return Prefix(self, BLANK, self.held[BLANK], 0.0)

    def anywhere(self) -> "Prefix":
        """After whatever came before, for spotting a word."""
        return Prefix(self, BLANK, np.zeros(len(self.scores) + 1), 0.0)


class Prefix:
    """Some units, as the start of what was said."""

    def __init__(self, frames: Frames, unit: int, ending_at: Scores, score: float) -> None:
        self._frames = frames
        self._unit = unit
        self._longer: dict[int, Prefix] = {}
        self._onward: list[float] = []
        """The score with each unit added."""
        self.ending_at = ending_at
        """The score of these units being all that was said up to each frame."""
        self.score = score
        """With anything at all after them."""

    @property
    def whole(self) -> float:
        """With nothing after them."""
        return float(self.ending_at[-1])

    @property
    def rest(self) -> int:
        """For how many frames after these units nothing more is heard."""
        return int((self.ending_at > self.ending_at.max() - 1).sum())

    def then(self, units: Iterable[int], floor: float = -np.inf) -> "Prefix | None":
        """None as soon as the score falls below the floor."""
        prefix = self
        for unit in units:
            if unit != prefix._unit:
                if (prefix._onward or prefix._look_onward())[unit] < floor:
                    return None
                prefix = prefix._longer.get(unit) or prefix._extended(unit)
        return prefix

    def followed_by(self, units: Iterable[int]) -> "Prefix":
        return self.then(units) or self

    def then_anything(self, most_frames: int) -> "Prefix":
        """Followed by whatever fits best, for up to so long."""
        before = np.pad(self.ending_at, (most_frames, 0), constant_values=-np.inf)
        return Prefix(
            self._frames, BLANK, sliding_window_view(before, most_frames + 1).max(axis=1), self.score
        )

    def _look_onward(self) -> list[float]:
        before = self.ending_at[:-1]
        top = max(float(before.max()), -1e9)
        self._onward += (np.log(np.exp(before - top) @ self._frames.chances + 1e-300) + top).tolist()
        return self._onward

    def _extended(self, unit: int) -> "Prefix":
        """The unit is held for one frame or more, and then the blank for any number."""
        held, blank = self._frames.held[unit], self._frames.held[BLANK]
        sounding = np.empty_like(held)
        sounding[0] = -np.inf
        sounding[1:] = held[1:] + np.logaddexp.accumulate((self.ending_at - held)[:-1])
        ending_at = blank + np.logaddexp.accumulate(sounding - blank)
        self._longer[unit] = Prefix(self._frames, unit, ending_at, self._onward[unit])
        return self._longer[unit]
