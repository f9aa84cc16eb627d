"""A small network that gives each step of a sequence a chance of each phone, or of none (CTC)."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

DILATIONS = (1, 2, 1, 3, 1, 2)
"""Of the residual convolutions in turn, each three steps wide. A network may have fewer."""


class Labeller:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self.weights = weights

    @classmethod
    def load(cls, path: Path) -> "Labeller":
        with np.load(path) as stored:
            names = [name for name in stored if not name.endswith(".scale")]
            return cls({name: stored[name] * stored[f"{name}.scale"] for name in names})

    def posteriors(self, steps: Matrix) -> Matrix:
        """For each step, the log-probability of each of `voice.asr.search.phones.PHONES`."""
        hidden = affine(steps, self.weights["input"])
        for layer, dilation in layers_of(self.weights):
            hidden += affine(with_neighbours(np.maximum(hidden, 0), dilation), self.weights[layer])
        return log_softmax(affine(np.maximum(hidden, 0), self.weights["output"]))


def layers_of(weights: Mapping[str, Matrix]) -> list[tuple[str, int]]:
    """Each convolution's name and dilation."""
    return [(f"layer{at}", dilation) for at, dilation in enumerate(DILATIONS) if f"layer{at}" in weights]


def affine(inputs: Matrix, weights: Matrix) -> Matrix:
    """The last row of the weights is the bias."""
    outputs: Matrix = inputs @ weights[:-1]
    outputs += weights[-1]
    return outputs


def with_neighbours(rows: Matrix, distance: int) -> Matrix:
    wide = np.zeros((len(rows), 3, rows.shape[1]), rows.dtype)
    wide[distance:, 0], wide[:, 1], wide[:-distance, 2] = rows[:-distance], rows, rows[distance:]
    return wide.reshape(len(rows), -1)


def log_softmax(scores: Matrix) -> Matrix:
    """In place."""
    scores -= scores.max(axis=-1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=-1, keepdims=True))
    return scores
