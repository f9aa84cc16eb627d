"""The acoustic head: a small network of Talebox's own that says which phone each encoder state holds.

It is trained with CTC on speech in rooms, in babble and in high voices (`python -m bench.hearing.training`).
Moonshine's decoder guesses at everyday English when it cannot hear. The head has no such taste.
"""

from pathlib import Path

import numpy as np

from voice.asr.search.labeller import Matrix
from voice.asr.search.phones import BLANK


def phones_heard(posteriors: Matrix) -> float:
    return float((1 - np.exp(posteriors[:, BLANK])).sum())


def uncertainty(posteriors: Matrix) -> float:
    """The entropy for each phone that is heard."""
    return -float((np.exp(posteriors) * posteriors).sum()) / max(phones_heard(posteriors), 1)


def head_file(size: str) -> Path:
    return Path(__file__).with_name("heads") / f"{size}.npz"
