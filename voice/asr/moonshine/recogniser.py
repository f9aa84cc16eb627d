"""Moonshine as a recogniser: the sound is encoded at the pause, and the passes search it."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import soxr

from voice.asr.calibration import Calibration
from voice.asr.graph import WeightedWordGraph
from voice.asr.moonshine.head import head_file, phones_heard, uncertainty
from voice.asr.moonshine.network import Network, prepared
from voice.asr.moonshine.passes import Passes
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.ngrams import START
from voice.asr.recogniser import Hypothesis, Recognition
from voice.asr.search.labeller import Labeller, Matrix
from voice.asr.search.lexical_tree import LexicalTree
from voice.asr.search.units import word_units
from voice.audio import SAMPLE_RATE, Samples

GRAPHS_KEPT = 4
UNCERTAIN = 0.85
LONGEST_ENCODED_TWICE = 5 * SAMPLE_RATE
SLOWED_TO = 0.87
FEWEST_PHONES = 0.5


def calibration_file(size: str) -> Path:
    return head_file(size).with_suffix(".json")


class MoonshineRecogniser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.network = Network(folder)
        self.calibration: Calibration | None = Calibration.load(calibration_file(self.network.size))
        self._head = Labeller.load(head_file(self.network.size))
        self._tree_of = lru_cache(GRAPHS_KEPT)(LexicalTree)

    def listen(self, graph: WeightedWordGraph) -> "_Stream":
        """What a new table needs is worked out now, while the speaker is still talking."""
        self._tree_of(graph).after(graph.start)
        graph.language.followers(START)
        return _Stream(self, graph)

    def can_hear(self, word: str) -> bool:
        """The model writes only English, in Latin letters."""
        return word.isascii() and bool(word_units(word))

    def recognise(self, samples: Samples, graph: WeightedWordGraph) -> Recognition:
        states, posteriors = self._encoded(samples)
        if phones_heard(posteriors) < FEWEST_PHONES:
            return Recognition((), (Hypothesis("", 0.0),))
        decoding = self.network.decoding(states)
        return Passes(decoding, self.network.tokens, posteriors, self._tree_of(graph)).run()

    def _encoded(self, samples: Samples) -> tuple[Matrix, Matrix]:
        """Unclear speech is encoded again, slower and deeper, which makes for different mistakes."""
        sound = prepared(samples)
        states = self.network.encode(sound)
        steps = with_spectrum(states, sound)
        posteriors = self._head.posteriors(steps)
        if uncertainty(posteriors) < UNCERTAIN or len(samples) > LONGEST_ENCODED_TWICE:
            return states, posteriors
        sound = soxr.resample(sound, SAMPLE_RATE * SLOWED_TO, SAMPLE_RATE)
        slowed = with_spectrum(self.network.encode(sound), sound)
        steps = (steps + slowed[np.linspace(0, len(slowed) - 1, len(steps)).round().astype(int)]) / 2
        return steps[:, : states.shape[1]].copy(), self._head.posteriors(steps)


class _Stream:
    """The encoder reads whole clips, so the sound only gathers until the pause."""

    def __init__(self, recogniser: MoonshineRecogniser, graph: WeightedWordGraph) -> None:
        self._recogniser, self._graph = recogniser, graph
        self._sound: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._sound.append(samples)

    def recognise(self) -> Recognition:
        return self._recogniser.recognise(np.concatenate(self._sound), self._graph)
