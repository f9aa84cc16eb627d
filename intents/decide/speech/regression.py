"""Softmax regression by Newton's method. The same choices give the same weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

SHRINKAGE = 6.0
NEWTON_STEPS = 12


@dataclass(frozen=True)
class Choice:
    """Alternatives, of which those that are right should have all the probability."""

    features: Sequence[Mapping[str, float]]
    right: Sequence[bool]
    priors: Sequence[float]
    weight: float = 1.0


def regression(choices: Sequence[Choice], names: Sequence[str]) -> dict[str, float]:
    """Each weight is shrunk in proportion to its feature's spread."""
    if not names:
        return {}
    shape = len(choices), max(len(choice.features) for choice in choices)
    values, priors, right = np.zeros((*shape, len(names))), np.full(shape, -np.inf), np.zeros(shape)
    for at, choice in enumerate(choices):
        count = len(choice.features)
        values[at, :count] = [[features.get(name, 0.0) for name in names] for features in choice.features]
        priors[at, :count], right[at, :count] = choice.priors, choice.right
    counts = np.array([choice.weight for choice in choices])[:, None]
    spread = np.ma.masked_equal(values[np.isfinite(priors)], 0).var(axis=0).filled(0)
    penalty = SHRINKAGE * np.maximum(spread, 0.1)
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        scores = values @ weights + priors
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        wanted = (chances + 1e-12) * right
        slope = np.einsum(
            "ck,ckf->f", counts * (chances - wanted / wanted.sum(axis=1, keepdims=True)), values
        )
        centred = (values - np.einsum("ck,ckf->cf", chances, values)[:, None]).reshape(-1, len(names))
        curvature = centred.T @ (centred * (counts * chances).reshape(-1, 1)) + np.diag(penalty)
        weights -= np.linalg.solve(curvature, slope + penalty * weights)
    return {name: round(float(weight), 3) + 0.0 for name, weight in zip(names, weights, strict=True)}
