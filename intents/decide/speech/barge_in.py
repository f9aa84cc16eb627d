"""What may be heard while the box itself is talking: an interruption or an answer, in words not its own."""

from dataclasses import replace

from intents.decide.speech.evidence import Evidence
from intents.meaning import ANSWER, ANYTHING, Context, Decision
from intents.words import words_of

INTERRUPTIONS = frozenset({"stop", "undo"})
YES_OR_NO = frozenset({"yes", "no"})


def over_the_box(decision: Decision, evidence: Evidence, box_words: str, context: Context) -> Decision:
    """The decision as it stands for an utterance that overlapped these words of the box's."""
    if decision.verdict == "ignore":
        return replace(decision, addressed=False)
    action = decision.intents[0].action
    is_answer = action == ANSWER and context.expects != ANYTHING
    if decision.verdict != "act" or not (is_answer or action in INTERRUPTIONS):
        reason = "the box was talking"
    elif is_answer and not _is_plain(decision, evidence):
        reason = "the box was talking, and this is no plain answer"
    elif set(words_of(decision.heard)) - {"the", "a"} <= set(words_of(box_words)):
        reason = "the box was saying those words itself"
    else:
        return decision
    return Decision("ignore", decision.heard, reason=reason, readings=decision.readings)


def _is_plain(decision: Decision, evidence: Evidence) -> bool:
    """Both passes must have heard it, since a scrap of echo is easily taken for "yeah" or "okay"."""
    is_grunt = decision.intents[0].slots.get("value") in YES_OR_NO and not YES_OR_NO & set(
        words_of(decision.heard)
    )
    return any(one.intent == decision.intents[0] for one in evidence.transcript.readings) and not is_grunt
