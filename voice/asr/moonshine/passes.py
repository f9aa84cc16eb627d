"""The passes over one encoded sound: the grammar's first pass, the free transcript, and rescoring."""

import re
from collections.abc import Mapping, Sequence

from voice.asr.graph import sentence_chance
from voice.asr.moonshine.head import uncertainty
from voice.asr.moonshine.measures import Measures
from voice.asr.moonshine.network import Decoding
from voice.asr.moonshine.rescoring import Rescorer
from voice.asr.moonshine.tokens import Tokens
from voice.asr.moonshine.transcriber import NAME_COST, Transcriber
from voice.asr.recogniser import Hypothesis, Recognition
from voice.asr.search.ctc import Frames
from voice.asr.search.first_pass import FirstPass, Proposal
from voice.asr.search.labeller import Matrix
from voice.asr.search.lexical_tree import LexicalTree
from voice.asr.search.phones import of_units
from voice.asr.search.written import spoken, written_units

CLEAR = 0.85
"""Speech of less uncertainty than this may be a command that needs no transcript."""
SURE_WITHIN = {"acoustic_misfit": 1.0, "worst_name": 1.8, "decoder_worst_word": 2.5}
"""A sentence that the head and the decoder both bear out so well is its own transcript."""
CLOSE = 4.0
"""Its rivals are rescored only if they are this near to it."""
ACOUSTIC_SCALE = 0.5
"""The head is too sure of itself on voices that it has not met."""
MOST_PROPOSALS = 25
MOST_RESCORED = 6
MOST_WORDS_RESCORED = 54
WORTH_RESCORING = 7.0
"""How far behind the first pass's best sentence another may be."""
HOPELESS = 9.0
HOPELESS_A_WORD = 2.0
A_STRANGER = 3.0
"""A hopeless sentence is kept if it misfits less than this but for one name."""
UNFINISHED_WITHIN = 1.5
"""How much worse than the transcript a sentence, or the start of one, may fit the sound."""
SMALL_WORDS = ("the", "a", "um", "uh", "er", "now")
PAUSE_FRAMES = 11
FILLER_WORDS = 3
"""So few words before a command, such as "ooh, my turn", are in the grammar."""

Sentence = tuple[str, tuple[str, ...]]
"""The talk before it, and its words."""


class Passes:
    def __init__(self, decoding: Decoding, tokens: Tokens, posteriors: Matrix, tree: LexicalTree) -> None:
        self._decoding, self._tokens, self._tree = decoding, tokens, tree
        self._units, self._uncertainty = of_units(posteriors), uncertainty(posteriors)
        self._frames = Frames(ACOUSTIC_SCALE * self._units)

    def run(self) -> Recognition:
        proposals = FirstPass(self._frames, self._tree).run({}) if self._uncertainty < CLEAR else []
        return self._if_sure(proposals) or self._with_a_transcript(proposals)

    def _if_sure(self, proposals: list[Proposal]) -> Recognition | None:
        if not proposals or not proposals[0].is_whole:
            return None
        words = proposals[0].words
        measures = self._measures(" ".join(words))
        if not _is_within(measures.of_the_sound("", words)):
            return None
        near = [one for one in proposals if one.is_whole and one.score > proposals[0].score - CLOSE]
        sentences = _shortlist([], near)
        scores = self._rescorer(in_digits=False).run(sentences)
        hypotheses = list(map(measures.hypothesis, sentences, scores))
        if not _is_within(hypotheses[0].features) or max(hypotheses, key=_score) is not hypotheses[0]:
            return None
        text = " ".join(words) + ("?" if scores[0][-1].is_asked else ".")
        decoder = sum(max(one.first + one.rest, -NAME_COST) for one in scores[0])
        heard = Frames(self._units).empty().followed_by(written_units(text))
        transcript = measures.transcript(text, decoder, heard.whole, 0.0)
        return _recognition(hypotheses, [transcript], proposals, measures)

    def _with_a_transcript(self, proposals: list[Proposal]) -> Recognition:
        graph = self._tree.graph
        writings = Transcriber(self._decoding, self._tokens, Frames(self._units), graph).run()
        texts = [self._tokens.text(one.tokens) for one in writings]
        measures = self._measures(texts[0])
        if (leads := _leads(texts[0], measures)) or not proposals:
            proposals = FirstPass(self._frames, self._tree).run({one: measures.start(one) for one in leads})
        whole = [one for one in proposals if one.is_whole][:MOST_PROPOSALS]
        written = [spoken(text) for text in texts[:2]]
        sentences = _shortlist(
            [("", words) for words in written if sentence_chance(graph, words) is not None],
            [one for one in whole if not _is_hopeless(one, measures)]
            or [one for one in whole[:1] if measures.misfit_but_for_a_name(one.lead, one.words) < A_STRANGER],
        )
        rescorer = self._rescorer(in_digits=any(map(str.isdecimal, texts[0])))
        hypotheses = map(measures.hypothesis, sentences, rescorer.run(sentences) if sentences else ())
        transcripts = [
            measures.transcript(text, one.decoder, one.heard.whole, one.score)
            for text, one in zip(texts, writings, strict=True)
        ]
        return _recognition(list(hypotheses), transcripts, proposals, measures)

    def _measures(self, transcript: str) -> Measures:
        return Measures(self._frames, self._tree.graph, transcript, self._uncertainty)

    def _rescorer(self, *, in_digits: bool) -> Rescorer:
        return Rescorer(self._decoding, self._tokens, self._tree.graph.name_words, in_digits=in_digits)


def _is_within(features: Mapping[str, float]) -> bool:
    return all(features.get(name, 0.0) <= most for name, most in SURE_WITHIN.items())


def _score(hypothesis: Hypothesis) -> float:
    return hypothesis.score


def _recognition(
    hypotheses: list[Hypothesis], transcripts: list[Hypothesis], proposals: list[Proposal], measures: Measures
) -> Recognition:
    starts = [one.words for one in proposals[:2] if not one.is_whole and not one.lead]
    is_unfinished = any(measures.fit("", words) > -UNFINISHED_WITHIN for words in starts)
    return Recognition(tuple(sorted(hypotheses, key=_score, reverse=True)), tuple(transcripts), is_unfinished)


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
