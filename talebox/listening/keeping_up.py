"""Noticing that this computer cannot keep up with the larger model, as when it is hot or busy."""

from collections import deque

SLOW_SECONDS = 0.55
"""To work out one command. Beyond this, the lighter model's quicker answer is worth its mistakes."""
USUAL_COMMAND_SECONDS = 2.0
SLOW_IN_A_ROW = 3


class Pace:
    def __init__(self) -> None:
        self._slow: deque[bool] = deque(maxlen=SLOW_IN_A_ROW)

    def note(self, speech_seconds: float, work_seconds: float) -> None:
        """A long sentence is allowed longer."""
        self._slow.append(work_seconds > SLOW_SECONDS * max(speech_seconds / USUAL_COMMAND_SECONDS, 1))

    @property
    def is_too_slow(self) -> bool:
        return sum(self._slow) == SLOW_IN_A_ROW
