"""Words that end a sentence after a new name, and are no part of it: "call her Rosie instead"."""

from dataclasses import replace

from intents.lang.en.roles import AFTER_A_NAME
from intents.meaning import ANYTHING, Context
from intents.parse.learnt.slots import LONGEST_NAME
from intents.parse.learnt.understood import ASKED_FIRST
from intents.parse.reading import Interpretation
from intents.words import tokenise, words_of


def without_afterthoughts(text: str) -> str:
    tokens = tokenise(text)
    words = tuple(token.word for token in tokens)
    end = len(words)
    while ending := next((one for one in AFTER_A_NAME if words[1:end][-len(one) :] == one), None):
        end -= len(ending)
    return text[: tokens[end].start].rstrip(", ") if end < len(words) else text


def with_the_name_alone(whole: Interpretation, shorter: Interpretation, context: Context) -> Interpretation:
    """The reading without the afterthoughts if it ends with a name, and otherwise that of the whole."""
    if not _ends_with_a_name(shorter, context):
        return whole
    best, *rivals = shorter.readings
    # "From now on" is no part of the name, but it does show that the box is meant.
    agreeing = [one.confidence for one in whole.readings if one.intent.action == best.intent.action]
    best = replace(best, confidence=max(best.confidence, min(max(agreeing, default=0), ASKED_FIRST)))
    for_the_box = max(shorter.for_the_box, whole.for_the_box)
    return replace(shorter, heard=whole.heard, readings=(best, *rivals), for_the_box=for_the_box)


def _ends_with_a_name(heard: Interpretation, context: Context) -> bool:
    words, slots = words_of(heard.heard), heard.readings[0].intent.slots if heard.readings else {}
    is_asked_for = context.expects == ANYTHING and len(words) <= LONGEST_NAME
    names = [slots.get(slot) for slot in ("name", "player", "more", *["value"] * is_asked_for)]
    return any(isinstance(name, str) and words_of(name)[-1:] == words[-1:] for name in names)
