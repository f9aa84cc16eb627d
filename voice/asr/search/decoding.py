"""What the search needs of a model."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

LogProbabilities = NDArray[np.float32]


class Decoding(Protocol):
    """Rows of tokens being written for one sound. It begins with one empty row."""

    heard: LogProbabilities
    """For each row, the log-probability of every next token."""
    habit: LogProbabilities
    """The same without the sound: what the model would write from its habits of English alone."""

    def extend(self, rows: list[int], tokens: list[int]) -> None:
        """Replace the rows by these ones, each with a token added."""
        ...

    def rewind(self) -> None:
        """Go back to the one empty row."""
        ...


@dataclass(frozen=True)
class Breadth:
    """How widely to search. Distances are in log-probability."""

    rows: int
    beam: float
    """A path this far behind the best one is dropped."""
    narrow_beam: float
    """The same once a path is well ahead of the free pass, so that clear speech costs less."""
    hopeless: float
    """A path this far behind the free pass is dropped too."""
