"""The speech that the head and the adapter learn from, before any room or noise."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bench.hearing import corpus, voices
from bench.hearing.recordings import Recordings
from bench.hearing.training.dictionary import dictionary
from bench.hearing.training.sentences import sentences
from disk.writing import write_file
from voice.audio import SAMPLE_RATE, Samples

SENTENCES = 6000
USES = {"real": 8, "piper": 3, "rhvoice": 2, "pico": 2, "flite": 1, "mbrola": 1, "espeak": 1}
"""The more lifelike a take is, the more rooms and noises it is heard in."""
LONGEST = 8 * SAMPLE_RATE


class Take(NamedTuple):
    text: str
    speech: Samples
    uses: int
    raised_by: float = 1.0
    """As a ratio of pitches."""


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


def takes(texts: list[str], recordings: Recordings) -> Iterator[Take]:
    for one in (*recordings.chatter, *recordings.numbers, *recordings.words):
        if one.transcript and len(one.samples) < LONGEST:
            yield Take(one.transcript, one.samples, USES["real"])
    rng = random.Random(1)
    for text in texts:
        speaker = voices.draw_speaker("train", rng)
        yield Take(text, voices.speak(text, speaker), USES[speaker.engine], 2 ** (speaker.semitones / 12))
