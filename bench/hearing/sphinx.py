"""PocketSphinx held to a word graph. espeak-ng pronounces the names that its dictionary lacks."""

import io
import re
import subprocess
from collections import Counter

from voice.asr.graph import WordGraph

_PAIRS = (
    "aɪ:AY aʊ:AW eɪ:EY oʊ:OW ɔɪ:OY tʃ:CH dʒ:JH ɑ:AA æ:AE a:AE ʌ:AH ə:AH ɐ:AH ɔ:AO o:AO ɛ:EH e:EH ɚ:ER ɜ:ER "  # noqa: RUF001
    "ɪ:IH ᵻ:IH i:IY ʊ:UH u:UW b:B d:D ð:DH f:F ɡ:G h:HH k:K x:K l:L m:M n:N ŋ:NG p:P ɹ:R r:R s:S ʃ:SH "  # noqa: RUF001
    "t:T ɾ:T ʔ:T θ:TH v:V w:W j:Y z:Z ʒ:ZH"  # noqa: RUF001
)
_ARPABET = dict(pair.split(":") for pair in _PAIRS.split())


def pronounce(word: str) -> str:
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us"]
    ipa = subprocess.run(command, input=word, capture_output=True, encoding="utf-8", check=True).stdout
    return " ".join(_ARPABET[sound] for sound in re.findall("|".join(_ARPABET), ipa))


class Sphinx:
    def __init__(self) -> None:
        from pocketsphinx import Decoder

        self._decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")
        self._searches: dict[int, WordGraph] = {}

    def listen_for(self, graph: WordGraph) -> None:
        name = str(id(graph))
        if id(graph) not in self._searches:
            self._searches[id(graph)] = graph
            end, arcs = _flatten(graph)
            for word in {arc[2] for arc in arcs if arc[2]}:
                if self._decoder.lookup_word(word) is None:
                    self._decoder.add_word(word, pronounce(word), False)
            # Each way on is equally likely, as in a JSGF grammar without weights.
            ways = Counter(start for start, _, _ in arcs)
            transitions = [
                (start, stop, 1 / ways[start], *filter(None, [word])) for start, stop, word in arcs
            ]
            self._decoder.add_fsg(name, self._decoder.create_fsg(name, 0, end, transitions))
        self._decoder.activate_search(name)

    def transcribe(self, pcm: bytes) -> list[str]:
        from pocketsphinx import Segmenter

        texts = []
        for segment in Segmenter().segment(io.BytesIO(pcm)):
            self._decoder.start_utt()
            self._decoder.process_raw(segment.pcm, full_utt=True)
            self._decoder.end_utt()
            if hypothesis := self._decoder.hyp():
                texts.append(hypothesis.hypstr)
        return texts


def _flatten(graph: WordGraph) -> tuple[int, list[tuple[int, int, str]]]:
    """One final state and every arc, with "" on those that lead to it. The start is state 0."""
    nodes, numbers = [graph.start], {graph.start: 0}
    arcs = []
    for node in nodes:
        for word, following in graph.following(node).items():
            if following not in numbers:
                numbers[following] = len(nodes)
                nodes.append(following)
            arcs.append((numbers[node], numbers[following], word))
    return len(nodes), arcs + [(numbers[node], len(nodes), "") for node in nodes if graph.is_end(node)]
