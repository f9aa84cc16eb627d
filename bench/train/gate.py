"""Fits the logistic regression that tells a sentence for the box from talk."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from bench.train.fitting import Row
from intents.parse.learnt.network import GATE_SIZE, TALK, gate_rows

PENALTY = 0.3
ITERATIONS = 80
LEVELS_A_LOGIT = 8


def fit_gate(rows: Sequence[Row], shares: Sequence[float]) -> dict[str, NDArray[np.generic]]:
    """`shares` says how much each row counts."""
    columns = [gate_rows(words, state) for words, _, state in rows]
    starts = np.cumsum([0, *map(len, columns)])
    counts = sparse.csr_array((np.ones(starts[-1]), np.concatenate(columns), starts), (len(rows), GATE_SIZE))
    is_for_the_box, counted = np.array([label != TALK for _, label, _ in rows]), np.array(shares)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = counts @ weights
        total = counted @ (np.logaddexp(0, odds) - is_for_the_box * odds) + PENALTY / 2 * weights @ weights
        return total, counts.T @ (counted * (special.expit(odds) - is_for_the_box)) + PENALTY * weights

    found = optimize.minimize(
        loss, np.zeros(GATE_SIZE), jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    levels = np.clip(np.rint(found.x * LEVELS_A_LOGIT), -127, 127).astype(np.int8)
    return {"gate": levels, "gate_scale": np.array(1 / LEVELS_A_LOGIT, np.float32)}
