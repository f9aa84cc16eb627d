"""Act on, ask about or ignore one spoken utterance."""

from dataclasses import dataclass, replace
from typing import Literal

from intents.decide.speech.confidence import trust
from intents.decide.speech.evidence import Evidence
from intents.decide.speech.utterance import Utterance
from intents.meaning import ANSWER, ANYTHING, Context, Decision
from intents.parse.loose_sentence import STRANGER_MARK
from voice.phonetics import sound_count

Caution = Literal["careful", "normal", "eager"]


@dataclass(frozen=True)
class Bars:
    """How likely a meaning must be to be acted on, and how likely a command must be to earn a question."""

    act: float
    act_nameless: float
    """Higher, for a command with no fighter's name in it, since chance talk sounds like one more often."""
    ask: float


BARS: dict[Caution, Bars] = {
    "careful": Bars(0.85, 0.93, 0.9),
    "normal": Bars(0.68, 0.77, 0.85),
    "eager": Bars(0.45, 0.6, 0.7),
}
ADDRESSED_BARS = Bars(0.45, 0.45, 0.3)
HARMLESS = "stop"
"""It only quietens the box, so to miss it is nearly as bad as to imagine it."""
ANSWER_DISCOUNT = 0.15
"""Off the bar for a question. Somebody who has answered the box is waiting for it."""
CLOSE_CALL = 1.0
WORTH_OFFERING = 3.0
"""How near in log-probability a second meaning must be to be named in a question."""
WORTH_ASKING = 0.2
ALWAYS_WORTH_ASKING = 0.68
FEWEST_WRITTEN_SOUNDS = 13
MOST_WRITTEN_DOUBT = 5.0
FEWEST_VOICED_SECONDS = 0.1
UNHEARD_NAME = 0.35
STRANGER_MISFIT = 2.4
READINGS_SHOWN = 4


def judge(utterance: Utterance, evidence: Evidence, context: Context, caution: Caution) -> Decision:
    free = utterance.hearing.free
    readings = [
        (f"{one.lead} | {one.text}" if one.lead else one.text, one.weight) for one in evidence.candidates
    ]
    readings = [(f"(free) {free.text}", free.score), *readings[:READINGS_SHOWN]]
    decision = _by_the_grammar(evidence, free.text, BARS[caution])
    if context.expects == ANYTHING and (decision.verdict != "act" or not _is_written_too(evidence)):
        decision = _as_free_speech(utterance, evidence.written)
    elif _names_a_stranger(utterance, evidence):
        decision = replace(evidence.written, reason="the free text names somebody who is not at the table")
    elif _is_no_better(decision, evidence) and _can_take_as_written(utterance, evidence):
        decision = replace(evidence.written, reason=f"the free text is {evidence.written.reason}")
    return replace(decision, readings=tuple((text, round(score, 1)) for text, score in readings))


def _by_the_grammar(evidence: Evidence, free_text: str, bars: Bars) -> Decision:
    silence = Decision("ignore", free_text, addressed=evidence.written.addressed)
    if not evidence.candidates:
        return replace(silence, reason="no command fits")
    if evidence.veto:
        return replace(silence, reason=str(evidence.veto))
    best, rival, odds = evidence.candidates[0], evidence.rival, trust(evidence)
    if best.reading.addressed and evidence.written.addressed:
        bars = ADDRESSED_BARS
    bar, ask = _bar(evidence, bars), bars.ask - ANSWER_DISCOUNT * (best.intent.action == ANSWER)
    figures = f"{odds.meant:.0%} a command, {odds.right:.0%} this one"
    lead = best.weight - rival.weight if rival else WORTH_OFFERING
    decision = Decision("act", best.text, (best.intent,), best.reading.addressed, best.reading.magic)
    if odds.right >= bar and lead >= CLOSE_CALL and not _is_an_afterthought(evidence):
        return replace(decision, reason=f"sure enough ({figures})")
    if odds.right < min(bar, ALWAYS_WORTH_ASKING) and (odds.meant < ask or odds.right < WORTH_ASKING):
        # The free pass often misspells the wake word.
        is_addressed = silence.addressed or (best.reading.addressed and odds.meant >= bars.ask)
        return replace(silence, addressed=is_addressed, reason=f"more like talk than a command ({figures})")
    if rival and lead < WORTH_OFFERING:
        intents = (best.intent, rival.intent)
        return replace(decision, verdict="ask", intents=intents, reason=f"two readings are close ({figures})")
    return replace(decision, verdict="ask", reason=f"the best reading is doubtful ({figures})")


def _bar(evidence: Evidence, bars: Bars) -> float:
    best = evidence.candidates[0]
    if best.fighters_named or isinstance(best.intent.slots.get("value"), tuple):
        return bars.act
    if "second_look" in dict(evidence.signs):
        return (1 + bars.act_nameless) / 2  # Chance talk has now had two tries at sounding like it.
    return bars.act if best.intent.action in (ANSWER, HARMLESS) else bars.act_nameless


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
