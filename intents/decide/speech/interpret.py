"""One spoken utterance to readings with their confidence, for the policy to decide on."""

import math
from dataclasses import replace

from intents.decide.policy import WORTH_OFFERING
from intents.decide.speech.candidates import contradicts, names_a_stranger
from intents.decide.speech.evidence import Evidence
from intents.decide.speech.utterance import Utterance
from intents.meaning import ANSWER, ANYTHING, Context
from intents.parse.reading import Interpretation, Reading
from intents.words import words_of
from voice.asr.calibration import Calibration, Weights, weigh

CLOSE_CALL = 0.7
"""Two meanings within this log-probability are as good as level."""
BETTER_THAN_A_STRANGER = 0.3
"""From this confidence, "Did you mean the hedgehog?" is better than "Nobody is called Page Hug"."""
WORTH_A_QUESTION = 0.6
"""The most that a reading gets if the box was probably not spoken to, or if it may have been negated."""
MAY_BE_MEANT = 0.25
SURELY_MEANT = 0.85
MOST_DICE_TRUSTED = 2
"""A longer run of numbers reads as well with one of them misheard, so the grammar must vouch for it."""
FEWEST_VOICED_SECONDS = 0.1
READINGS_SHOWN = 4


def interpret_speech(
    utterance: Utterance, evidence: Evidence, context: Context, calibration: Calibration | None
) -> Interpretation:
    transcript = evidence.transcript
    if utterance.voiced_seconds < FEWEST_VOICED_SECONDS and context.expects == ANYTHING:
        heard = Interpretation(transcript.heard, reason="more like a noise than a voice")
    elif context.expects == ANYTHING:
        heard = transcript
    elif calibration is None:
        heard = _if_confirmed(evidence)
    else:
        meant = _chance(calibration.meant, evidence.of_the_whole)
        heard = _by_the_transcript(utterance, evidence, calibration)
        is_told_at_once = any(one.only_tells for one in heard.readings[:1])
        is_asked_about = meant >= MAY_BE_MEANT and not is_told_at_once
        heard = _no_surer_than(max(meant, WORTH_A_QUESTION * is_asked_about), heard)
        if not _is_the_same_sentence(evidence):
            heard = _merged(_by_the_grammar(evidence, calibration, meant), heard)
        heard = _no_surer_than(WORTH_A_QUESTION, heard) if evidence.may_be_negated else heard
        heard = _offered(replace(heard, for_the_box=meant), evidence) if heard.for_the_box else heard
    weighed = [
        (f"{one.lead} | {one.text}" if one.lead else one.text, one.score) for one in evidence.candidates
    ]
    shown = [(text, round(score - weighed[0][1], 1)) for text, score in weighed[:READINGS_SHOWN]]
    return replace(heard, weighed=((f"(transcript) {transcript.heard}", 0.0), *shown))


def _if_confirmed(evidence: Evidence) -> Interpretation:
    """With no calibration no score can be trusted, so the recogniser's two passes must simply agree."""
    confirmed = [one for one in evidence.candidates if one.sentence.is_confirmed]
    if not confirmed or evidence.veto:
        return replace(evidence.transcript, readings=(), for_the_box=0.0, reason="the two passes differ")
    best = confirmed[0]
    readings = tuple(Reading(one.intent, 1 / len(confirmed), one.parse.command_words) for one in confirmed)
    return Interpretation(
        best.text, readings, 1.0, best.parse.addressed, best.parse.magic, "the two passes agree"
    )


def _by_the_grammar(evidence: Evidence, calibration: Calibration, meant: float) -> Interpretation:
    if not evidence.candidates or evidence.veto:
        return Interpretation(evidence.transcript.heard, reason=str(evidence.veto or "no command fits"))
    best, rival = evidence.candidates[0], evidence.rival
    # It cannot be the right command if it is none. The root allows for the error of both estimates.
    right = min(_chance(calibration.right, evidence.of_the_best), math.sqrt(meant))
    readings = [Reading(best.intent, right, best.parse.command_words)]
    if rival:
        lead = best.score - rival.score
        share = 1.0 if lead < CLOSE_CALL else math.exp(-lead)
        readings.append(Reading(rival.intent, right * share, rival.parse.command_words))
    # The transcript often misspells the wake word.
    is_addressed = best.parse.addressed and (evidence.transcript.addressed or meant >= SURELY_MEANT)
    reason = f"{meant:.0%} a command, {right:.0%} this one"
    return Interpretation(best.text, tuple(readings), meant, is_addressed, best.parse.magic, reason)


def _by_the_transcript(utterance: Utterance, evidence: Evidence, calibration: Calibration) -> Interpretation:
    """No reading is surer for having been spoken than it would be typed."""
    heard = evidence.transcript
    if not heard.confidence:
        return heard
    if evidence.veto and utterance.words_before:  # "Please don't... attack the goblin."
        return replace(heard, readings=(), for_the_box=0.0)
    share = _chance(calibration.transcript, evidence.of_the_transcript)
    if _is_the_same_sentence(evidence):
        share = max(share, _chance(calibration.right, evidence.of_the_best))
    confidence = _with_both_doubts(heard.readings[0], share)
    return replace(
        heard,
        readings=tuple(
            replace(one, confidence=confidence * one.confidence / heard.confidence) for one in heard.readings
        ),
        reason=f"the transcript, {share:.0%} trusted: {heard.reason}",
    )


def _with_both_doubts(reading: Reading, trust: float) -> float:
    """A doubt about the words and a doubt about their meaning add up to a question, but not to silence."""
    both, lesser = reading.confidence * trust, min(reading.confidence, trust)
    value = reading.intent.slots.get("value")
    if isinstance(value, tuple) and len(value) > MOST_DICE_TRUSTED:
        return min(lesser, WORTH_A_QUESTION)
    is_a_choice = reading.intent.action == ANSWER and not isinstance(value, tuple)
    return lesser if is_a_choice else max(both, min(lesser, WORTH_A_QUESTION))


def _is_the_same_sentence(evidence: Evidence) -> bool:
    """The two passes heard the same words, and the typed reading makes more of them than the grammar."""
    if not evidence.candidates or not evidence.transcript.readings or evidence.veto:
        return False
    best, typed = evidence.candidates[0], evidence.transcript.readings[0]
    is_the_same = words_of(f"{best.lead} {best.text}") == words_of(evidence.transcript.heard)
    return is_the_same and typed.confidence >= WORTH_A_QUESTION and contradicts(typed.intent, best.intent)


def _merged(grammar: Interpretation, transcript: Interpretation) -> Interpretation:
    """The surer of the two leads, and the other's best reading is its rival."""
    if grammar.confidence >= BETTER_THAN_A_STRANGER and any(
        names_a_stranger(one.intent) for one in transcript.readings[:1]
    ):
        return grammar
    if transcript.confidence >= WORTH_A_QUESTION and transcript.readings[0].then:
        # The grammar has one command to a sentence, and takes the others for talk in front of it.
        later = {one.action for one in transcript.readings[0].then}
        if any(one.intent.action in later for one in grammar.readings[:1]):
            return transcript
    first, second = sorted((grammar, transcript), key=lambda one: one.confidence, reverse=True)
    if not first.readings:
        return replace(transcript, reason=grammar.reason)
    best, *rivals = first.readings
    if second.readings and (same := second.readings[0]).intent == best.intent:
        # "Cara" and "Kara" stay a close call, however sure the transcript is of its spelling.
        scale = best.confidence / max(same.confidence, 1e-6)
        others = [replace(one, confidence=one.confidence * scale) for one in grammar.readings[1:]]
        best = replace(same, confidence=best.confidence) if same.then or same.left_over else best
    elif second.readings and contradicts((other := second.readings[0]).intent, best.intent):
        # Only one of the two can be right.
        either = 1 - best.confidence * other.confidence + 1e-6
        others = [replace(other, confidence=other.confidence * (1 - best.confidence) / either)]
        best = replace(best, confidence=best.confidence * (1 - other.confidence) / either)
    else:
        others = []
    rivals += [one for one in others if all(one.intent != known.intent for known in rivals)]
    return replace(
        first,
        readings=(best, *sorted(rivals, key=lambda one: -one.confidence)),
        for_the_box=max(first.for_the_box, second.for_the_box),
        addressed=first.addressed or transcript.addressed,
    )


def _no_surer_than(most: float, heard: Interpretation) -> Interpretation:
    readings = tuple(replace(one, confidence=min(one.confidence, most)) for one in heard.readings)
    return replace(heard, readings=readings)


def _offered(heard: Interpretation, evidence: Evidence) -> Interpretation:
    """A move with a name that nobody here has is never sure, but the speaker is owed a question."""
    if not heard.readings or evidence.veto or heard.readings[0].confidence >= WORTH_OFFERING:
        return heard
    best = heard.readings[0]
    if "target" not in best.intent.slots:
        return heard
    return replace(heard, readings=(replace(best, confidence=WORTH_OFFERING, only_tells=False),))


def _chance(weights: Weights, features: Weights) -> float:
    return (1 + math.tanh(weigh(weights, features) / 2)) / 2
