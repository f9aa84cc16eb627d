"""A recogniser's few best transcripts, each read as if it had been typed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from intents.decide.text import interpret_text
from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from intents.parse.guard import guard_of
from intents.parse.reading import Interpretation, Reading
from voice.asr.recogniser import Hypothesis

WORTH_READING = 4.0
"""How far behind the best transcript another may be, in log-probability."""
SOFTENING = 0.7
WORTH_WEIGHING = 0.05
NO_OPINION = 0.5
LONG_ORDER = 6


@dataclass(frozen=True)
class Written:
    """One meaning of the transcripts, as the one that says most for it has it."""

    reading: Reading
    heard: Interpretation
    transcript: Hypothesis
    share: float
    """Of the transcripts' probability, each counted by how surely it is read so."""


@dataclass(frozen=True)
class Transcripts:
    heard: Interpretation
    """Of the best one."""
    meanings: tuple[Written, ...]
    """The greatest share first."""
    for_the_box: float
    has_a_cue: bool
    """The best one has a word such as "don't"."""


def read_transcripts(transcripts: Sequence[Hypothesis], grammar: Grammar, context: Context) -> Transcripts:
    best = transcripts[0]
    near = [one for one in transcripts if best.score - one.score < WORTH_READING]
    odds = [math.exp(SOFTENING * (one.score - best.score)) for one in near]
    readings = [interpret_text(one.text, grammar, context, spoken=True) for one in near]
    # A rival that has merely lost the "won't" is no command.
    guard = guard_of(grammar.phrasebook)
    cues = {one.kind for one in guard.objections(best.text)}
    found = [
        Written(reading, heard, one, weight / sum(odds) * reading.confidence)
        for one, weight, heard in zip(near, odds, readings, strict=True)
        if not cues or cues <= {each.kind for each in guard.objections(one.text)}
        for reading in heard.readings
        if reading.confidence >= WORTH_WEIGHING
    ]
    meanings: dict[object, Written] = {}
    for one in sorted(found, key=_by_share):
        known = meanings.get(key := gist(one.reading.intent))
        meanings[key] = replace(known, share=known.share + one.share) if known else one
    for_the_box = sum(weight * _for_the_box(one, context) for weight, one in zip(odds, readings, strict=True))
    by_share = tuple(sorted(meanings.values(), key=_by_share))
    return Transcripts(readings[0], by_share, for_the_box / sum(odds), bool(cues))


def _by_share(written: Written) -> float:
    return -written.share


def _for_the_box(heard: Interpretation, context: Context) -> float:
    """With no game there is no learnt reading, and a long order is seldom transcribed word for word."""
    is_unjudged = not (context.heroes or heard.readings) and len(heard.heard.split()) >= LONG_ORDER
    return NO_OPINION if is_unjudged else heard.for_the_box


def means_the_same(intents: Iterable[Intent], intent: Intent) -> bool:
    """As one of them."""
    return gist(intent) in map(gist, intents)


def gist(intent: Intent) -> object:
    """An idea need not be heard word for word, and "I" is the actor anyway."""
    slots = intent.slots.items()
    return intent.action, frozenset(one for one in slots if one[0] != "idea" and one != ("actor", "@me"))
