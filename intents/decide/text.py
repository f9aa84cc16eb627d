"""Typed text, or a recogniser's free transcript, to readings: by the grammar first, and then by meaning."""

from dataclasses import replace
from functools import lru_cache

from intents.decide.policy import decide
from intents.grammar.table import Grammar
from intents.lang.en.roles import AFTER_A_NAME
from intents.meaning import ANSWER, ANYTHING, GUESSED, Context, Decision
from intents.parse.by_grammar import read_by_grammar
from intents.parse.learnt.by_meaning import read_by_meaning
from intents.parse.learnt.slots import LONGEST_NAME
from intents.parse.learnt.understood import ASKED_FIRST, SURE_ALONE
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Matcher
from intents.parse.reading import Interpretation
from intents.words import tokenise, words_of

MAX_CHARACTERS = 2000
"""Twice what the app lets through."""


def understand(text: str, grammar: Grammar, context: Context, *, spoken: bool = False) -> Decision:
    return decide(interpret_text(text, grammar, context, spoken=spoken), context)


@lru_cache(32)
def interpret_text(text: str, grammar: Grammar, context: Context, *, spoken: bool = False) -> Interpretation:
    """`spoken` marks a transcript, in which entries marked `addressed` need the wake word."""
    if len(text) > MAX_CHARACTERS:
        return Interpretation(text, reason="too long")
    whole = _interpret(text, grammar, context, spoken=spoken)
    if GUESSED in context.flags and whole.confidence < SURE_ALONE:
        # The box has said an answer back, so any yes or no answers too.
        checked = _interpret(text, grammar, replace(context, expects="yes_no"), spoken=spoken)
        if checked.confidence > whole.confidence and checked.readings[0].intent.action == ANSWER:
            return checked
    if (shorter := _without_afterthoughts(text)) == text:
        return whole
    heard = _interpret(shorter, grammar, context, spoken=spoken)
    if not _ends_with_a_name(heard, context):
        return whole
    best = heard.readings[0]
    # "From now on" is no part of the name, but it does show that the box is meant.
    agreeing = [one.confidence for one in whole.readings if one.intent.action == best.intent.action]
    best = replace(best, confidence=max(best.confidence, min(max(agreeing, default=0), ASKED_FIRST)))
    for_the_box = max(heard.for_the_box, whole.for_the_box)
    return replace(heard, heard=text, readings=(best, *heard.readings[1:]), for_the_box=for_the_box)


def _without_afterthoughts(text: str) -> str:
    tokens = tokenise(text)
    words = tuple(token.word for token in tokens)
    end = len(words)
    while ending := next((one for one in AFTER_A_NAME if words[1:end][-len(one) :] == one), None):
        end -= len(ending)
    return text[: tokens[end].start].rstrip(", ") if end < len(words) else text


def _ends_with_a_name(heard: Interpretation, context: Context) -> bool:
    words, slots = words_of(heard.heard), heard.readings[0].intent.slots if heard.readings else {}
    is_asked_for = context.expects == ANYTHING and len(words) <= LONGEST_NAME
    names = [slots.get(slot) for slot in ("name", "player", "more", *["value"] * is_asked_for)]
    return any(isinstance(name, str) and words_of(name)[-1:] == words[-1:] for name in names)


def _interpret(text: str, grammar: Grammar, context: Context, *, spoken: bool) -> Interpretation:
    sentence = LooseSentence(text, grammar, context)
    matcher = Matcher(sentence, grammar.compiled, spoken=spoken)
    return read_by_meaning(
        sentence, matcher.frame, read_by_grammar(sentence, matcher, grammar), spoken=spoken
    )
