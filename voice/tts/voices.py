"""The voices that turn a sentence into samples: pyttsx3, which always works, and Piper, which is optional."""

import io
import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import numpy as np

from voice.audio import AudioError, Samples
from voice.io.devices import ignore
from voice.tts.speakable import has_words, plain
from voice.workers.child import Child
from voice.workers.messages import Failed, Render, Rendered

VOICE_RATE = 22_050
PEAK = 0.6
"""Leaves room to be asked for "louder"."""
SILENCE = 0.003
SECONDS_TO_RENDER = 6.0
ATTEMPTS = 2
PIPER_THREADS = 2


class Voice(Protocol):
    sample_rate: int

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """Speech with no silence around it; empty if the text has no words. Raises AudioError."""

    def close(self) -> None: ...


def _finished(samples: Samples, rate: int) -> Samples:
    """Trimmed, and at the rate and level that every voice shares."""
    import soxr

    loud = np.flatnonzero(np.abs(samples) > SILENCE)
    if not len(loud):
        return np.zeros(0, np.float32)
    speech: Samples = soxr.resample(samples[loud[0] : loud[-1] + 1], rate, VOICE_RATE)
    return speech * np.float32(PEAK / np.abs(samples).max())


class SystemVoice:
    """pyttsx3 in a worker process, which is replaced when it hangs, dies or yields nothing."""

    sample_rate = VOICE_RATE

    def __init__(self, time_limit: float = SECONDS_TO_RENDER) -> None:
        self._time_limit = time_limit
        self._child: Child | None = Child("speech")
        self._lock = threading.Lock()

    def render(self, text: str, speed: float = 1.0) -> Samples:
        if not has_words(text := plain(text)):
            return np.zeros(0, np.float32)
        with self._lock:
            for _ in range(ATTEMPTS):
                child = self._child = self._child or Child("speech")
                child.send(Render(text, speed))
                answer = child.receive(self._time_limit)
                if isinstance(answer, Rendered) and len(samples := self._decode(answer)):
                    return samples
                self.close()
        stuck = "The voice gives no sound. Run: talebox doctor"
        raise AudioError(answer.reason if isinstance(answer, Failed) else stuck)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()

    @staticmethod
    def _decode(answer: Rendered) -> Samples:
        import soundfile

        try:
            frames, rate = soundfile.read(io.BytesIO(answer.sound_file), dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            return np.zeros(0, np.float32)
        return _finished(frames[:, 0], rate)


class PiperVoice:
    """A Piper model (`NAME.onnx`, beside its `NAME.onnx.json`), loaded on first use and then kept."""

    sample_rate = VOICE_RATE

    def __init__(self, model: Path) -> None:
        self._model = model
        self._speak: Callable[[str, float], Samples] | None = None

    def render(self, text: str, speed: float = 1.0) -> Samples:
        if not has_words(text := plain(text)):
            return np.zeros(0, np.float32)
        try:
            self._speak = self._speak or self._load()
            return self._speak(text, speed)
        except ImportError:
            raise AudioError("The natural voice needs Piper. Install Talebox with its piper extra.") from None
        except Exception as error:  # onnxruntime's errors share no narrower base.
            cure = "Fetch it again with: talebox models get voice"
            raise AudioError(f"{self._model}: this voice does not work. {cure}") from error

    def close(self) -> None:
        self._speak = None

    def _load(self) -> Callable[[str, float], Samples]:
        import onnxruntime
        import piper

        # Piper's own loader takes every core and keeps its largest buffers, and the recogniser needs both.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = PIPER_THREADS
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{self._model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(self._model), options, ["CPUExecutionProvider"])
        voice = piper.PiperVoice(session=session, config=config)

        def speak(text: str, speed: float) -> Samples:
            chunks = voice.synthesize(text, piper.SynthesisConfig(length_scale=config.length_scale / speed))
            pieces = [np.zeros(0, np.float32), *(chunk.audio_float_array for chunk in chunks)]
            return _finished(np.concatenate(pieces), config.sample_rate)

        return speak


class _WithUnderstudy:
    """Piper until it first fails, and pyttsx3 from then on."""

    sample_rate = VOICE_RATE

    def __init__(self, model: Path, on_trouble: Callable[[str], None]) -> None:
        self._voice: Voice = PiperVoice(model)
        self._on_trouble = on_trouble

    def render(self, text: str, speed: float = 1.0) -> Samples:
        if isinstance(self._voice, PiperVoice):
            try:
                return self._voice.render(text, speed)
            except AudioError as error:
                self._voice = SystemVoice()
                self._on_trouble(str(error))
        return self._voice.render(text, speed)

    def close(self) -> None:
        self._voice.close()


def load_voice(piper_model: Path | None = None, on_trouble: Callable[[str], None] = ignore) -> Voice:
    """Returns at once. If Piper fails, `on_trouble` gets the cause and the cure, and pyttsx3 takes over."""
    return _WithUnderstudy(piper_model, on_trouble) if piper_model else SystemVoice()
