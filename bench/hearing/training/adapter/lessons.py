"""Batches of takes, each heard afresh, with the states that the plain encoder gives for it at its best."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bench.hearing.recordings import Recordings
from bench.hearing.training.augmentation import SPEEDS, in_the_home, sped_up
from bench.hearing.training.takes import Take
from voice.asr.moonshine.network import SAMPLES_A_STATE, SHORTEST, Network, prepared
from voice.asr.search.labeller import Matrix
from voice.audio import SAMPLE_RATE

BATCH_SAMPLES = 24 * SAMPLE_RATE
MARGIN = SAMPLE_RATE // 2
LIKE_LENGTHS = 3000
MIDDLE_OF_A_STATE = 448


class Lesson(NamedTuple):
    texts: list[str]
    sounds: Matrix
    """All of one length, so that nothing needs a mask."""
    ideals: Matrix
    """In step with the sounds: the states for the same takes, in silence and at their natural pitch."""


def lessons(takes: Sequence[Take], recordings: Recordings, plain: Network) -> Iterator[Lesson]:
    """Endless."""
    rng, noise = random.Random(0), np.random.default_rng(0)

    @cache
    def ideal(at: int) -> Matrix:
        return plain.encode(np.pad(sped_up(takes[at].speech, 1 / takes[at].raised_by), MARGIN))

    for batch in _batches(takes, rng):
        speeches = [sped_up(takes[at].speech, speed) for at, speed in batch]
        length = max(map(len, speeches)) + int(rng.uniform(0.5, 1.2) * MARGIN)
        times = np.arange(0, max(length, SHORTEST), SAMPLES_A_STATE) + MIDDLE_OF_A_STATE
        sounds, ideals = [], []
        for (at, speed), speech in zip(batch, speeches, strict=True):
            lead = int((length - len(speech)) * rng.uniform(0.3, 0.7))
            sound = np.pad(speech, (lead, length - lead - len(speech)))
            sounds.append(prepared(in_the_home(sound, recordings, rng, noise)))
            spoken = (times - lead - max(SHORTEST - length, 0) // 2) * speed * takes[at].raised_by
            places = np.rint((spoken + MARGIN - MIDDLE_OF_A_STATE) / SAMPLES_A_STATE).astype(int)
            ideals.append(ideal(at).take(places, axis=0, mode="clip"))
        yield Lesson([takes[at].text for at, _ in batch], np.stack(sounds), np.stack(ideals))


def _batches(takes: Sequence[Take], rng: random.Random) -> Iterator[list[tuple[int, float]]]:
    """Takes' numbers, each with a speed."""
    while True:
        pool = [(at, rng.uniform(*SPEEDS)) for at, take in enumerate(takes) for _ in range(take.uses)]
        pool.sort(key=lambda one: len(takes[one[0]].speech) / one[1] + rng.uniform(0, LIKE_LENGTHS))
        batches: list[list[tuple[int, float]]] = [[]]
        for at, speed in pool:
            if len(batches[-1]) * (len(takes[at].speech) / speed + MARGIN) > BATCH_SAMPLES:
                batches.append([])
            batches[-1].append((at, speed))
        rng.shuffle(batches)
        yield from batches
