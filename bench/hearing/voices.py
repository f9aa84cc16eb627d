"""Synthetic speakers. A raised voice is a synthetic voice pitched up, not a child."""

import hashlib
import io
import json
import random
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import platformdirs
import soundfile
import soxr

from bench.hearing import kokoro
from bench.hearing.corpus import Split
from disk.writing import write_file
from voice.audio import SAMPLE_RATE, Samples

if TYPE_CHECKING:
    from piper import PiperVoice

PIPER_REPOSITORY = "rhasspy/piper-voices"
PIPER_REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
PIPER_FILES = {"cori": "en/en_GB/cori/high/en_GB-cori-high.onnx"}
VOICES: dict[Split, dict[str, tuple[str, ...]]] = {
    "train": {
        "piper": ("ljspeech", "bryce", "kristin", "john"),
        "rhvoice": ("alan", "bdl", "clb", "lyubov"),
        "pico": ("en-GB",),
        "flite": ("slt", "rms", "kal16", "awb"),
        "mbrola": ("us1", "us1", "us2", "en1", "en1", "de5-en", "de6-en", "sw2-en", "af1-en"),
        "espeak": tuple(
            f"{accent}+{variant}"
            for accent in ("en-us", "en-gb", "en-gb-x-rp", "en-gb-scotland", "en-029", "en-gb-x-gbclan")
            for variant in ("m1", "m3", "m5", "f1", "f2", "f5", "Annie", "linda", "klatt", "klatt3", "max")
        ),
    },
    "tune": {
        "piper": (*["norman"] * 9, "cori"),
        "rhvoice": ("evgeniy-eng",),
        "pico": ("en-US",),
        "mbrola": ("us3",),
        "espeak": ("en-us+f3", "en-gb+m2", "en-us+m7", "en-us+f4", "en-gb+m4", "en-us+m6"),
    },
    "report": {
        "kokoro": (
            *("af_heart", "af_jessica", "af_river", "af_sky", "am_eric", "am_liam", "am_puck"),
            *("bf_alice", "bf_lily", "bm_fable", "bm_lewis"),
        ),
        "espeak": ("en-us+belinda", "en-gb+steph", "en-us+m8", "en-gb-x-gbcwmd+Andy", "en-us-nyc+Alicia"),
    },
}
"""No reported voice is trained or tuned on."""
ENGINE_SHARES: dict[Split, dict[str, float]] = {
    "train": {"piper": 0.2, "rhvoice": 0.1, "pico": 0.08, "flite": 0.26, "mbrola": 0.2, "espeak": 0.16},
    "tune": {"piper": 0.4, "rhvoice": 0.1, "pico": 0.2, "mbrola": 0.08, "espeak": 0.22},
    "report": {"kokoro": 0.5, "espeak": 0.5},
}
ESPEAK_WORDS_A_MINUTE = 160
SPEEDS = (0.85, 1.15)
RAISED_SEMITONES = (3.0, 5.0)
PAUSE = "..."
PAUSE_SECONDS = (0.4, 0.8)
AUDIBLE = 0.01
"""Of the peak. Quieter samples at either end are trimmed, so that the end of speech is known."""
_TAKE = "take.wav"


@dataclass(frozen=True)
class Speaker:
    engine: str
    name: str
    speed: float = 1.0
    semitones: float = 0.0
    pause: float = 0.5


def draw_speaker(split: Split, rng: random.Random, espeak_only: bool = False) -> Speaker:
    (drawn,) = rng.choices(list(ENGINE_SHARES[split]), list(ENGINE_SHARES[split].values()))
    engine = "espeak" if espeak_only else drawn
    return Speaker(
        engine=engine,
        name=rng.choice(VOICES[split][engine]),
        speed=round(rng.uniform(*SPEEDS), 2),
        semitones=round(rng.uniform(*RAISED_SEMITONES), 1) if rng.random() < 0.5 else 0.0,
        pause=round(rng.uniform(*PAUSE_SECONDS), 2),
    )


def cache_folder() -> Path:
    return Path(platformdirs.user_cache_dir("talebox-bench"))


def speak(text: str, speaker: Speaker) -> Samples:
    """Clips are kept, since Piper is slow and samples at random."""
    key = hashlib.sha256(f"{speaker}{text}".encode()).hexdigest()[:24]
    path = cache_folder() / "clips" / f"{key}.flac"
    if not path.exists():
        flac = io.BytesIO()
        soundfile.write(flac, _speak_with_pauses(text, speaker), SAMPLE_RATE, format="FLAC")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, flac.getvalue())
    samples: Samples = soundfile.read(path, dtype="float32")[0]
    return samples


def piper_model(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    file = PIPER_FILES.get(name, f"en/en_US/{name}/medium/en_US-{name}-medium.onnx")
    folder = cache_folder() / "voices"
    for part in (file, f"{file}.json"):
        if not (folder / part).exists():
            hf_hub_download(PIPER_REPOSITORY, part, revision=PIPER_REVISION, local_dir=folder)
    return folder / file


def _speak_with_pauses(text: str, speaker: Speaker) -> Samples:
    *unfinished, last = (phrase for phrase in text.split(PAUSE) if any(map(str.isalnum, phrase)))
    gap = np.zeros(int(speaker.pause * SAMPLE_RATE), np.float32)
    pieces = [piece for phrase in unfinished for piece in (_speak_phrase(f"{phrase},", speaker), gap)]
    ending = "" if last.endswith(("?", "!", ".")) else "."
    return np.concatenate([*pieces, _speak_phrase(last + ending, speaker)])


def _speak_phrase(text: str, speaker: Speaker) -> Samples:
    # Playing a slowed take faster raises its pitch and its formants, and restores its pace.
    ratio = 2 ** (speaker.semitones / 12)
    take, rate = _ENGINES[speaker.engine](text.strip(), speaker.name, speaker.speed / ratio)
    samples: Samples = soxr.resample(take, rate * ratio, SAMPLE_RATE)
    samples *= 0.5 / np.abs(samples).max()
    audible = np.flatnonzero(np.abs(samples) > 0.5 * AUDIBLE)
    return samples[audible[0] : audible[-1] + 1]


def _espeak(text: str, name: str, speed: float) -> tuple[Samples, int]:
    command = ["espeak-ng", "--stdout", "-v", name, "-s", str(round(ESPEAK_WORDS_A_MINUTE * speed))]
    wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return samples, rate


def _flite(text: str, name: str, speed: float) -> tuple[Samples, int]:
    command = ["flite", "-voice", name, "--setf", f"duration_stretch={1 / speed}", "-o", "/dev/stdout", "-t"]
    wav = subprocess.run([*command, text], capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return samples, rate


def _kokoro(text: str, name: str, speed: float) -> tuple[Samples, int]:
    return kokoro.speak(text, name, speed, cache_folder() / "voices")


def _mbrola(text: str, name: str, speed: float) -> tuple[Samples, int]:
    return _espeak(text, f"mb-{name}", speed)


def _pico(text: str, name: str, speed: float) -> tuple[Samples, int]:
    return _written_by(
        ["pico2wave", "-l", name, "-w", _TAKE, f'<speed level="{speed * 100:.0f}">{text}</speed>']
    )


def _rhvoice(text: str, name: str, speed: float) -> tuple[Samples, int]:
    return _written_by(["RHVoice-test", "-p", name, "-r", f"{speed * 100:.0f}", "-o", _TAKE], text)


def _written_by(command: list[str], text: str = "") -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(command, cwd=folder, input=text.encode(), capture_output=True, check=True)
        samples, rate = soundfile.read(Path(folder, _TAKE), dtype="float32")
    return samples, rate


def _piper(text: str, name: str, speed: float) -> tuple[Samples, int]:
    from piper import SynthesisConfig

    voice = _load_piper(name)
    chunks = voice.synthesize(text, SynthesisConfig(length_scale=voice.config.length_scale / speed))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), voice.config.sample_rate


@cache
def _load_piper(name: str) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    model = piper_model(name)
    onnxruntime.set_seed(0)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
    return PiperVoice(session=onnxruntime.InferenceSession(str(model), options), config=config)


_ENGINES = {
    "espeak": _espeak,
    "flite": _flite,
    "kokoro": _kokoro,
    "mbrola": _mbrola,
    "pico": _pico,
    "piper": _piper,
    "rhvoice": _rhvoice,
}
