"""Typed text, or a recogniser's free transcript, to readings: by the grammar first, and then by meaning."""

from dataclasses import replace
from functools import lru_cache

from intents.decide.policy import decide
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, GUESSED, Context, Decision
from intents.parse.afterthoughts import with_the_name_alone, without_afterthoughts
from intents.parse.by_grammar import read_by_grammar
from intents.parse.learnt.by_meaning import read_by_meaning
from intents.parse.learnt.understood import SURE_ALONE
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Matcher
from intents.parse.reading import Interpretation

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
    if (shorter := without_afterthoughts(text)) == text:
        return whole
    return with_the_name_alone(whole, _interpret(shorter, grammar, context, spoken=spoken), context)


def _interpret(text: str, grammar: Grammar, context: Context, *, spoken: bool) -> Interpretation:
    sentence = LooseSentence(text, grammar, context)
    matcher = Matcher(sentence, grammar.compiled, spoken=spoken)
    return read_by_meaning(
        sentence, matcher.frame, read_by_grammar(sentence, matcher, grammar), spoken=spoken
    )
