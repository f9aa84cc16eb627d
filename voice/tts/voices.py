"""The voices that turn a sentence into samples: pyttsx3, which always works, and Piper, which is optional."""

import io
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import numpy as np

from voice.audio import AudioError, Samples
from voice.io.devices import ignore
from voice.tts.pitch import HIGHEST, LOWEST, NARRATOR
from voice.tts.speakable import has_words, in_words, plain
from voice.workers.child import Child
from voice.workers.messages import Failed, Ready, Render, Rendered

VOICE_RATE = 22_050
PEAK = 0.6
"""Leaves room to be asked for "louder"."""
SILENCE = 0.003
SECONDS_TO_LOAD = 60.0
SECONDS_TO_RENDER = 6.0
PIPER_SECONDS_A_LETTER = 0.1
"""On top of that. A Pi 4 takes about half as long."""
MOST_FAILURES_RUNNING = 3
NO_SOUND = "The voice gives no sound. Run: talebox doctor"


class Voice(Protocol):
    sample_rate: int

    def render(self, text: str, speed: float = 1.0, pitch: float = NARRATOR) -> Samples:
        """Speech with no silence around it; empty if the text has no words. Raises AudioError.

        `pitch` makes the speaker sound smaller (above 1) or bigger, and leaves the pace as it is.
        """

    def close(self) -> None: ...


class CannotStartError(AudioError):
    """Trying again will not help."""


class _WorkerVoice:
    """An engine in a worker process, which is replaced when it hangs, dies or yields nothing."""

    sample_rate = VOICE_RATE
    _attempts = 1
    _seconds_a_letter = 0.0

    def __init__(self, *worker: str, time_limit: float) -> None:
        self._worker = worker
        self._time_limit = time_limit
        self._child: Child | None = Child(*worker)
        self._lock = threading.Lock()

    def render(self, text: str, speed: float = 1.0, pitch: float = NARRATOR) -> Samples:
        if not has_words(text := in_words(plain(text))):
            return np.zeros(0, np.float32)
        # Spoken slowly and played fast, or the other way about, which any engine can do.
        pitch = min(max(pitch, LOWEST), HIGHEST)
        with self._lock:
            for _ in range(self._attempts):
                answer = self._ask(Render(text, speed / pitch))
                if isinstance(answer, Rendered) and len(samples := _decoded(answer, pitch)):
                    return samples
                self.close()
        raise CannotStartError(answer.reason) if isinstance(answer, Failed) else AudioError(NO_SOUND)

    def _ask(self, order: Render) -> object:
        child = self._child = self._child or Child(*self._worker)
        if not child.has_answered and not isinstance(answer := child.receive(SECONDS_TO_LOAD), Ready):
            return answer
        child.send(order)
        return child.receive(self._time_limit + self._seconds_a_letter * len(order.text) / order.speed)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


def _decoded(answer: Rendered, pitch: float) -> Samples:
    """Trimmed, and at the rate and level that every voice shares."""
    import soundfile
    import soxr

    try:
        frames, rate = soundfile.read(io.BytesIO(answer.sound_file), dtype="float32", always_2d=True)
    except soundfile.SoundFileError:
        return np.zeros(0, np.float32)
    samples = frames[:, 0]
    loud = np.flatnonzero(np.abs(samples) > SILENCE)
    if not len(loud):
        return np.zeros(0, np.float32)
    speech: Samples = soxr.resample(samples[loud[0] : loud[-1] + 1], rate * pitch, VOICE_RATE)
    return speech * np.float32(PEAK / np.abs(samples).max())


class SystemVoice(_WorkerVoice):
    """pyttsx3. Nothing can stand in for it, so a line gets a second try."""

    _attempts = 2

    def __init__(self, time_limit: float = SECONDS_TO_RENDER) -> None:
        super().__init__("system_voice", time_limit=time_limit)


class PiperVoice(_WorkerVoice):
    """A Piper model: `NAME.onnx`, beside its `NAME.onnx.json`."""

    _seconds_a_letter = PIPER_SECONDS_A_LETTER

    def __init__(self, model: Path, time_limit: float = SECONDS_TO_RENDER) -> None:
        super().__init__("natural_voice", str(model), time_limit=time_limit)


class _PiperWithFallback:
    """pyttsx3 says any line that Piper fails on, and all the rest if it keeps failing."""

    sample_rate = VOICE_RATE

    def __init__(self, model: Path, on_trouble: Callable[[str], None]) -> None:
        self._piper = PiperVoice(model)
        self._fallback: SystemVoice | None = None
        self._failures = 0
        self._on_trouble = on_trouble

    def render(self, text: str, speed: float = 1.0, pitch: float = NARRATOR) -> Samples:
        if self._failures < MOST_FAILURES_RUNNING:
            try:
                samples = self._piper.render(text, speed, pitch)
            except AudioError as error:
                self._failures += MOST_FAILURES_RUNNING if isinstance(error, CannotStartError) else 1
                if self._failures >= MOST_FAILURES_RUNNING:
                    self._on_trouble(str(error))
            else:
                self._failures = 0
                return samples
        self._fallback = self._fallback or SystemVoice()
        return self._fallback.render(text, speed, pitch)

    def close(self) -> None:
        self._piper.close()
        if self._fallback:
            self._fallback.close()


def load_voice(piper_model: Path | None = None, on_trouble: Callable[[str], None] = ignore) -> Voice:
    """Returns at once. If Piper has to be given up, `on_trouble` gets the cause and the cure."""
    return _PiperWithFallback(piper_model, on_trouble) if piper_model else SystemVoice()
