"""Sentences spoken in a quiet room by synthetic voices, half of them raised."""

import random
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from bench.hearing.voices import draw_speaker, speak
from bench.understanding.corpus import Half
from talebox.api import Game, Turn, _LazyPipeline
from voice.audio import SAMPLE_RATE

SECONDS_BEFORE, SECONDS_AFTER = 0.5, 1.5
ROOM_NOISE = 0.001


class Voices:
    def __init__(self, half: Half, espeak_only: bool, model: Path | None) -> None:
        self._half, self._espeak_only = half, espeak_only
        # Each game would load a recogniser of its own, which takes longer than hearing the clip.
        self._audio = _LazyPipeline("moonshine", model)

    def __call__(self, game: Game, sentence: str) -> Turn:
        """Of several utterances heard in one clip, the last that got a reply counts."""
        game._audio = self._audio
        speaker = draw_speaker(self._half, random.Random(sentence), self._espeak_only)
        margins = int(SECONDS_BEFORE * SAMPLE_RATE), int(SECONDS_AFTER * SAMPLE_RATE)
        clip = np.pad(speak(sentence, speaker), margins)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "clip.wav"
            soundfile.write(
                path, clip + np.random.default_rng(0).normal(0, ROOM_NOISE, len(clip)), SAMPLE_RATE
            )
            turns = game.hear(path)
        if replies := [turn for turn in turns if turn.outcome != "ignored"]:
            return replies[-1]
        heard = " ".join(turn.heard for turn in turns)
        return Turn(heard=heard, outcome="ignored", command=None, said="", fighters=game.fighters)
