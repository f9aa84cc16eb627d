"""Real people, noise and rooms, from an optional folder that is never committed.

The folder holds 16 kHz mono files under chatter/, numbers/, words/, noise/ and rooms/, and a `manifest.tsv`
with the columns file, source, speaker, age_group and transcript.
"""

import csv
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import soundfile

from bench.hearing.corpus import Half, Split, half_of
from voice.audio import SAMPLE_RATE, Samples

DEAL = ("report", "train", "tune", "report", "tune", "train", "report", "tune")
DEAL_SEED = 2
BED_SECONDS = 10
"""A noise recording this long is a background; a shorter one is a clatter of dice, cards or chips."""


@dataclass(frozen=True)
class Recording:
    path: Path
    source: str
    speaker: str
    age_group: str
    transcript: str

    @property
    def samples(self) -> Samples:
        return _read(self.path)


class Recordings:
    """One share of the folder. No reported speaker or stretch of noise is in another share; the rooms are."""

    def __init__(self, folder: Path, split: Split) -> None:
        with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as manifest:
            rows = [
                Recording(
                    folder / row["file"], row["source"], row["speaker"], row["age_group"], row["transcript"]
                )
                for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
            ]
        self.folder = folder
        half: Half = "report" if split == "report" else "tune"
        speakers = _speakers_of(rows, split)
        ours = [row for row in rows if (row.source, row.speaker) in speakers]
        self.chatter = _under("chatter", ours)
        self.numbers = _under("numbers", ours)
        self.words = _under("words", ours)
        self.rooms = {row.path.stem: row.samples for row in _under("rooms", rows)}
        noises = [row.samples for row in _under("noise", rows)]
        beds = [noise for noise in noises if len(noise) >= BED_SECONDS * SAMPLE_RATE]
        self.beds = [half_of(np.array_split(bed, 2), half)[0] for bed in beds]
        self.clatter = half_of([noise for noise in noises if len(noise) < BED_SECONDS * SAMPLE_RATE], half)

    @cached_property
    def talkers(self) -> list[Samples]:
        """All that each person says in the chatter."""
        speakers = sorted({clip.speaker for clip in self.chatter})
        return [
            np.concatenate([one.samples for one in self.chatter if one.speaker == who]) for who in speakers
        ]


def _under(folder: str, rows: list[Recording]) -> list[Recording]:
    return [row for row in rows if row.path.parent.name == folder]


def _speakers_of(rows: list[Recording], split: Split) -> set[tuple[str, str]]:
    """Each source and age is shuffled and dealt out. A source that names no speaker stays whole, as one."""
    groups: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for row in rows:
        groups[row.source, row.age_group].add((row.source, row.speaker))
    return {
        speaker
        for group in groups.values()
        for at, speaker in enumerate(random.Random(DEAL_SEED).sample(sorted(group), len(group)))
        if DEAL[at % len(DEAL)] == split
    }


@cache
def _read(path: Path) -> Samples:
    samples: Samples
    samples, rate = soundfile.read(path, dtype="float32")
    if rate != SAMPLE_RATE or samples.ndim != 1:
        raise ValueError(f"{path} is not 16 kHz mono.")
    return samples
