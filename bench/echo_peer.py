"""WebRTC's echo canceller (AEC3), in the place of Talebox's own."""

import numpy as np

from voice.audio import SAMPLE_RATE, Block

FRAME = SAMPLE_RATE // 100


class WebRtcGuard:
    """It is told the true delay, which Talebox's own must find, as it searches only half a second back."""

    def __init__(self, delay: float) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(SAMPLE_RATE)
        self._late = int(delay * SAMPLE_RATE)
        self._heard = np.zeros(0, np.float32)
        self._played = np.zeros(self._late, np.float32)
        self._position = 0
        self._words, self._words_until = "", 0

    def feed(self, block: Block) -> Block:
        played = np.zeros_like(block.samples) if block.played is None else block.played
        self._heard = np.concatenate([self._heard, block.samples])
        self._played = np.concatenate([self._played, played])
        whole = len(self._heard) // FRAME * FRAME
        samples = self._heard[:whole]
        if whole:
            samples = self._canceller.process(samples, self._played[:whole])
        self._heard, self._played = self._heard[whole:], self._played[whole:]
        if block.box_words:
            self._words, self._words_until = block.box_words, block.position + len(block.samples) + self._late
        start, self._position = self._position, self._position + whole
        return Block(samples, start, self._words if start < self._words_until else "")
