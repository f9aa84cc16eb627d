"""Tells leftover echo from a voice: a voice has nothing in common with the echo that was predicted."""

import numpy as np

from voice.frontend.echo.filter import BINS, Powers, Spectrum, power

MEMORY = 0.85
COHERENT = 0.45
MISFIT = 0.3
MISFIT_MEMORY = 0.7
LEAST_EVIDENCE = 40.0
ABOVE_ROOM = 10.0
FRAMES_OF_MISTRUST = 24


class Likeness:
    def __init__(self) -> None:
        self._shared = np.zeros(BINS, np.complex64)
        self._left = np.zeros(BINS, np.float32)
        self._predicted = np.zeros(BINS, np.float32)
        self._misfit = 0.0
        self._evidence = 0.0
        self._mistrust = 0

    @property
    def path_changed(self) -> bool:
        """The predicted echo did not come, or came far louder: the box was moved, or its volume turned."""
        return self._mistrust > 0

    @property
    def is_echo(self) -> bool:
        """What is left keeps in step with the prediction, frequency by frequency."""
        coherent = (power(self._shared) / (self._predicted + 1e-12)).sum()
        return self.path_changed or bool(coherent > COHERENT * self._left.sum())

    def note(self, left: Spectrum, predicted: Spectrum, room: Powers) -> None:
        shared, left_power, predicted_power = left * predicted.conj(), power(left), power(predicted)
        self._shared = MEMORY * self._shared + shared
        self._left = MEMORY * self._left + left_power
        self._predicted = MEMORY * self._predicted + predicted_power
        # Every frequency gets one vote, so that a loud voice in a few of them cannot sway the result.
        weight = 1 / (left_power + predicted_power + ABOVE_ROOM * room + 1e-8)
        self._misfit = MISFIT_MEMORY * self._misfit + float(weight @ shared.real)
        self._evidence = MISFIT_MEMORY * self._evidence + float(weight @ predicted_power)
        changed = abs(self._misfit) > MISFIT * (self._evidence + LEAST_EVIDENCE)
        self._mistrust = FRAMES_OF_MISTRUST if changed else max(self._mistrust - 1, 0)
