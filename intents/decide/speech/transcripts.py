"""A recogniser's few best transcripts, each read as if it had been typed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from intents.decide.text import interpret_text
from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from intents.parse.guard import guard_of
from intents.parse.reading import Interpretation
from voice.asr.recogniser import Hypothesis

WORTH_READING = 4.0
"""How far behind the best transcript another may be, in log-probability."""
SOFTENING = 0.7
WORTH_ACTING_ON = 0.5
NO_OPINION = 0.5
LONG_ORDER = 6


@dataclass(frozen=True)
class Transcripts:
    heard: Interpretation
    """Of the best one, unless that is no command and a close rival is: "I hate the one on the bridge"."""
    behind: float
    """How far that one's score is from the best."""
    agreement: float
    """The share of their probability that is read with the same meaning."""
    for_the_box: float


def read_transcripts(transcripts: Sequence[Hypothesis], grammar: Grammar, context: Context) -> Transcripts:
    best = transcripts[0]
    near = [one for one in transcripts if best.score - one.score < WORTH_READING]
    odds = [math.exp(SOFTENING * (one.score - best.score)) for one in near]
    readings = [interpret_text(one.text, grammar, context, spoken=True) for one in near]
    shares = [(weight / sum(odds), heard) for weight, heard in zip(odds, readings, strict=True)]
    at = 0
    if readings[0].confidence < WORTH_ACTING_ON and not guard_of(grammar.phrasebook).objections(best.text):
        at = max(range(len(near)), key=lambda at: odds[at] * readings[at].confidence)
    meant = [one.intent for one in readings[at].readings[:1]]
    return Transcripts(
        readings[at],
        best.score - near[at].score,
        sum(share for share, one in shares if one.readings and means_the_same(meant, one.readings[0].intent)),
        sum(share * _for_the_box(one, context) for share, one in shares),
    )


def _for_the_box(heard: Interpretation, context: Context) -> float:
    """With no game there is no learnt reading, and a long order is seldom transcribed word for word."""
    is_unjudged = not (context.heroes or heard.readings) and len(heard.heard.split()) >= LONG_ORDER
    return NO_OPINION if is_unjudged else heard.for_the_box


def means_the_same(intents: Iterable[Intent], intent: Intent) -> bool:
    """As one of them."""
    return _gist(intent) in map(_gist, intents)


def _gist(intent: Intent) -> object:
    """An idea need not be heard word for word, and "I" is the actor anyway."""
    slots = intent.slots.items()
    return intent.action, frozenset(one for one in slots if one[0] != "idea" and one != ("actor", "@me"))
