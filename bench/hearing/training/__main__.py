"""Trains the acoustic head of one Moonshine model, and writes it to voice/asr/moonshine/heads/.

It needs the voices of docs/hearing.md, and half an hour of one core. Refit the calibration afterwards.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from bench.hearing import corpus, voices
from bench.hearing.recordings import Recordings
from bench.hearing.training.augmentation import augmented
from bench.hearing.training.dictionary import dictionary
from bench.hearing.training.network import Example, Recipe, as_file, train
from bench.hearing.training.sentences import sentences
from disk.writing import write_file
from voice.asr.moonshine.head import head_file
from voice.asr.moonshine.network import Network, built_in_model, prepared
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.search.units import text_units
from voice.audio import SAMPLE_RATE, Samples

SENTENCES = 6000
USES = {"real": 8, "piper": 3, "rhvoice": 2, "pico": 2, "flite": 1, "mbrola": 1, "espeak": 1}
"""The more lifelike a take is, the more rooms and noises it is heard in."""
LONGEST = 8 * SAMPLE_RATE
RECIPE = Recipe(layers=6, width=192, epochs=5, batch=32, dropout=0.1)


def script(talk: Path) -> list[str]:
    """Kept, so that every model's head learns from the same takes."""
    path = voices.cache_folder() / "training-sentences.txt"
    if not path.exists():
        first_half = (lines := corpus.read_lines(talk))[: len(lines) // 2]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(
            path, "\n".join(islice(sentences(first_half, list(dictionary()), random.Random(0)), SENTENCES))
        )
    return corpus.read_lines(path)


def takes(texts: list[str], recordings: Recordings) -> Iterator[tuple[str, Samples, int]]:
    for one in (*recordings.chatter, *recordings.numbers, *recordings.words):
        if one.transcript and len(one.samples) < LONGEST:
            yield one.transcript, one.samples, USES["real"]
    rng = random.Random(1)
    for text in texts:
        speaker = voices.draw_speaker("train", rng)
        yield text, voices.speak(text, speaker), USES[speaker.engine]


def examples(network: Network, texts: list[str], recordings: Recordings, seed: int) -> Iterator[Example]:
    rng = random.Random(seed)
    for text, speech, uses in takes(texts, recordings):
        for _ in range(uses):
            sound = augmented(speech, recordings, rng)
            states = with_spectrum(network.encode(sound), prepared(sound))
            yield Example(states.astype(np.float16), text_units(text))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.hearing.training", description=__doc__)
    parser.add_argument("--speech", type=Path, required=True, help="the folder of real recordings")
    parser.add_argument("--talk", type=Path, required=True, help="ordinary English, a sentence a line")
    parser.add_argument("--model", type=Path, default=built_in_model(), help="default: the built-in one")
    options = parser.parse_args()
    network = Network(options.model)
    heard = list(examples(network, script(options.talk), Recordings(options.speech, "train"), seed=0))
    for loss, head in train(heard, RECIPE):
        print(f"loss for each unit: {loss:.3f}", flush=True)
        write_file(head_file(network.size), as_file(head))


if __name__ == "__main__":
    main()
