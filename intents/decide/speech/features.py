"""The measurements that confidence is worked out from. Each is clipped, so that none can swamp the rest."""

import math
from collections.abc import Sequence
from itertools import groupby

from intents.decide.speech.candidates import Candidate
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import FIGHTER
from intents.grammar.table import Grammar
from intents.lang.en.numbers import COUNTING_WORDS
from intents.meaning import ANSWER
from intents.words import tokenise
from voice.asr.recogniser import Hearing, Hypothesis
from voice.phonetics import sound_count, sound_distance

CLEAR_MARGIN = 6.0
"""A sentence this far behind in log-probability is as good as absent."""
SOUNDS_A_SECOND = 11.0
SURE_FREE_TEXT = 3.0
LIKE_A_NAME = 0.75
SHORT_COMMAND = 12
"""In sounds. "Undo that" has 7, and "the knight attacks" has 11."""

Signs = dict[str, float]


def of_the_scores(hearing: Hearing, found: Sequence[Candidate], decoy: Hypothesis | None) -> Signs:
    best = found[0]
    advantage = best.score - hearing.free.score
    unfinished = hearing.unfinished.score - best.score if hearing.unfinished else -CLEAR_MARGIN
    return {
        "decoy": _within(decoy.score - best.score + CLEAR_MARGIN / 2, 0, CLEAR_MARGIN) if decoy else 0,
        "advantage": _within(advantage, 0, 12),
        "shortfall": _within(-advantage, 0, 20),
        "misfit": _within(misfit(best), -1, 8),
        "loose_end": _within(-best.sentence.ending - 1, 0, 10),
        "free_doubt": _within(-hearing.free.score, 0, 10),
        "margin": _within(best.weight - found[1].weight if found[1:] else CLEAR_MARGIN, 0, CLEAR_MARGIN),
        "unfinished": _within(unfinished, -CLEAR_MARGIN, CLEAR_MARGIN),
    }


def of_the_words(utterance: Utterance, best: Candidate, grammar: Grammar) -> Signs:
    free, free_score = utterance.free_words(best), utterance.hearing.free.score
    is_answer = best.intent.action == ANSWER
    is_nameless = not is_answer and not best.fighters_named
    return {
        "extra_at_end": _extra_sounds(free.split(), best.text),
        "plainly_other": plainly_other(free, free_score, best),
        "answer": is_answer,
        "nameless_doubt": is_nameless * _within(-free_score, 0, 10),
        "fighters_named": best.fighters_named,
        "too_kind": best.is_too_kind,
        "name_unheard": _name_unheard(utterance, best, grammar),
    }


def of_the_sound(utterance: Utterance, best: Candidate) -> Signs:
    needed = (sound_count(best.lead) + sound_count(best.text) + 2) / SOUNDS_A_SECOND
    pace = math.log(max(utterance.seconds, 0.1) / needed)
    return {
        "too_few_words": _within(pace, 0, 1.5),
        "faint": _within(16 - utterance.above_room, 0, 6) / 6,
    }


def of_the_talk_before(utterance: Utterance, best: Candidate, grammar: Grammar) -> Signs:
    before = best.lead or utterance.words_before
    return {
        "after_talk": bool(before),
        "in_mid_sentence": best.fighters_named < 2 and _is_mid_sentence(before, grammar),
        "short_after_talk": bool(before) * max(1 - sound_count(best.text) / SHORT_COMMAND, 0),
    }


def misfit(candidate: Candidate) -> float:
    return -candidate.sentence.fit / math.sqrt(sound_count(candidate.text) + 1)


def plainly_other(free: str, free_score: float, best: Candidate) -> float:
    """High when the free pass is sure of words that sound unlike the command."""
    return math.exp(free_score / SURE_FREE_TEXT) * min(sound_distance(free, best.text), 6)


def _name_unheard(utterance: Utterance, best: Candidate, grammar: Grammar) -> float:
    """Above 0 when the free pass heard nothing like one of the names, as in "the knight attacks the sofa"."""
    name_words = grammar.lexicon.names(FIGHTER).graph.name_words - COUNTING_WORDS
    names = [" ".join(run) for is_name, run in groupby(best.text.split(), name_words.__contains__) if is_name]
    worst = min(map(utterance.likeness_within, names), default=1.0)
    return max(1 - worst / LIKE_A_NAME, 0.0)


def _extra_sounds(words: list[str], command: str) -> float:
    """How much nearer to the command the free text comes when words are dropped from its end."""
    parts = (words[: len(words) - count] for count in range(min(len(words), 5)))
    distances = [sound_distance(" ".join(part), command) for part in parts] or [0.0]
    return min(distances[0] - min(distances), 5)


def _is_mid_sentence(before: str, grammar: Grammar) -> bool:
    """As in "the first time we played, I hit the orc", but not "ooh, mummy, I hit the orc"."""
    tokens = tokenise(before)
    return (
        bool(tokens)
        and not tokens[-1].ends_sentence
        and tokens[-1].word not in grammar.phrasebook.talk.harmless
    )


def _within(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)
