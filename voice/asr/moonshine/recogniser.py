"""Moonshine: one encoding, a free transcript, a first pass over the grammar, and one rescoring pass."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import soxr

from voice.asr.calibration import Calibration
from voice.asr.graph import WeightedWordGraph, sentence_chance
from voice.asr.moonshine.head import AcousticHead, Matrix, head_file, uncertainty
from voice.asr.moonshine.measures import Measures
from voice.asr.moonshine.network import Network
from voice.asr.moonshine.rescoring import Rescorer
from voice.asr.moonshine.transcriber import Transcriber
from voice.asr.moonshine.written import spoken
from voice.asr.recogniser import Recognition
from voice.asr.search.ctc import Frames
from voice.asr.search.first_pass import FirstPass, Proposal
from voice.asr.search.lexical_tree import LexicalTree
from voice.asr.search.units import word_units
from voice.audio import SAMPLE_RATE, Samples
from voice.frontend.dereverberation import clarified

GRAPHS_KEPT = 4
UNCERTAIN = 0.85
LONGEST_ENCODED_TWICE = 5 * SAMPLE_RATE
SLOWED_TO = 0.87
ACOUSTIC_SCALE = 0.45
"""The head is too sure of itself on voices that it has not met."""
MOST_PROPOSALS = 25
MOST_RESCORED = 6
MOST_WORDS_RESCORED = 54
WORTH_RESCORING = 7.0
"""How far behind the first pass's best sentence another may be."""
HOPELESS = 9.0
HOPELESS_A_WORD = 2.0
UNFINISHED_WITHIN = 1.5
"""How much worse than the transcript a sentence, or the start of one, may fit the sound."""
SMALL_WORDS = ("the", "a", "um", "uh", "er", "now")
PAUSE_FRAMES = 11
FILLER_WORDS = 3
"""So few words before a command, such as "ooh, my turn", are in the grammar."""

Sentence = tuple[str, tuple[str, ...]]
"""The talk before it, and its words."""


def calibration_file(size: str) -> Path:
    return head_file(size).with_suffix(".json")


class MoonshineRecogniser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.network = Network(folder)
        self.calibration: Calibration | None = Calibration.load(calibration_file(self.network.size))
        self._head = AcousticHead.load(head_file(self.network.size))
        self._tree_of = lru_cache(GRAPHS_KEPT)(LexicalTree)

    def listen(self, graph: WeightedWordGraph) -> "_Stream":
        self._tree_of(graph).after(graph.start)
        return _Stream(self, graph)

    def can_hear(self, word: str) -> bool:
        """The model writes only English, in Latin letters."""
        return word.isascii() and bool(word_units(word))

    def recognise(self, samples: Samples, graph: WeightedWordGraph) -> Recognition:
        states, posteriors = self._encoded(samples)
        decoding, tokens, names = self.network.decoding(states), self.network.tokens, graph.name_words
        writings = Transcriber(decoding, tokens, Frames(posteriors), names).run()
        texts = [tokens.text(one.tokens) for one in writings]

        frames = Frames(ACOUSTIC_SCALE * posteriors)
        measures = Measures(frames, graph, texts[0], uncertainty(posteriors))
        leads = _leads(texts[0], measures)
        proposals = FirstPass(frames, self._tree_of(graph)).run(
            {lead: measures.start(lead) for lead in leads}
        )
        whole = [one for one in proposals if one.is_whole][:MOST_PROPOSALS]
        sentences = _shortlist(
            [
                ("", tuple(spoken(text)))
                for text in texts[:2]
                if sentence_chance(graph, spoken(text)) is not None
            ],
            [one for one in whole if not _is_hopeless(one, measures)],
        )
        rescorer = Rescorer(decoding, tokens, names, in_digits=any(map(str.isdecimal, texts[0])))
        hypotheses = map(measures.hypothesis, sentences, rescorer.run(sentences) if sentences else ())
        starts = [one.words for one in proposals[:2] if not one.is_whole and not one.lead]
        return Recognition(
            tuple(sorted(hypotheses, key=lambda one: -one.score)),
            tuple(map(measures.transcript, texts, writings)),
            any(measures.fit("", words) > -UNFINISHED_WITHIN for words in starts),
        )

    def _encoded(self, samples: Samples) -> tuple[Matrix, Matrix]:
        """Unclear speech is encoded again, deeper and with less echo, which makes for different mistakes."""
        states = self.network.encode(samples)
        posteriors = self._head.posteriors(states)
        if uncertainty(posteriors) < UNCERTAIN or len(samples) > LONGEST_ENCODED_TWICE:
            return states, posteriors
        # Padding to the shortest clip would put the two out of step.
        padded = np.pad(samples, max(SAMPLE_RATE - len(samples), 0) // 2)
        slowed = self.network.encode(clarified(soxr.resample(padded, SAMPLE_RATE * SLOWED_TO, SAMPLE_RATE)))
        states = (slowed + states[np.linspace(0, len(states) - 1, len(slowed)).round().astype(int)]) / 2
        return states, self._head.posteriors(states)


class _Stream:
    """The encoder reads whole clips, so the sound only gathers until the pause."""

    def __init__(self, recogniser: MoonshineRecogniser, graph: WeightedWordGraph) -> None:
        self._recogniser, self._graph = recogniser, graph
        self._sound: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._sound.append(samples)

    def recognise(self) -> Recognition:
        return self._recogniser.recognise(np.concatenate(self._sound), self._graph)


def _leads(transcript: str, measures: Measures) -> list[str]:
    """A command may follow other talk, but only after a punctuation mark or a pause."""
    starts = (transcript[: space.start()] for space in re.finditer(" ", transcript))
    return [
        one
        for count, one in enumerate(starts, 1)
        if one[-1] in ",.!?" or (count > FILLER_WORDS and measures.start(one).rest >= PAUSE_FRAMES)
    ]


def _is_hopeless(proposal: Proposal, measures: Measures) -> bool:
    return measures.fit(proposal.lead, proposal.words) < -HOPELESS - HOPELESS_A_WORD * len(proposal.words)


def _shortlist(written: Sequence[Sentence], proposals: Sequence[Proposal]) -> list[Sentence]:
    """Sentences that differ only by a small word would waste the decoder's time."""
    near = [(one.lead, one.words) for one in proposals if one.score > proposals[0].score - WORTH_RESCORING]
    distinct: dict[tuple[str, ...], Sentence] = {}
    for lead, words in (*written, *near):
        distinct.setdefault(tuple(word for word in words if word not in SMALL_WORDS), (lead, words))
    longest = max((len(lead.split()) + len(words) for lead, words in distinct.values()), default=1)
    return list(distinct.values())[: min(MOST_RESCORED, max(MOST_WORDS_RESCORED // longest, 3))]
