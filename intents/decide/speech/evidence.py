"""All that an utterance may mean, by either pass, and what speaks for and against each meaning."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from intents.decide.speech import cues, features
from intents.decide.speech.candidates import (
    SURPRISE_COST,
    Candidate,
    candidates,
    has_dice_to_spare,
    ranked,
    ranking_features,
)
from intents.decide.speech.features import Features
from intents.decide.speech.transcripts import Transcripts, Written, read_transcripts
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import REMARK
from intents.grammar.table import Grammar
from intents.meaning import Context
from intents.parse.exact import parse_exactly
from intents.parse.guard import QUESTION_MARK, Objection
from intents.parse.reading import Interpretation, Reading
from intents.words import words_of
from voice.asr.calibration import Weights, weigh
from voice.phonetics import sounds

MOST_OF_EACH = 3
WELL_READ = 0.6


@dataclass(frozen=True)
class Case:
    """One pass's case for one meaning."""

    reading: Reading
    """Its confidence is the most that it may have: none is surer for having been spoken than typed."""
    heard: Interpretation
    prior: float
    """The log of its share of that pass's probability, less any surprise at its dice."""
    features: Features
    is_the_grammars: bool


@dataclass(frozen=True)
class Evidence:
    candidates: tuple[Candidate, ...]
    """The meanings of the grammar's hypotheses, best first."""
    transcript: Interpretation
    """What the transcript would mean if every word of it were right."""
    veto: Objection | None = None
    """What shows the best candidate to be talk about an action, however well it fits."""
    cases: tuple[Case, ...] = ()
    of_the_whole: Features = field(default_factory=dict)
    may_be_negated: bool = False


def gather(utterance: Utterance, grammar: Grammar, context: Context, ranking: Weights) -> Evidence:
    found = tuple(ranked(candidates(utterance, grammar, context), ranking))
    read = read_transcripts(utterance.recognition.transcripts, grammar, context)
    veto, doubts = _objections(utterance, found[0], grammar, context, ranking) if found else (None, {})
    allowed = [] if veto else [one for one in found if not _is_only_the_end(one, read)]
    # "Please don't... attack the goblin."
    written = () if veto and utterance.words_before else read.meanings
    both = (
        *_by_the_grammar(utterance, allowed, read, grammar, doubts),
        *_by_the_transcripts(utterance, written, allowed, context),
    )
    cases = tuple(
        replace(one, prior=one.prior - SURPRISE_COST * has_dice_to_spare(one.reading.intent, context))
        for one in both
    )
    of_the_whole = features.of_the_whole(utterance, read, allowed, grammar, context)
    of_the_whole["vetoed"] = bool(veto)
    may_be_negated = bool(allowed) and cues.may_be_wont(allowed[0].text, grammar)
    return Evidence(found, read.heard, veto, cases, of_the_whole, may_be_negated)


def _objections(
    utterance: Utterance, best: Candidate, grammar: Grammar, context: Context, ranking: Weights
) -> tuple[Objection | None, Features]:
    """One that settles the matter, and the features of the others."""
    objections = cues.objections(utterance, best, grammar)
    veto = next((one for one in objections if cues.is_veto(one, utterance, best)), None)
    decoys = [
        (weigh(ranking, {**best.features, **ranking_features(one, utterance)}), one.text)
        for one in utterance.recognition.hypotheses
        if not parse_exactly(one.text, grammar, context)
    ]
    score, decoy = max(decoys, default=(-math.inf, ""))
    decoy_lead = score + best.prior - best.score
    return veto or (Objection(REMARK, decoy) if decoy_lead > 0 else None), {
        "decoy": max(decoy_lead + features.CLEAR_MARGIN, 0),
        "question_mark": any(one.kind == QUESTION_MARK for one in objections),
        "misheard_cue": any(one.kind != QUESTION_MARK for one in objections),
    }


def _is_only_the_end(candidate: Candidate, read: Transcripts) -> bool:
    """The grammar has one command to a sentence, and takes any others for talk in front of it."""
    later = {one.action for reading in read.heard.readings[:1] for one in reading.then}
    return bool(candidate.lead) and read.heard.confidence >= WELL_READ and candidate.intent.action in later


def _by_the_grammar(
    utterance: Utterance, found: Sequence[Candidate], read: Transcripts, grammar: Grammar, doubts: Features
) -> Iterator[Case]:
    total = float(np.logaddexp.reduce([one.score for one in found]))
    for one in found[:MOST_OF_EACH]:
        parse, prior = one.parse, one.score - total
        # What speaks for "Cara" speaks for "Kara", however sure the transcript is of its spelling.
        likeliest = next(other for other in found if sounds(other.text) == sounds(one.text))
        yield Case(
            _as_typed(one, read.heard) or Reading(parse.intent, 1.0, parse.command_words),
            Interpretation(one.text, addressed=parse.addressed, magic=parse.magic),
            prior,
            features.of_a_hypothesis(utterance, likeliest, read, grammar) | doubts,
            is_the_grammars=True,
        )


def _as_typed(candidate: Candidate, typed: Interpretation) -> Reading | None:
    """The same words mean what they would typed, even if the grammar alone makes less of them."""
    if not typed.readings or words_of(f"{candidate.lead} {candidate.text}") != words_of(typed.heard):
        return None
    is_in_doubt = typed.confidence < WELL_READ and (
        candidate.lead or typed.readings[0].intent != candidate.intent
    )
    return None if is_in_doubt else typed.readings[0]


def _by_the_transcripts(
    utterance: Utterance, written: Sequence[Written], found: Sequence[Candidate], context: Context
) -> Iterator[Case]:
    for one in written[:MOST_OF_EACH]:
        of_it = features.of_a_transcript(utterance, one, found, context)
        yield Case(one.reading, one.heard, math.log(one.share), of_it, is_the_grammars=False)
