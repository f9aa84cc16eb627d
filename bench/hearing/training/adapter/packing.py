"""The adapter as a file, at about four bits a weight."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from voice.asr.search.labeller import Matrix

STEPS_A_DEVIATION = 3


def as_file(factors: Sequence[tuple[Matrix, Matrix]]) -> bytes:
    """Each matrix changes by `down @ up.T`."""
    stored: dict[str, Any] = {}
    scales = []
    for at, pair in enumerate(factors):
        steps = [one.std(axis=0) / STEPS_A_DEVIATION for one in pair]
        rounded = np.vstack([np.rint(one / step) for one, step in zip(pair, steps, strict=True)])
        stored[str(at)] = rounded.clip(-127, 127).astype(np.int8).T.copy()
        scales.append(steps[0] * steps[1])
    file = io.BytesIO()
    np.savez_compressed(file, scales=np.array(scales, np.float32), **stored)
    return file.getvalue()
