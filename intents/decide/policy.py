"""Act, ask or ignore: the one policy, for typed and spoken sentences alike.

It asks by cost. A wrong question costs a "no", a wrong attack an undo, and a wrong "new game" the evening.
"""

from dataclasses import dataclass, replace
from typing import Literal

from intents.actions import COSTLY
from intents.lang.en.roles import PROMPT
from intents.meaning import ANSWER, Context, Decision
from intents.parse.reading import Interpretation, Reading

Caution = Literal["careful", "normal", "eager"]


@dataclass(frozen=True)
class Thresholds:
    act: float
    """The confidence at which a reading is acted on..."""
    ask: float
    """...and at which it earns a question."""
    for_the_box: float
    """A sentence that is this surely for the box earns a question about a fainter reading."""


THRESHOLDS: dict[Caution, Thresholds] = {
    "careful": Thresholds(0.85, 0.62, 0.9),
    "normal": Thresholds(0.68, 0.58, 0.85),
    "eager": Thresholds(0.45, 0.45, 0.7),
}
WHEN_ADDRESSED = Thresholds(0.45, 0.45, 0.3)
"""The wake word says who is spoken to, and not what is meant, so a guess is still checked."""
COSTLY_SHARE_OF_DOUBT = 0.78
"""A costly action is taken only with this share of the doubt that is allowed for any other, and never
from a reading by meaning alone."""
WAITING_DISCOUNT = 0.15
"""Off `for_the_box` for an answer, since somebody who has answered the box is waiting for it."""
WORTH_OFFERING = 0.2
RIVAL_SHARE = 0.05
"""A second reading is named in the question if it has this share of the first one's confidence."""
UNCLEAR = 0.97
"""A sentence that is this surely for the box is owed a word, even with no reading to offer."""
UNCLEAR_ANSWER = 0.93
NEAR_MISS = 0.05
NEAR_MISS_AMID_TALK = 0.2
MOST_UNANSWERED = 2
"""After this many near misses in a row, the next is answered."""


def decide(heard: Interpretation, context: Context, caution: Caution = "normal") -> Decision:
    thresholds = WHEN_ADDRESSED if heard.addressed else THRESHOLDS[caution]
    silence = Decision(
        "ignore", heard.heard, addressed=heard.addressed, reason=heard.reason, readings=heard.weighed
    )
    silence = replace(
        silence,
        is_unclear=_is_owed_a_word(heard, context),
        is_near_miss=_is_a_near_miss(heard, context),
        is_a_prompt=bool(PROMPT.search(heard.heard)),
    )
    if not heard.readings:
        return silence
    best, *rivals = heard.readings
    decision = replace(
        silence,
        verdict="act",
        is_unclear=False,
        is_near_miss=False,
        is_a_prompt=False,
        intents=(best.intent,),
        magic=heard.magic,
        then=best.then,
        left_over=best.left_over,
        command_words=best.command_words,
    )
    if _is_sure(best, rivals, thresholds if best.is_literal else THRESHOLDS[caution]):
        return decision
    needed = thresholds.for_the_box - WAITING_DISCOUNT * (best.intent.action == ANSWER)
    is_for_the_box = heard.for_the_box >= needed
    if best.confidence < (WORTH_OFFERING if is_for_the_box else thresholds.ask):
        return silence
    if best.only_tells:
        return decision
    offered = [one.intent for one in rivals[:1] if one.confidence >= RIVAL_SHARE * best.confidence]
    return replace(decision, verdict="ask", intents=(best.intent, *offered))


def _is_sure(best: Reading, rivals: list[Reading], thresholds: Thresholds) -> bool:
    doubt_allowed = 1 - thresholds.act
    if best.intent.action in COSTLY:
        doubt_allowed *= COSTLY_SHARE_OF_DOUBT * best.is_literal
    is_close_call = any(2 * one.confidence > best.confidence for one in rivals)
    return 1 - best.confidence < doubt_allowed and not is_close_call


def _is_owed_a_word(heard: Interpretation, context: Context) -> bool:
    if context.only is not None and context.expects is None:
        return False
    if context.just_invited and context.near_misses >= MOST_UNANSWERED:
        return _is_a_near_miss(heard, context)
    return heard.for_the_box >= (UNCLEAR_ANSWER if context.expects else UNCLEAR)


def _is_a_near_miss(heard: Interpretation, context: Context) -> bool:
    is_amid_talk = context.unanswered > context.near_misses
    return heard.for_the_box >= (NEAR_MISS_AMID_TALK if is_amid_talk else NEAR_MISS)
