"""Typed text, or a recogniser's free transcripts, to readings: by the grammar first, and then by meaning."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from intents.decide.policy import decide
from intents.grammar.table import Grammar
from intents.meaning import Context, Decision
from intents.parse.by_grammar import read_by_grammar
from intents.parse.learnt.by_meaning import read_by_meaning
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Matcher
from intents.parse.reading import Interpretation, Reading

MAX_CHARACTERS = 2000
"""Twice what the app lets through."""
_UNREAD_SHARE = 0.3
"""A transcript that reads as nothing is often garbled, so it counts this much against one that does."""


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


def interpret_transcripts(
    transcripts: Sequence[tuple[str, float]], grammar: Grammar, context: Context
) -> Interpretation:
    """Pools the readings of one utterance's transcripts, each with its log-probability, the best first."""
    heard = [interpret_text(text, grammar, context, spoken=True) for text, _ in transcripts]
    weights = [
        math.exp(score - transcripts[0][1]) * (1.0 if one.readings else _UNREAD_SHARE)
        for one, (_, score) in zip(heard, transcripts, strict=True)
    ]
    support: dict[object, float] = defaultdict(float)
    source: dict[object, tuple[Interpretation, Reading]] = {}
    for one, weight in zip(heard, weights, strict=True):
        for reading in one.readings:
            support[_key(reading)] += reading.confidence * weight / sum(weights)
            source.setdefault(_key(reading), (one, reading))
    if not support:
        return heard[0]
    ranked = sorted(support, key=support.__getitem__, reverse=True)[:2]
    readings = tuple(replace(source[key][1], confidence=support[key]) for key in ranked)
    for_the_box = sum(one.for_the_box * weight for one, weight in zip(heard, weights, strict=True)) / sum(
        weights
    )
    return replace(source[ranked[0]][0], readings=readings, for_the_box=for_the_box)


def _key(reading: Reading) -> object:
    """Two transcripts of one idea seldom agree word for word, and "I" is the actor anyway."""
    slots = reading.intent.slots.items()
    return reading.intent.action, frozenset(
        one for one in slots if one[0] != "idea" and one != ("actor", "@me")
    )
