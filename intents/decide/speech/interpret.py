"""One spoken utterance to readings with their confidence, for the policy to decide on."""

from dataclasses import replace

from intents.decide.speech.evidence import Evidence
from intents.decide.speech.utterance import Utterance
from intents.decide.speech.weighing import weighed
from intents.meaning import ANYTHING, Context
from intents.parse.reading import Interpretation, Reading
from voice.asr.calibration import Calibration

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
    else:
        heard = weighed(evidence, calibration) if calibration else _if_confirmed(evidence)
    scored = [
        (f"{one.lead} | {one.text}" if one.lead else one.text, one.score) for one in evidence.candidates
    ]
    shown = [(text, round(score - scored[0][1], 1)) for text, score in scored[:READINGS_SHOWN]]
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
