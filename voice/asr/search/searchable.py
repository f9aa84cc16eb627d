"""A sound that a model has read, and that may be searched as often as is needed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voice.asr.graph import WeightedWordGraph
from voice.asr.recogniser import Hearing
from voice.asr.search.beam import Search
from voice.asr.search.decoding import Breadth, Decoding
from voice.asr.search.shortlist import Shortlist
from voice.asr.search.token_graph import Speller, TokenGraph
from voice.audio import SAMPLE_RATE

TOKENS_A_SECOND = 7
SPARE_TOKENS = 5
LONG = int(4.5 * SAMPLE_RATE)
LONG_HOPELESS = 11.0
"""Speech that is longer than most commands is nearly always talk, so its search gives up sooner."""
FOR_A_SHORTLIST = Breadth(rows=12, beam=30.0, narrow_beam=30.0, hopeless=45.0)


@dataclass(frozen=True)
class Searchable:
    decoding: Decoding
    speller: Speller
    length: int
    """In samples."""

    def search(self, graph: WeightedWordGraph, breadth: Breadth) -> Hearing:
        if self.length > LONG:
            breadth = replace(breadth, hopeless=LONG_HOPELESS)
        return self._run(self.speller.graph(graph), breadth)

    def score(self, graph: WeightedWordGraph, sentences: Iterable[str]) -> Hearing:
        return self._run(TokenGraph(Shortlist(graph, sentences), self.speller), FOR_A_SHORTLIST)

    def _run(self, graph: TokenGraph, breadth: Breadth) -> Hearing:
        self.decoding.rewind()
        most_tokens = SPARE_TOKENS + TOKENS_A_SECOND * self.length // SAMPLE_RATE
        return Search(self.decoding, graph, breadth).run(most_tokens)
