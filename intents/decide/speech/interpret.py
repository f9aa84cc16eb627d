"""One spoken utterance to readings with their confidence, for the policy to decide on."""

import math
from dataclasses import replace

from intents.decide.policy import Caution, decide
from intents.decide.speech.confidence import confidence
from intents.decide.speech.evidence import Evidence
from intents.decide.speech.utterance import Utterance
from intents.meaning import ANSWER, ANYTHING, Context, Decision
from intents.parse.loose_sentence import STRANGER_MARK
from intents.parse.reading import Interpretation, Reading
from voice.phonetics import sound_count

NAMELESS_ODDS = 0.63
"""For a command with no fighter's name in it, since chance talk sounds like one more often..."""
NAMELESS_ODDS_ON_SECOND_PASS = 0.28
"""...and more often still when it has had two tries."""
HARMLESS = "stop"
"""It only quietens the box, so to miss it is nearly as bad as to imagine it."""
AFTERTHOUGHT = 0.6
"""The most confidence in a command that only the second pass found, and that nothing vouches for."""
CLOSE_CALL = 1.0
"""Two meanings within this log-probability are as good as level."""
SURELY_MEANT = 0.85
FEWEST_WRITTEN_SOUNDS = 13
MOST_WRITTEN_DOUBT = 5.0
FEWEST_VOICED_SECONDS = 0.1
UNHEARD_NAME = 0.35
STRANGER_MISFIT = 2.4
READINGS_SHOWN = 4


def judge(utterance: Utterance, evidence: Evidence, context: Context, caution: Caution) -> Decision:
    """Decides on the graph's readings, or on the free transcript's where those tell more."""
    free = utterance.hearing.free
    heard = _by_the_graph(evidence, free.text)
    decision = decide(heard, context, caution)
    if context.expects == ANYTHING and (decision.verdict != "act" or not _is_written_too(evidence)):
        decision = _as_free_speech(utterance, evidence.written)
    elif _names_a_stranger(utterance, evidence):
        decision = replace(evidence.written, reason="the free text names somebody who is not at the table")
    elif _is_no_better(decision, evidence) and _can_take_as_written(utterance, evidence):
        decision = replace(evidence.written, reason=f"the free text is {evidence.written.reason}")
    elif decision.verdict == "ignore":
        decision = replace(decision, heard=free.text, addressed=heard.addressed or evidence.written.addressed)
    weighed = [
        (f"{one.lead} | {one.text}" if one.lead else one.text, one.weight) for one in evidence.candidates
    ]
    weighed = [(f"(free) {free.text}", free.score), *weighed[:READINGS_SHOWN]]
    return replace(decision, readings=tuple((text, round(score, 1)) for text, score in weighed))


def _by_the_graph(evidence: Evidence, free_text: str) -> Interpretation:
    if not evidence.candidates or evidence.veto:
        return Interpretation(free_text, reason=str(evidence.veto or "no command fits"))
    best, rival, odds = evidence.candidates[0], evidence.rival, confidence(evidence)
    weight = odds.right * _odds_factor(evidence)
    right = min(weight / (weight + 1 - odds.right), AFTERTHOUGHT if _is_an_afterthought(evidence) else 1.0)
    readings = [Reading(best.intent, right, best.parse.command_words)]
    if rival:
        lead = best.weight - rival.weight
        share = 1.0 if lead < CLOSE_CALL else math.exp(-lead)
        readings.append(Reading(rival.intent, right * share, rival.parse.command_words))
    reason = f"{odds.meant:.0%} a command, {right:.0%} this one"
    return Interpretation(
        best.text,
        tuple(readings),
        odds.meant,
        best.parse.addressed and _hailed(evidence),
        best.parse.magic,
        reason,
    )


def _odds_factor(evidence: Evidence) -> float:
    best = evidence.candidates[0]
    if best.fighters_named or best.parse.addressed or isinstance(best.intent.slots.get("value"), tuple):
        return 1.0
    if "second_look" in dict(evidence.signs):
        return NAMELESS_ODDS_ON_SECOND_PASS
    return 1.0 if best.intent.action in (ANSWER, HARMLESS) else NAMELESS_ODDS


def _hailed(evidence: Evidence) -> bool:
    """The free pass often misspells the wake word."""
    return evidence.written.addressed or confidence(evidence).meant >= SURELY_MEANT


def _is_an_afterthought(evidence: Evidence) -> bool:
    """Search long enough, and any talk holds a command. One found late needs the witness and a name."""
    signs = dict(evidence.signs)
    return bool(signs.get("changed_mind")) and not (signs.get("witness_agrees") and signs["fighters_named"])


def _is_written_too(evidence: Evidence) -> bool:
    return evidence.candidates[0].intent in evidence.written.intents


def _as_free_speech(utterance: Utterance, written: Decision) -> Decision:
    if utterance.voiced_seconds < FEWEST_VOICED_SECONDS:
        return Decision("ignore", written.heard, reason="more like a noise than a voice")
    return written


def _names_a_stranger(utterance: Utterance, evidence: Evidence) -> bool:
    """The graph can only offer the nearest name that it has, and "the dragon" is not "the treant"."""
    written = evidence.written
    return (
        written.verdict == "act"
        and _has_stranger(written)
        and dict(evidence.signs).get("name_unheard", 0) > UNHEARD_NAME
        and dict(evidence.signs)["misfit"] > STRANGER_MISFIT
        and not evidence.veto
        and utterance.hearing.free.score > -MOST_WRITTEN_DOUBT
    )


def _has_stranger(written: Decision) -> bool:
    return any(
        str(value).startswith(STRANGER_MARK) for one in written.intents for value in one.slots.values()
    )


def _is_no_better(decision: Decision, evidence: Evidence) -> bool:
    """Than the free text's meaning. "Did you mean the knight?" is better than "Nobody is called Height"."""
    if decision.verdict == "ask":
        return not _has_stranger(evidence.written)
    return decision.verdict == "ignore" and not evidence.veto


def _can_take_as_written(utterance: Utterance, evidence: Evidence) -> bool:
    """For clear speech that the graph lacks: a name that is not at the table, or words in another order."""
    free, written = utterance.hearing.free, evidence.written
    return (
        written.verdict == "act"
        and written.intents[0].action != ANSWER
        and not utterance.words_before
        and not (
            evidence.candidates
            and _is_written_too(evidence)
            and evidence.candidates[0].sentence.fit > -MOST_WRITTEN_DOUBT
        )
        and sound_count(free.text) >= FEWEST_WRITTEN_SOUNDS
        and free.score > -MOST_WRITTEN_DOUBT
    )
