"""Vosk: one pass over the grammar's word pairs, and a free pass that must agree with it.

Vosk counts a grammar into a bigram model, so it can return any mixture of the words, and with full
confidence. Only what the graph accepts is kept, and it is scored by how far it sounds from the free pass.
"""

import json
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from voice.asr.graph import END, WeightedWordGraph, WordGraph, walk
from voice.asr.recogniser import Hearing, Hypothesis
from voice.audio import SAMPLE_RATE, AudioError, Samples
from voice.phonetics import sound_count, sound_distance

UNKNOWN = "[unk]"
ALTERNATIVES = 10
PEAK = 16_000
HISS = 16
"""Digital silence upsets the model's features."""
PADDING = SAMPLE_RATE // 10
SAMPLE_SENTENCES = 300
LONGEST_SAMPLE = 20
GRAPHS_KEPT = 4

# These put scores on the scale of Moonshine's log-probabilities.
DISAGREEMENT_COST = 30.0
"""When no sound agrees with the free pass."""
AGREEMENT_BONUS = 0.5
"""For each word, since a long sentence does not agree by chance."""
LEAD_COST = 2.0

FEW_WORDS = 40
"""So few words cannot mimic other speech, so the two passes' likelihoods can be compared directly."""
FREE_GAP_A_SECOND = 10.0
"""Such a grammar's sentence is believed if it is no further behind the free pass, whatever that wrote."""


@dataclass(frozen=True)
class _HeldPass:
    graph: WordGraph
    recogniser: Any
    word_count: int


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except OSError as error:
            raise AudioError(f"Vosk cannot start ({error}). Use --engine moonshine.") from error
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises a bare Exception.
            raise AudioError(f"{folder}: not a Vosk model. Run `talebox models get vosk`.") from error
        self._make_recogniser = vosk.KaldiRecognizer
        self._free_pass = self._new_pass()
        self._held_passes: list[_HeldPass] = []

    def recognise(self, samples: Samples, graph: WeightedWordGraph) -> Hearing:
        pcm = _as_pcm(samples)
        free = _run(self._free_pass, pcm)[0]
        held_pass = self._held_pass(graph)
        held = _run(held_pass.recogniser, pcm) if free.text and held_pass.recogniser else []
        readings = list(_readings(free.text, 0.0, free.text, graph))
        for proposal in held:
            behind = proposal.score - held[0].score
            readings += _readings(proposal.text, behind, free.text, graph)
            if held_pass.word_count <= FEW_WORDS:
                gap = (free.score - proposal.score) * SAMPLE_RATE / len(samples)
                readings += _by_likelihood(proposal.text, behind, gap, graph)
        readings.sort(key=lambda reading: reading[1].score)
        sentences = {one.text: one for node, one in readings if graph.is_end(node)}
        ranked = tuple(sorted(sentences.values(), key=lambda one: -one.score))
        unfinished = next((one for node, one in reversed(readings) if not graph.is_end(node)), None)
        return Hearing(ranked, replace(free, score=0.0), unfinished)

    def prepare(self, graph: WeightedWordGraph) -> None:
        self._held_pass(graph)

    def can_hear(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)

    def _held_pass(self, graph: WeightedWordGraph) -> _HeldPass:
        """Made anew for each graph, because changing a recogniser's grammar can kill the process."""
        for known in self._held_passes:
            if known.graph is graph:
                return known
        runs = [[word for word in pair if word] for pair in sorted(graph.word_pairs())]
        words = {word for word in {word for run in runs for word in run} if self.can_hear(word)}
        runs += _sample_sentences(graph)
        phrases = [" ".join(run) for run in runs if run and words.issuperset(run)]
        phrases += [UNKNOWN] if phrases and self.can_hear(UNKNOWN) else []
        # An empty grammar crashes the library, and it does not decode \u escapes.
        recogniser = self._new_pass(json.dumps(phrases, ensure_ascii=False)) if phrases else None
        self._held_passes = [_HeldPass(graph, recogniser, len(words)), *self._held_passes][:GRAPHS_KEPT]
        return self._held_passes[0]

    def _new_pass(self, *grammar: str) -> Any:
        recogniser = self._make_recogniser(self._model, SAMPLE_RATE, *grammar)
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        return recogniser


def _as_pcm(samples: Samples) -> bytes:
    scaled = np.pad(samples, PADDING) * (PEAK / max(float(np.abs(samples).max(initial=0.0)), 1e-6))
    return bytes((scaled + np.random.default_rng(0).normal(0, HISS, len(scaled))).astype("<i2").tobytes())


def _run(recogniser: Any, pcm: bytes) -> list[Hypothesis]:
    """Best first, scored by log-likelihood."""
    recogniser.AcceptWaveform(pcm)
    alternatives = json.loads(recogniser.FinalResult()).get("alternatives", [])
    return [Hypothesis(one["text"].strip(), one["confidence"]) for one in alternatives] or [
        Hypothesis("", 0.0)
    ]


def _sample_sentences(graph: WeightedWordGraph) -> Iterator[list[str]]:
    """Whole sentences teach the bigrams which pairs are common, and where sentences start and end."""
    chance = random.Random(0)
    for _ in range(SAMPLE_SENTENCES):
        node, words = graph.start, list[str]()
        while len(words) < LONGEST_SAMPLE and (chances := graph.chances(node)):
            (word,) = chance.choices(list(chances), [math.exp(one) for one in chances.values()])
            if word == END:
                break
            words.append(word)
            node = graph.following(node)[word]
        yield words


def _readings(text: str, behind: float, free: str, graph: WordGraph) -> Iterator[tuple[int, Hypothesis]]:
    """The longest ending of `text` that the graph can read, against the part of `free` that it best fits."""
    words = [word for word in text.split() if word != UNKNOWN]
    free_words = free.split()
    splits = [(" ".join(free_words[:at]), " ".join(free_words[at:])) for at in range(len(free_words))]
    for first in range(len(words)):
        if (node := walk(graph, words[first:])) is not None:
            sentence = " ".join(words[first:])
            fits = [_scored(sentence, behind, _agreement(sentence, rest), lead) for lead, rest in splits]
            yield node, max(fits, key=lambda one: one.score)
            return


def _by_likelihood(
    text: str, behind: float, gap: float, graph: WordGraph
) -> Iterator[tuple[int, Hypothesis]]:
    if text and (node := walk(graph, text.split())) is not None:
        yield node, _scored(text, behind, min(FREE_GAP_A_SECOND - gap, 0.0))


def _agreement(sentence: str, free: str) -> float:
    return -DISAGREEMENT_COST * sound_distance(sentence, free) / max(sound_count(sentence), 1)


def _scored(sentence: str, behind: float, fit: float, lead: str = "") -> Hypothesis:
    score = behind + fit + AGREEMENT_BONUS * len(sentence.split()) - LEAD_COST * bool(lead)
    return Hypothesis(sentence, score, lead, fit)
