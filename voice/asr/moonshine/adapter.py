"""The adapter: a low-rank change to each matrix of Moonshine's encoder, for rooms, noise and high voices.

It is added to the weights as they are loaded, so it takes no time afterwards.
`python -m bench.hearing.training.adapter` trains it.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice.asr.moonshine.tensors import Tensors
from voice.asr.search.labeller import Matrix


class Weights(NamedTuple):
    """A weight is `stored * step + offset`. The last axis is the outputs'."""

    stored: NDArray[Any]
    step: float = 1.0
    offset: float = 0.0

    def add(self, change: Matrix) -> None:
        steps = change.reshape(self.stored.shape) / np.float32(self.step)
        if self.stored.dtype.kind == "f":
            self.stored[...] += steps
        else:
            limits = np.iinfo(self.stored.dtype)
            self.stored[...] = np.clip(np.rint(steps) + self.stored, limits.min, limits.max)


def adapter_file(size: str) -> Path:
    return Path(__file__).with_name("adapters") / f"{size}.npz"


def weights_of(encoder: Tensors) -> list[Weights]:
    """The three convolutions', and then each layer's query, key, value, output and two feed-forward ones."""
    numbers = [found[1] for name in encoder if (found := re.fullmatch(r"onnx::MatMul_(\d+)_quantized", name))]
    return [
        *(_convolution(encoder, f"conv{number}.weight") for number in (1, 2, 3)),
        *(matrix(encoder, f"onnx::MatMul_{number}") for number in sorted(numbers, key=int)),
    ]


def matrix(tensors: Tensors, name: str) -> Weights:
    step = tensors[f"{name}_scale"].item()
    return Weights(tensors[f"{name}_quantized"], step, -step * tensors[f"{name}_zero_point"].item())


def _convolution(encoder: Tensors, name: str) -> Weights:
    if f"{name}_add_tensor" in encoder:
        return Weights(encoder[f"{name}_add_tensor"].T)
    step, offset = (encoder[f"{name}_{part}"].item() for part in ("scale", "zero_point"))
    return Weights(encoder[f"{name}_quantized"].T, step, offset)


def adapt(encoder: Tensors, adapter: Path) -> None:
    """In place. The first convolution stays as it is."""
    with np.load(adapter) as stored:
        for at, (weights, scales) in enumerate(zip(weights_of(encoder)[1:], stored["scales"], strict=True)):
            down, up = np.hsplit(stored[str(at)].astype(np.float32), [-weights.stored.shape[-1]])
            weights.add(down.T * scales @ up)
