"""The acoustic head: a small network of Talebox's own that says which sound each encoder state holds.

It is trained with CTC on speech in rooms, in babble and in high voices (`python -m bench.hearing.training`).
Moonshine's decoder guesses at everyday English when it cannot hear. The head has no such taste.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.asr.search.units import BLANK

Matrix = NDArray[np.float32]

DILATIONS = (1, 2, 1, 3)
"""One residual convolution, three states wide, for each."""


class AcousticHead:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self.weights = weights

    @classmethod
    def load(cls, path: Path) -> "AcousticHead":
        with np.load(path) as stored:
            names = [name for name in stored if not name.endswith(".scale")]
            return cls({name: stored[name] * stored[f"{name}.scale"] for name in names})

    def posteriors(self, states: Matrix) -> Matrix:
        """For each state, the log-probability of each unit of `voice.asr.search.units`."""
        hidden = affine(states, self.weights["input"])
        for layer, dilation in enumerate(DILATIONS):
            hidden += affine(with_neighbours(np.maximum(hidden, 0), dilation), self.weights[f"layer{layer}"])
        return log_softmax(affine(np.maximum(hidden, 0), self.weights["output"]))


def uncertainty(posteriors: Matrix) -> float:
    """The entropy for each unit that is heard."""
    chances = np.exp(posteriors)
    return float(-(chances * posteriors).sum() / max((1 - chances[:, BLANK]).sum(), 1))


def affine(inputs: Matrix, weights: Matrix) -> Matrix:
    """The last row of the weights is the bias."""
    outputs: Matrix = inputs @ weights[:-1]
    outputs += weights[-1]
    return outputs


def with_neighbours(rows: Matrix, distance: int) -> Matrix:
    padded = np.pad(rows, ((distance, distance), (0, 0)))
    return np.hstack([padded[: -2 * distance], rows, padded[2 * distance :]])


def log_softmax(scores: Matrix) -> Matrix:
    """In place."""
    scores -= scores.max(axis=-1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=-1, keepdims=True))
    return scores


def head_file(size: str) -> Path:
    return Path(__file__).with_name("heads") / f"{size}.npz"
