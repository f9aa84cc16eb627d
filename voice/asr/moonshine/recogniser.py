"""The built-in recogniser."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import soxr

from voice.asr.graph import WeightedWordGraph
from voice.asr.moonshine.network import Network, built_in_model
from voice.asr.recogniser import Hearing
from voice.asr.search.decoding import Breadth
from voice.asr.search.searchable import Searchable
from voice.asr.search.token_graph import Speller
from voice.audio import SAMPLE_RATE, Samples
from voice.frontend.dereverberation import clarified

PEAK = 0.5
SHORTEST = SAMPLE_RATE
QUICK = Breadth(rows=10, beam=11.0, narrow_beam=7.0, hopeless=18.0)
THOROUGH = Breadth(rows=18, beam=14.0, narrow_beam=9.0, hopeless=21.0)
SLOWED_TO = 0.86
"""The second look hears the sound slower and deeper, which makes for different mistakes."""
MOST_PROPOSALS = 5


class MoonshineRecogniser:
    def __init__(self, folder: Path | None = None) -> None:
        self._network = Network(folder or built_in_model())
        self._speller = Speller(self._network.tokens)
        self._last: tuple[Samples, Searchable] | None = None

    def recognise(self, samples: Samples, graph: WeightedWordGraph) -> Hearing:
        self._last = samples, self._read(samples)
        return self._last[1].search(graph, QUICK)

    def reconsider(self, samples: Samples, graph: WeightedWordGraph, first: Hearing) -> Hearing:
        """A witness hears it afresh. Sentences that only the witness found are scored as the others were."""
        slowed = soxr.resample(samples, SAMPLE_RATE * SLOWED_TO, SAMPLE_RATE)
        other = self._read(slowed).search(graph, THOROUGH)
        proposed = {one.text for one in other.hypotheses[:MOST_PROPOSALS]}
        if unscored := sorted(proposed - {one.text for one in first.hypotheses}):
            read = self._last[1] if self._last and self._last[0] is samples else self._read(samples)
            first = first.joined(read.score(graph, unscored))
        return replace(first, other=other)

    def prepare(self, graph: WeightedWordGraph) -> None:
        self._speller.graph(graph).openings(graph.start)

    def can_hear(self, word: str) -> bool:
        """The model writes only English, in Latin letters."""
        return word.isascii() and bool(self._network.tokens.encode(word))

    def _read(self, samples: Samples) -> Searchable:
        padded = _padded(samples)
        decoding = self._network.read(_levelled(padded), _levelled(clarified(padded)))
        return Searchable(decoding, self._speller, len(padded))


def _padded(samples: Samples) -> Samples:
    """Centred on zero, and no shorter than the clips that the model learnt from."""
    missing = max(SHORTEST - len(samples), 0)
    return np.pad(samples - samples.mean(), (missing // 2, missing - missing // 2))


def _levelled(samples: Samples) -> Samples:
    return (samples * (PEAK / max(float(np.abs(samples).max()), 1e-6))).astype(np.float32)
