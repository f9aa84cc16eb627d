"""Gradient descent on a labeller, with the CTC loss and Muon. It is small enough for numpy."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voice.asr.search.labeller import Labeller, Matrix, affine, layers_of, log_softmax, with_neighbours
from voice.asr.search.phones import BLANK, MEMBERS, PHONES, UNITS

LEARNING_RATE = 0.03
MOMENTUM = 0.9
WARM_UP = 20
WEIGHT_DECAY = 0.03
WHITENING_FLOOR = 0.5
_ONE_HOT = np.eye(len(UNITS))


@dataclass(frozen=True)
class Recipe:
    layers: int
    width: int
    epochs: int
    batch: int
    dropout: float


@dataclass(frozen=True)
class Example:
    states: NDArray[np.float16]
    units: Sequence[int]


def train(examples: Sequence[Example], recipe: Recipe) -> Iterator[tuple[float, Labeller]]:
    """After each epoch, its loss for each unit and the labeller so far."""
    rng = np.random.default_rng(0)
    sample = np.concatenate([one.states for one in examples[:: len(examples) // 200 + 1]]).astype(np.float32)
    centre = sample.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(sample.T))
    whitening = (axes / np.sqrt(variances + WHITENING_FLOOR * np.median(variances)) @ axes.T).astype(
        np.float32
    )
    weights = first_weights(len(centre), recipe, rng)
    momenta = {name: np.zeros_like(one) for name, one in weights.items()}
    steps, step = recipe.epochs * -(-len(examples) // recipe.batch), 0
    for _ in range(recipe.epochs):
        total = 0.0
        for batch in _batches(examples, recipe.batch, rng):
            states = (np.concatenate([one.states for one in batch]) - centre) @ whitening
            states *= (rng.random(states.shape, np.float32) > recipe.dropout) / np.float32(1 - recipe.dropout)
            loss, slopes = gradients(weights, states, batch)
            total, step = total + loss, step + 1
            rate = LEARNING_RATE * min(step / WARM_UP, 1, 1.25 * (1 - step / steps))
            for name, slope in slopes.items():
                momenta[name] = MOMENTUM * momenta[name] + slope
                update = orthogonalised(slope + MOMENTUM * momenta[name])
                weights[name] -= rate * (update + WEIGHT_DECAY * weights[name])
        scaled = whitening @ weights["input"][:-1]
        folded = np.vstack([scaled, weights["input"][-1] - centre @ scaled])
        head = Labeller({name: one.copy() for name, one in weights.items()} | {"input": folded})
        yield total / sum(len(one.units) for one in examples), head


def orthogonalised(tall: Matrix) -> Matrix:
    """Muon's step: a Newton-Schulz iteration brings every singular value near to 1."""
    tall = tall / (np.linalg.norm(tall) + np.float32(1e-9))
    for _ in range(4):
        gram = tall.T @ tall
        tall = 3.4445 * tall + tall @ (2.0315 * gram @ gram - 4.775 * gram)
    return tall


def as_file(head: Labeller) -> bytes:
    """Eight bits a weight."""
    stored = {}
    for name, weights in head.weights.items():
        scale = stored[f"{name}.scale"] = np.abs(weights).max(axis=1, keepdims=True) / 127
        stored[name] = np.round(weights / scale).astype(np.int8)
    file = io.BytesIO()
    np.savez_compressed(file, **stored)
    return file.getvalue()


def first_weights(state_size: int, recipe: Recipe, rng: np.random.Generator) -> dict[str, Matrix]:
    width = recipe.width
    shapes = {f"layer{layer}": (3 * width, width) for layer in range(recipe.layers)}
    shapes |= {"input": (state_size, width), "output": (width, len(PHONES))}
    return {
        name: rng.standard_normal((rows + 1, columns), np.float32) * np.float32(0.6 / rows**0.5)
        for name, (rows, columns) in shapes.items()
    }


def gradients(
    weights: Mapping[str, Matrix], states: Matrix, batch: Sequence[Example]
) -> tuple[float, dict[str, Matrix]]:
    """`states` are the batch's, end to end."""
    inputs = {"input": states}
    hidden = affine(states, weights["input"])
    for name, dilation in layers_of(weights):
        inputs[name] = with_neighbours(np.maximum(hidden, 0), dilation)
        hidden += affine(inputs[name], weights[name])
    inputs["output"] = np.maximum(hidden, 0)
    loss, slope = _ctc(np.exp(log_softmax(affine(inputs["output"], weights["output"]))), batch)

    def of(name: str) -> Matrix:
        return np.vstack([inputs[name].T @ slope, slope.sum(axis=0)])

    slopes = {"output": of("output")}
    slope = slope @ weights["output"][:-1].T * (hidden > 0)
    for name, dilation in reversed(layers_of(weights)):
        slopes[name] = of(name)
        before, here, after = np.hsplit(slope @ weights[name][:-1].T, 3)
        here[:-dilation] += before[dilation:]
        here[dilation:] += after[:-dilation]
        slope += here * (np.hsplit(inputs[name], 3)[1] > 0)
    return loss, slopes | {"input": of("input")}


def _batches(examples: Sequence[Example], size: int, rng: np.random.Generator) -> Iterator[list[Example]]:
    """Of like lengths, so that little time goes on padding."""
    order = np.argsort([len(one.states) for one in examples] * rng.uniform(0.7, 1.3, len(examples)))
    for start in rng.permutation(range(0, len(order), size)):
        yield [examples[at] for at in order[start : start + size]]


def _ctc(chances: Matrix, batch: Sequence[Example]) -> tuple[float, Matrix]:
    """The loss and its slope at the logits, by the forward-backward algorithm. No unit is ever doubled."""
    edges = list(pairwise(np.cumsum([0, *(len(one.states) for one in batch)])))
    paths = [np.insert(np.array(one.units, int), range(len(one.units) + 1), BLANK) for one in batch]
    of_units = chances @ MEMBERS + 1e-12
    # Each example runs forwards in one row, and backwards in the next.
    emitted = np.ones((max(len(one.states) for one in batch), 2 * len(batch), max(map(len, paths))))
    for row, ((start, end), path) in enumerate(zip(edges, paths, strict=True)):
        emitted[: end - start, 2 * row, : len(path)] = of_units[start:end, path]
        emitted[: end - start, 2 * row + 1, : len(path)] = of_units[start:end, path][::-1, ::-1]
    arriving = np.zeros_like(emitted)
    arriving[0, :, :2] = 1
    for at in range(1, len(emitted)):
        last = arriving[at - 1] * emitted[at - 1]
        arriving[at] = last
        arriving[at, :, 1:] += last[:, :-1]
        arriving[at, :, 3::2] += last[:, 1:-2:2]
    loss, wanted = 0.0, of_units.astype(float)
    wanted[:, len(PHONES) :] = 0
    for row, ((start, end), path) in enumerate(zip(edges, paths, strict=True)):
        forward, backward = (arriving[: end - start, 2 * row + way, : len(path)] for way in (0, 1))
        through = forward * emitted[: end - start, 2 * row, : len(path)] * backward[::-1, ::-1]
        whole = through[0].sum()
        if whole > 0:  # Or else too unlikely for a float, and it teaches nothing.
            loss -= float(np.log(whole))
            wanted[start:end] = through / whole @ _ONE_HOT[path]
    return loss, (chances * (1 - wanted / of_units @ MEMBERS.T)).astype(chances.dtype)
