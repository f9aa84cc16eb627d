"""Stands between the microphone and the listener, and works only while the box can be heard."""

import numpy as np

from voice.audio import SAMPLE_RATE, Block, Samples
from voice.frontend.echo.canceller import Canceller
from voice.frontend.echo.filter import BINS, FRAME, Powers, power
from voice.frontend.echo.suppressor import WINDOW, Suppressor

RINGING = 64 * FRAME
"""The last of the echo is still subtracted for this long after `box_words` is cleared."""
ROOM_MEMORY = 5 * SAMPLE_RATE
QUIETEST_SHARE = 0.25
FAINTEST_ROOM = 1e-9

_NOTHING = np.zeros(0, np.float32)


def _room_spectrum(samples: Samples) -> Powers:
    """The quieter moments, between whatever was said."""
    frames = samples[len(samples) % len(WINDOW) :].reshape(-1, len(WINDOW))
    if not len(frames):
        return np.zeros(BINS, np.float32)
    powers = power(np.fft.rfft(frames * WINDOW))
    quietest = np.argsort(powers.sum(axis=1))[: max(1, round(QUIETEST_SHARE * len(frames)))]
    return np.asarray(powers[quietest].mean(axis=0))


class EchoGuard:
    """Takes the box's voice out of the microphone's blocks. When unsure, it lets nothing through.

    During playback it runs about 0.15 s behind, so a block may come back shorter, longer or empty.
    """

    def __init__(self) -> None:
        self._canceller = Canceller()
        self._suppressor = Suppressor()
        self._room = _NOTHING
        self._room_power = FAINTEST_ROOM
        self._last_said: dict[str, int] = {}
        self._pending = np.zeros((2, 0), np.float32)
        self._position_in = 0
        self._position_out = 0
        self._blind_until = 0

    def feed(self, block: Block) -> Block:
        if not (block.box_words or self._last_said):
            self._position_in = block.position + len(block.samples)
            self._room = np.concatenate([self._room[-ROOM_MEMORY:], block.samples])
            self._canceller.idle(len(block.samples))
            return block
        self._take(block)
        frames = self._process()
        words = self._words_at(self._position_out)
        if self._position_out > self._echo_end() + RINGING:
            frames += [*self._suppressor.finish(), self._pending[0]]
            self._last_said.clear()
        samples = np.concatenate([_NOTHING, *frames])
        self._position_out += len(samples)
        if self._suppressor.spoilt and len(samples):
            # The jump in position makes the listener drop the utterance in hand.
            self._suppressor.spoilt = False
            return Block(_NOTHING, self._position_out, words)
        return Block(samples, self._position_out - len(samples), words)

    def _take(self, block: Block) -> None:
        lost = bool(self._last_said) and block.position != self._position_in
        if lost or not self._last_said:
            self._start(block.position)
        self._position_in = block.position + len(block.samples)
        if lost:
            self._last_said = dict.fromkeys(self._last_said, block.position)
        if lost or (block.box_words and block.played is None):
            # Something was played that the filter was not told of.
            self._blind_until = self._position_in + self._canceller.delay + RINGING
        if block.box_words:
            self._last_said[block.box_words] = self._position_in
        played = np.zeros_like(block.samples) if block.played is None else block.played
        self._pending = np.hstack([self._pending, np.stack([block.samples, played])])

    def _start(self, position: int) -> None:
        room = _room_spectrum(self._room)
        self._room_power = max(float(room.mean()) / FRAME, FAINTEST_ROOM)
        self._suppressor.start(room)
        self._pending = self._pending[:, :0]
        self._position_out = position

    def _process(self) -> list[Samples]:
        frames = []
        while self._pending.shape[1] >= FRAME:
            position = self._position_in - self._pending.shape[1]
            (heard, played), self._pending = self._pending[:, :FRAME], self._pending[:, FRAME:]
            generation = self._canceller.generation
            prediction = self._canceller.step(played, heard, self._room_power)
            if generation != self._canceller.generation:
                self._suppressor.forget_leak()
            if position < self._blind_until:
                prediction = None
            frames += self._suppressor.step(heard, prediction, guarded=position < self._echo_end())
        return frames

    def _echo_end(self) -> int:
        return max(self._last_said.values()) + self._canceller.delay

    def _words_at(self, position: int) -> str:
        echoing = [said for said, end in self._last_said.items() if position < end + self._canceller.delay]
        if echoing:
            self._last_said = {said: self._last_said[said] for said in echoing}
        return " ".join(said for said in echoing if not any(said in o and said != o for o in echoing))
