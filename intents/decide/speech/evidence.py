"""What speaks for and against an utterance's two best meanings: the grammar's and the transcript's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from intents.decide.speech import cues, features
from intents.decide.speech.candidates import Candidate, candidates, contradicts, ranked, ranking_features
from intents.decide.speech.transcripts import read_transcripts
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import REMARK
from intents.grammar.table import Grammar
from intents.meaning import Context
from intents.parse.exact import parse_exactly
from intents.parse.guard import QUESTION_MARK, Objection
from intents.parse.reading import Interpretation
from voice.asr.calibration import Weights, weigh


@dataclass(frozen=True)
class Evidence:
    candidates: tuple[Candidate, ...]
    """The meanings of the grammar's hypotheses, best first."""
    transcript: Interpretation
    """What the transcript would mean if every word of it were right."""
    veto: Objection | None = None
    """What shows the best candidate to be talk about an action, however well it fits."""
    of_the_best: Mapping[str, float] = field(default_factory=dict)
    of_the_transcript: Mapping[str, float] = field(default_factory=dict)
    of_the_whole: Mapping[str, float] = field(default_factory=dict)
    """The features of the best candidate, of the transcript's best reading, and of the utterance."""
    may_be_negated: bool = False

    @property
    def rival(self) -> Candidate | None:
        best = self.candidates[0]
        return next((other for other in self.candidates if contradicts(best.intent, other.intent)), None)


def gather(utterance: Utterance, grammar: Grammar, context: Context, ranking: Weights) -> Evidence:
    found = tuple(ranked(candidates(utterance, grammar, context), ranking))
    read = read_transcripts(utterance.recognition.transcripts, grammar, context)
    transcript = read.heard
    of_the_whole = features.of_the_whole(utterance, read, grammar)
    of_the_transcript = features.of_the_transcript(utterance, read, found) if transcript.readings else {}
    evidence = Evidence(found, transcript, None, {}, of_the_transcript, of_the_whole | {"no_sentence": 1.0})
    if not found:
        return evidence
    best = found[0]
    objections = cues.objections(utterance, best, grammar)
    veto = next((one for one in objections if cues.is_veto(one, utterance, best)), None)
    decoys = [
        (
            weigh(ranking, {**best.features, **ranking_features(one, utterance)}) + best.prior - best.score,
            one.text,
        )
        for one in utterance.recognition.hypotheses
        if not parse_exactly(one.text, grammar, context)
    ]
    decoy_lead, decoy = max(decoys, default=(-features.CLEAR_MARGIN, ""))
    of_the_best = {
        **of_the_whole,
        **features.of_the_scores(utterance, found, decoy_lead),
        **features.of_the_words(utterance, best, grammar),
        **features.of_the_agreement(best, transcript),
        "question_mark": any(one.kind == QUESTION_MARK for one in objections),
        "misheard_cue": any(one.kind != QUESTION_MARK for one in objections),
    }
    if veto := veto or (Objection(REMARK, decoy) if decoy_lead > 0 else None):
        return replace(
            evidence, veto=veto, of_the_best=of_the_best, of_the_whole=of_the_whole | {"vetoed": 1.0}
        )
    may_be_negated = cues.may_be_wont(best.text, grammar)
    return replace(evidence, of_the_best=of_the_best, of_the_whole=of_the_best, may_be_negated=may_be_negated)
