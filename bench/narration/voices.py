"""Can each voice be understood, and how soon does it start?

The sentences are the game's own, from seeded typed play. They are transcribed with no grammar and no hints.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil
from num2words import num2words
from rapidfuzz.distance import Levenshtein

from bench.hearing import mixing
from bench.hearing.voices import piper_model
from voice.audio import SAMPLE_RATE, Samples
from voice.io.player import Sound
from voice.tts.speakable import sentences
from voice.tts.voices import PiperVoice, SystemVoice, Voice

COMMANDS = ("I attack the monster",) * 30 + ("who is left", "what can I say", "start a fight")
SEEDS = range(4)

Transcribe = Callable[[Samples], str]


def replies() -> list[str]:
    said = []
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as home:
            game = subprocess.run(
                [
                    Path(sys.executable).with_name("talebox"),
                    "play",
                    "--text",
                    "--mute",
                    "--json",
                    f"--seed={seed}",
                ],
                input="\n".join(COMMANDS * 2).encode(),
                env={**os.environ, "TALEBOX_HOME": home},
                capture_output=True,
                check=True,
            )
        said += [json.loads(line)["said"] for line in game.stdout.splitlines()]
    return [reply for reply in said if reply]


def words(text: str) -> list[str]:
    spelt = re.sub(r"\d+", lambda digits: f" {num2words(int(digits[0]))} ", text.lower())
    return re.findall("[a-z]+", spelt.replace("'", ""))


def word_error_rate(said: list[str], heard: list[str]) -> float:
    errors = sum(Levenshtein.distance(words(a), words(b)) for a, b in zip(said, heard, strict=True))
    return errors / sum(len(words(sentence)) for sentence in said)


def pocketsphinx() -> Transcribe:
    from pocketsphinx import Decoder

    decoder = Decoder(loglevel="FATAL")

    def transcribe(samples: Samples) -> str:
        decoder.start_utt()
        decoder.process_raw((samples * 32767).astype(np.int16).tobytes(), full_utt=True)
        decoder.end_utt()
        return str(best.hypstr) if (best := decoder.hyp()) else ""

    return transcribe


def moonshine() -> Transcribe:
    from moonshine_voice import ModelArch, Transcriber, get_model_path

    # Each take is one sentence, and the speech detector would add a stray word from its leading silence.
    model = Transcriber(str(get_model_path("tiny-en")), ModelArch.TINY, options={"vad_threshold": "0"})
    return lambda samples: " ".join(
        line.text for line in model.transcribe_without_streaming(samples.tolist(), SAMPLE_RATE).lines
    )


def cpu_seconds() -> float:
    """Of this process and of pyttsx3's worker."""
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def first_sound_costs(voice: Voice, openers: list[str]) -> list[float]:
    voice.render("Warming up.")
    costs = []
    for sentence in openers:
        before = cpu_seconds()
        voice.render(sentence)
        costs.append(cpu_seconds() - before)
    return costs


def row(voice: Voice, lines: list[str], openers: list[str], judges: list[Transcribe]) -> list[str]:
    costs = np.array(first_sound_costs(voice, openers)) * 1000
    takes = [Sound(voice.render(line), voice.sample_rate).at_rate(SAMPLE_RATE) for line in lines]
    pace = sum(len(words(line)) for line in lines) * SAMPLE_RATE / sum(map(len, takes))
    padded = [np.pad(take, SAMPLE_RATE // 4) for take in takes]
    padded = [take + mixing.hiss(len(take), random.Random(0)) for take in padded]
    rates = [word_error_rate(lines, [judge(take) for take in padded]) for judge in judges]
    return [*(f"{rate:.0%}" for rate in rates), f"{pace:.1f}", f"{costs.mean():.0f} / {costs.max():.0f} ms"]


def report(count: int, piper: str) -> None:
    said, chance = replies(), random.Random(0)
    distinct = sorted({sentence for reply in said for sentence in sentences(reply)})
    lines = chance.sample(distinct, min(count, len(distinct)))
    openers = [sentences(reply)[0] for reply in chance.sample(said, min(count, len(said)))]
    judges = [moonshine(), pocketsphinx()]
    print(f"{len(lines)} sentences, {sum(len(words(line)) for line in lines)} words\n")
    print(
        "| Voice | Word errors, Moonshine | PocketSphinx | Words a second | CPU to first sound, mean / most |"
    )
    print("|---|---|---|---|---|")
    voices: dict[str, Voice] = {
        "pyttsx3": SystemVoice(),
        f"Piper {piper}": PiperVoice(piper_model(piper)),
    }
    for name, voice in voices.items():
        print("| " + " | ".join([name, *row(voice, lines, openers, judges)]) + " |", flush=True)
        voice.close()
