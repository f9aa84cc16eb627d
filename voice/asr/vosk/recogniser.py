"""Vosk: a pass over the grammar's word pairs and a free pass, both fed while the speaker is talking.

Vosk counts a grammar into a bigram model, so it can return any mixture of the words, and with full
confidence. Only what the graph accepts is kept, with measures of how far it is from the free pass.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import dropwhile
from pathlib import Path
from typing import Any

import numpy as np

from voice.asr.calibration import CALIBRATION_FILE, Calibration
from voice.asr.graph import WeightedWordGraph, sentence_chance, walk
from voice.asr.recogniser import Hypothesis, Recognition
from voice.asr.vosk.model import VoskModel
from voice.asr.vosk.phrases import UNKNOWN, Phrases
from voice.asr.vosk.sound_alikes import sound_alikes
from voice.audio import SAMPLE_RATE, Samples
from voice.phonetics import sound_count, sound_distance

PEAK = 16_000
HISS = 16
"""Digital silence upsets the model's features."""
GRAPHS_KEPT = 4
MOST_TRANSCRIPTS = 3
NEARLY_BEST = 2.0
FEW_WORDS = 40
"""So few words cannot mimic other speech, so the two passes' likelihoods can be compared directly."""
FREE_GAP_A_SECOND = 12.0
"""Such a grammar's best sentence is confirmed if it is no further behind, whatever the free pass wrote."""


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._model = VoskModel(folder)
        self._free_pass = self._model.new_pass()
        self._held_pass = lru_cache(GRAPHS_KEPT)(self._new_held_pass)
        self._ways_to_hear = cache(self._find_ways_to_hear)
        self._stream: _Stream | None = None
        path = folder / CALIBRATION_FILE
        self.calibration = Calibration.load(path) if path.exists() else None

    def listen(self, graph: WeightedWordGraph) -> "_Stream":
        if self._stream:
            self._stream.flush()
        phrases, held = self._held_pass(graph)
        self._stream = _Stream(graph, phrases, [self._free_pass, *held])
        return self._stream

    def can_hear(self, word: str) -> bool:
        return bool(self._ways_to_hear(word.lower()))

    def _find_ways_to_hear(self, word: str) -> Sequence[tuple[str, ...]]:
        if self._model.knows(word):
            return [(word,)]
        return [] if word == UNKNOWN else sound_alikes(word, self._model.knows)

    def _new_held_pass(self, graph: WeightedWordGraph) -> tuple[Phrases, list[Any]]:
        """There is none for an empty grammar, which would crash the library."""
        phrases = Phrases(graph, self._ways_to_hear)
        return phrases, [self._model.new_pass(phrases.listed)] if phrases.listed else []


class _Stream:
    def __init__(self, graph: WeightedWordGraph, phrases: Phrases, passes: list[Any]) -> None:
        self._graph, self._phrases, self._passes = graph, phrases, passes
        self._hiss = np.random.default_rng(0)
        self._peak = 1e-6
        self._sound = b""
        self._decoded = 0

    def feed(self, samples: Samples) -> None:
        self._peak = max(self._peak, float(np.abs(samples).max(initial=0)))
        scaled = samples * (PEAK / self._peak) + self._hiss.normal(0, HISS, len(samples))
        self._sound += scaled.astype("<i2").tobytes()
        self._decode()

    def recognise(self) -> Recognition:
        self._decode()
        free, *held = self.flush()
        proposals = [(one, self._phrases.read_back(one.text)) for one in (held[0] if held else ())]
        transcripts = tuple(
            Hypothesis(" ".join(self._phrases.read_back(one.text)), one.score)
            for one in free[:MOST_TRANSCRIPTS]
        )
        found = {one.text: one for one in reversed(list(self._sentences(proposals, transcripts[0])))}
        start = walk(self._graph, transcripts[0].text.split())
        is_unfinished = start not in (None, self._graph.start) and transcripts[0].text not in found
        return Recognition(
            tuple(sorted(found.values(), key=lambda one: -one.score)), transcripts, is_unfinished
        )

    def flush(self) -> list[list[Hypothesis]]:
        """Each pass's alternatives. This ends its decoding, so a voice that goes on is decoded afresh."""
        results: list[Any] = [json.loads(one.FinalResult()) if self._decoded else {} for one in self._passes]
        self._decoded = 0
        return [
            [Hypothesis(one["text"].strip(), one["confidence"]) for one in result.get("alternatives", [])]
            or [Hypothesis("", 0.0)]
            for result in results
        ]

    def _decode(self) -> None:
        if fresh := self._sound[self._decoded :]:
            for one in self._passes:
                one.AcceptWaveform(fresh)
        self._decoded = len(self._sound)

    def _sentences(
        self, proposals: list[tuple[Hypothesis, list[str]]], free: Hypothesis
    ) -> Iterator[Hypothesis]:
        """Unknown words may only come first, as other talk. Anywhere else they may be a stranger."""
        seconds = len(self._sound) / 2 / SAMPLE_RATE
        for proposal, heard in [*proposals, (free, free.text.split())]:
            words = list(dropwhile(UNKNOWN.__eq__, heard))
            if words and (chance := sentence_chance(self._graph, words)) is not None:
                text = " ".join(words)
                behind = 0.0 if proposal is free else proposal.score - proposals[0][0].score
                features = {
                    "behind": min(-behind, 20),
                    "behind_free_pass": float(np.clip((free.score - proposal.score) / seconds, -20, 40)),
                    "unknown_wins": bool(proposals) and UNKNOWN in proposals[0][1],
                    "grammar": chance,
                    "length": sound_count(text) ** 0.5,
                }
                is_close = (
                    behind > -NEARLY_BEST
                    and words == heard
                    and features["behind_free_pass"] < FREE_GAP_A_SECOND
                )
                is_confirmed = sound_distance(text, free.text) == 0 or (
                    is_close and self._phrases.word_count <= FEW_WORDS
                )
                yield Hypothesis(
                    text, behind, _lead(free.text, text) if words != heard else "", features, is_confirmed
                )


def _lead(transcript: str, sentence: str) -> str:
    """The part of the transcript before the part that sounds most like the sentence."""
    words = transcript.split()
    at = min(range(len(words) + 1), key=lambda at: sound_distance(" ".join(words[at:]), sentence))
    return " ".join(words[:at])
