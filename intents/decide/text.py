"""Typed text, or a recogniser's free transcript, to readings: by the grammar first, and then by meaning."""

from functools import lru_cache

from intents.decide.policy import decide
from intents.grammar.table import Grammar
from intents.meaning import Context, Decision
from intents.parse.by_grammar import read_by_grammar
from intents.parse.learnt.by_meaning import read_by_meaning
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
    sentence = LooseSentence(text, grammar, context)
    matcher = Matcher(sentence, grammar.compiled, spoken=spoken)
    return read_by_meaning(
        sentence, matcher.frame, read_by_grammar(sentence, matcher, grammar), spoken=spoken
    )
