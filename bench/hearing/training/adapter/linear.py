"""Products with a frozen matrix, and with one that learns a low-rank change.

They are done by numpy, whose matrix library is faster than PyTorch's on AMD's processors.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from scipy.linalg import cholesky, solve_triangular
from torch import Tensor

from bench.hearing.training.network import orthogonalised
from voice.asr.moonshine.adapter import Weights
from voice.asr.search.labeller import Matrix

RANK = 16
DOWN_RATE = 0.012
UP_RATE = 0.00017
DECAY = 0.001
MOMENTUM = 0.9
DAMPING = 0.2
"""Of the mean variance. With less, the change would lean on differences too fine for 8 bits."""


class Frozen:
    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self._hook = torch.zeros(0)

    def __call__(self, inputs: Tensor) -> Tensor:
        product: Callable[..., Tensor] = _Product.apply
        return product(inputs.flatten(0, -2), self, self._hook).unflatten(0, inputs.shape[:-1])

    def learn(self, inputs: Matrix, slopes: Matrix) -> None:
        pass


class _Factor:
    """Moved by Muon, in a space in which the vectors that it meets are white."""

    def __init__(self, size: int) -> None:
        self.values = np.zeros((size, RANK), np.float32)
        self._momentum = np.zeros_like(self.values)
        self._met: list[Matrix] = []

    def meet(self, vectors: Matrix) -> None:
        self._met.append(vectors.copy())

    def whiten(self) -> None:
        met, self._met = np.concatenate(self._met), []
        spread, identity = met.T @ met / len(met), np.eye(met.shape[1], dtype=np.float32)
        spread += DAMPING * spread.diagonal().mean() * identity
        self._whitening = solve_triangular(cholesky(spread, lower=True), identity, lower=True)

    def move(self, direction: Matrix, distance: float) -> None:
        self.values += self._whitening.T @ (distance * orthogonalised(direction))

    def descend(self, slope: Matrix, rate: float) -> None:
        slope = self._whitening @ slope
        self._momentum = MOMENTUM * self._momentum + slope
        self.move(slope + MOMENTUM * self._momentum, -rate)


class Adapted(Frozen):
    """It only watches until `start`. From then on it takes a step, of `pace`, in each backward pass."""

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix.copy())
        self._original = matrix
        self._hook.requires_grad_()  # So that the backward pass comes this far.
        self.down, self.up = map(_Factor, matrix.shape)
        self.pace: float | None = None

    def start(self, rng: np.random.Generator) -> None:
        self.down.whiten()
        self.up.whiten()
        self.down.move(rng.standard_normal(self.down.values.shape, np.float32), 1.0)

    def learn(self, inputs: Matrix, slopes: Matrix) -> None:
        if self.pace is None:
            self.down.meet(inputs)
            self.up.meet(slopes)
            return
        of_down, of_up = inputs.T @ (slopes @ self.up.values), slopes.T @ (inputs @ self.down.values)
        self.down.descend(of_down, self.pace * DOWN_RATE)
        self.up.descend(of_up, self.pace * UP_RATE)
        for factor in (self.down, self.up):
            factor.values *= 1 - self.pace * DECAY
        np.matmul(self.down.values, self.up.values.T, out=self.matrix)
        self.matrix += self._original


class _Product(torch.autograd.Function):  # type: ignore[misc, unused-ignore]
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, linear: Frozen, _hook: Tensor) -> Tensor:
        ctx.linear, ctx.inputs = linear, inputs.detach().contiguous().numpy()
        return torch.from_numpy(ctx.inputs @ linear.matrix)

    @staticmethod
    def backward(ctx: Any, *of_outputs: Tensor) -> tuple[Tensor | None, None, None]:
        slopes = of_outputs[0].contiguous().numpy()
        of_inputs = torch.from_numpy(slopes @ ctx.linear.matrix.T) if ctx.needs_input_grad[0] else None
        ctx.linear.learn(ctx.inputs, slopes)
        return of_inputs, None, None


def as_floats(weights: Weights) -> Matrix:
    floats = weights.stored.astype(np.float32) * weights.step + weights.offset
    return np.ascontiguousarray(floats.reshape(-1, floats.shape[-1]), np.float32)
