"""Fits the network by Adam, with dropout, and keeps a running average of its weights."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from intents.parse.learnt.network import (
    END,
    INPUT_SIZE,
    START,
    features,
    forward,
    hashed,
    input_vector,
    softmax,
)
from intents.parse.learnt.vectors import Floats
from intents.words import Words

Row = tuple[Words, str, str]
"""Words, label and state of play."""

FILTERS, BAG_SIZE, HIDDEN = 320, 32, 240
MOST_FEATURES = 20_000
BATCH = 96
RATE, BAG_RATE, DECAY = 0.003, 0.08, 0.02
DROPOUT, FEATURE_DROPOUT = 0.2, 0.25
AVERAGING = 0.998
LEVELS, BAG_LEVELS = 20, 8


class Fit:
    def __init__(self, rows: Sequence[Row], labels: Sequence[str]) -> None:
        self.labels = {label: at for at, label in enumerate(labels)}
        counts = Counter(one for words, _, state in rows for one in sorted(set(features(words, state))))
        by_hash = {hashed(one): one for one, _ in counts.most_common(MOST_FEATURES)}
        self.hashes = sorted(by_hash)
        self.rows_of = {by_hash[value]: at for at, value in enumerate(self.hashes)}
        self.random = np.random.default_rng(0)
        summary = FILTERS + BAG_SIZE + INPUT_SIZE
        self.weights = {
            "filters": self._noise(3 * INPUT_SIZE, FILTERS, 0.25),
            "filter_bias": np.zeros(FILTERS, np.float32),
            "hidden": self._noise(summary, HIDDEN, (2 / summary) ** 0.5),
            "hidden_bias": np.zeros(HIDDEN, np.float32),
            "out": self._noise(HIDDEN, len(labels), HIDDEN**-0.5),
            "out_bias": np.zeros(len(labels), np.float32),
        }
        self.bag = self._noise(len(self.hashes), BAG_SIZE, 0.01)
        self._bag_squares = np.full(len(self.hashes), 1e-6, np.float32)
        self._means, self._squares, self.averaged = (
            {name: np.zeros_like(one) for name, one in self.weights.items()} for _ in range(3)
        )
        self._steps = 0

    def epoch(self, rows: Sequence[Row], pace: float, chance: Random) -> float:
        """One pass, at this share of the full learning rate. Gives the mean loss."""
        return float(np.mean([self._step(batch, pace) for batch in _batches(rows, chance)]))

    def chances_of(self, rows: Sequence[Row], label: str) -> dict[Row, float]:
        found: dict[Row, float] = {}
        for batch in _batches(rows, Random(0)):
            inputs, counts = self._encoded(batch, 0.0)
            chances = softmax(forward(self.weights, inputs, counts @ self.bag).logits)
            found.update(zip(batch, chances[:, self.labels[label]].tolist(), strict=True))
        return found

    def stored(self) -> dict[str, NDArray[np.generic]]:
        unbiased = 1 - AVERAGING**self._steps
        stored = _in_levels("bag", self.bag, BAG_LEVELS)
        for name, one in self.averaged.items():
            stored |= _in_levels(name, one / unbiased, LEVELS)
        return stored | {
            "hashes": np.array(self.hashes, np.uint32),
            "labels": np.array(list(self.labels)),
        }

    def _noise(self, rows: int, columns: int, spread: float) -> Floats:
        return self.random.standard_normal((rows, columns), np.float32) * np.float32(spread)

    def _encoded(self, batch: Sequence[Row], dropout: float) -> tuple[Floats, sparse.csr_array]:
        inputs = np.array([[input_vector(word) for word in (START, *words, END)] for words, _, _ in batch])
        rows = [
            [self.rows_of[one] for one in features(words, state) if one in self.rows_of]
            for words, _, state in batch
        ]
        starts = np.cumsum([0, *map(len, rows)])
        kept = (self.random.random(starts[-1]) >= dropout) / np.float32(1 - dropout)
        kept[starts[:-1]] = 1  # The state of play is always known.
        return inputs, sparse.csr_array(
            (kept.astype(np.float32), np.concatenate(rows), starts), (len(batch), len(self.bag))
        )

    def _step(self, batch: Sequence[Row], pace: float) -> float:
        weights, everyone = self.weights, np.arange(len(batch))
        inputs, counts = self._encoded(batch, FEATURE_DROPOUT)
        kept = (self.random.random((len(batch), len(weights["hidden"])), np.float32) >= DROPOUT) / np.float32(
            1 - DROPOUT
        )
        seen = forward(weights, inputs, counts @ self.bag, kept.astype(np.float32))
        wanted = [self.labels[label] for _, label, _ in batch]
        error = softmax(seen.logits)
        loss = -np.log(error[everyone, wanted] + 1e-9).mean()
        error[everyone, wanted] -= 1
        error /= BATCH
        at_hidden = error @ weights["out"].T * (seen.hidden > 0)
        at_summary = at_hidden @ weights["hidden"].T * kept
        at_found = at_summary[:, :FILTERS] * (seen.summary[:, :FILTERS] > 0)
        at_phrases = (seen.phrases == seen.phrases.max(axis=1, keepdims=True)) * at_found[:, None]
        self._adam(
            pace,
            out=seen.hidden.T @ error,
            out_bias=error.sum(axis=0),
            hidden=seen.summary.T @ at_hidden,
            hidden_bias=at_hidden.sum(axis=0),
            filters=seen.windows.reshape(-1, 3 * INPUT_SIZE).T @ at_phrases.reshape(-1, FILTERS),
            filter_bias=at_found.sum(axis=0),
        )
        used, places = np.unique(counts.indices, return_inverse=True)
        narrow = sparse.csr_array((counts.data, places, counts.indptr), (len(batch), len(used)))
        gradient = narrow.T @ at_summary[:, FILTERS : FILTERS + BAG_SIZE]
        self._bag_squares[used] += (gradient**2).mean(axis=1)
        self.bag[used] -= pace * BAG_RATE * gradient / np.sqrt(self._bag_squares[used, None])
        return float(loss)

    def _adam(self, pace: float, **gradients: Floats) -> None:
        self._steps += 1
        rate = np.float32(pace * RATE * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps))
        for name, gradient in gradients.items():
            mean, square, weight = self._means[name], self._squares[name], self.weights[name]
            mean += 0.1 * (gradient - mean)
            # The floor keeps an unused weight's moments from becoming subnormal, which is very slow.
            mean += 1e-20
            square += 0.001 * (gradient**2 + 1e-16 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-7) + DECAY * weight)
            self.averaged[name] += (1 - AVERAGING) * (weight - self.averaged[name])


def _in_levels(name: str, weights: NDArray[np.floating], levels: int) -> dict[str, NDArray[np.generic]]:
    """Few levels compress well."""
    scale = np.quantile(np.abs(weights), 0.9995) / levels
    return {
        name: np.clip(np.rint(weights / scale), -127, 127).astype(np.int8),
        f"{name}_scale": np.array(scale, np.float32),
    }


def _batches(rows: Sequence[Row], chance: Random) -> list[list[Row]]:
    """Each of one length, so that nothing is padded."""
    by_length: dict[int, list[Row]] = defaultdict(list)
    for row in chance.sample(rows, len(rows)):
        by_length[len(row[0])].append(row)
    batches = [some[at : at + BATCH] for some in by_length.values() for at in range(0, len(some), BATCH)]
    return chance.sample(batches, len(batches))
