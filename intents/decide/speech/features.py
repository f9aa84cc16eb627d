"""The measurements that confidence is worked out from. Each is clipped, so that none can swamp the rest."""

import math
from collections.abc import Sequence
from itertools import groupby

from intents.decide.speech.candidates import (
    Candidate,
    fighters_in,
    names_a_stranger,
)
from intents.decide.speech.transcripts import Transcripts, Written, means_the_same
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import FIGHTER
from intents.grammar.table import Grammar
from intents.lang.en.numbers import COUNTING_WORDS
from intents.meaning import ANSWER, Context, Intent
from intents.parse.learnt.descriptions import DESCRIBED
from intents.words import tokenise, words_of
from voice.phonetics import sound_count, sound_distance, sound_likeness

CLEAR_MARGIN = 7.0
"""A sentence this far behind in log-probability is as good as absent."""
SOUNDS_A_SECOND = 11.0
LIKE_A_NAME = 0.75
SHORT_COMMAND = 12
"""In sounds. "Undo that" has 7, and "the knight attacks" has 11."""
ONLY_FOR_RANKING = (
    "language",
    "acoustic",
    "decoder",
    "decoder_names",
    "decoder_name_endings",
    "grammar",
    "units",
)
"""Sums over a whole sentence, which would run away with one longer than any that was fitted."""

Features = dict[str, float]


def of_the_whole(
    utterance: Utterance, read: Transcripts, found: Sequence[Candidate], grammar: Grammar, context: Context
) -> Features:
    best = found[0].features if found else {}
    sound, words = _of_the_sound(utterance), words_of(utterance.recognition.transcript)
    has_name = not _name_words(grammar).isdisjoint(words)
    clarity = sound.get("transcript_clarity", 0.0) ** 0.5
    odds = _odds(read.for_the_box)
    return {
        **sound,
        "for_the_box": read.for_the_box,
        "odds_for_the_box": odds,
        "clear_odds": odds * clarity,
        "clearly_talk": (1 - read.for_the_box) * clarity,
        "move_written": has_name and not grammar.phrasebook.talk.clear_verbs.isdisjoint(words),
        "target_read": any("target" in one.intent.slots for one in read.heard.readings[:1]),
        "cue_written": read.has_a_cue,
        "no_sentence": not found,
        "fit_but_for_a_name": best.get("fit_but_for_a_name", 0.0),
        "sentence_fits": math.exp(-best.get("acoustic_shortfall", math.inf)),
        "sentence_reads": math.exp(-best.get("decoder_misfit", math.inf) / 2),
        "invited": context.just_invited and not context.unanswered,
    }


def of_a_hypothesis(
    utterance: Utterance, candidate: Candidate, read: Transcripts, grammar: Grammar
) -> Features:
    alike = (one for one in read.meanings if means_the_same([candidate.intent], one.reading.intent))
    return {
        **_of_the_sound(utterance),
        **{name: value for name, value in candidate.features.items() if name not in ONLY_FOR_RANKING},
        **_of_the_words(utterance, candidate, grammar),
        "unfinished": utterance.recognition.is_unfinished,
        "transcript_agrees": sum(one.share for one in alike),
        "for_the_box": read.for_the_box,
        "more_dice": _more_dice(candidate.intent),
    }


def _of_the_words(utterance: Utterance, best: Candidate, grammar: Grammar) -> Features:
    transcribed, before = utterance.transcribed(best.sentence), best.lead or utterance.words_before
    named, is_answer = len(fighters_in(best.intent)), best.intent.action == ANSWER
    needed = (sound_count(best.lead) + sound_count(best.text) + 2) / SOUNDS_A_SECOND
    unlikeness = 1 - sound_likeness(transcribed, best.text)
    name_unheard, quiet = _name_unheard(utterance, best, grammar), 1 - _noisiness(utterance)
    return {
        "answer": is_answer,
        "nameless": not is_answer and not named,
        "unlike_transcript": unlikeness,
        "nameless_and_unlike": unlikeness * (not named),
        "extra_at_end": _extra_sounds(transcribed.split(), best.text),
        "name_unheard": name_unheard,
        # In noise the transcript is often at fault. In quiet it is more often the grammar's sentence.
        "name_unheard_in_quiet": name_unheard * quiet,
        "unlike_in_quiet": unlikeness * quiet,
        "too_few_words": _within(math.log(max(utterance.seconds, 0.1) / needed), 0, 1.5),
        "in_mid_sentence": named < 2 and _is_mid_sentence(before, grammar),
        "short_after_talk": bool(before) * max(1 - sound_count(best.text) / SHORT_COMMAND, 0),
    }


def of_a_transcript(
    utterance: Utterance, written: Written, found: Sequence[Candidate], context: Context
) -> Features:
    reading, (first, *others) = written.reading, utterance.recognition.transcripts
    differs = bool(found) and not means_the_same([found[0].intent], reading.intent)
    likeness = sound_likeness(utterance.transcribed(found[0].sentence), found[0].text) if found else 0.0
    return {
        **_of_the_sound(utterance),
        **written.transcript.features,
        "literal": reading.is_literal,
        "read_surely": reading.confidence**2,
        "reading_odds": _odds(reading.confidence),
        "agreement": written.share / reading.confidence,
        "behind": first.score - written.transcript.score,
        "grammar_fits": differs and math.exp(-found[0].features.get("acoustic_shortfall", 0.0)),
        "idea": "idea" in reading.intent.slots,
        "answer": reading.intent.action == ANSWER,
        "fighters_named": len(fighters_in(reading.intent)),
        "stranger": names_a_stranger(reading.intent),
        "attacks_a_hero": _attacks_a_hero(reading.intent, context),
        "more_dice": _more_dice(reading.intent),
        "describes_nobody": _describes_nobody(reading.intent, context),
        "margin": min(first.score - others[0].score, CLEAR_MARGIN) if others else CLEAR_MARGIN,
        "grammar_differs": differs * likeness**2,
        "grammar_agrees": bool(found) and not differs,
        "share": max(math.log(written.share), -CLEAR_MARGIN),
    }


def _more_dice(intent: Intent) -> int:
    value = intent.slots.get("value")
    return min(len(value), 4) - 1 if isinstance(value, tuple) else 0


def _attacks_a_hero(intent: Intent, context: Context) -> bool:
    """As when "the boss" is written down as "Buzz"."""
    on_a_heros_go = intent.action == "attack" and context.moment == "hero"
    return on_a_heros_go and intent.slots.get("target") in context.heroes


def _describes_nobody(intent: Intent, context: Context) -> bool:
    values = [str(value) for value in intent.slots.values() if str(value).startswith(DESCRIBED)]
    return any(context.describing.isdisjoint(one.removeprefix(DESCRIBED).split(",")) for one in values)


def _of_the_sound(utterance: Utterance) -> Features:
    return {
        "bias": 1.0,
        **utterance.recognition.transcripts[0].features,
        "faint": _within(16 - utterance.above_room, 0, 6) / 6,
        "noisy": _noisiness(utterance),
    }


def _noisiness(utterance: Utterance) -> float:
    return _within(40 - utterance.above_room, 0, 25) / 25


def _name_words(grammar: Grammar) -> frozenset[str]:
    return grammar.lexicon.names(FIGHTER).graph.name_words - COUNTING_WORDS


def _name_unheard(utterance: Utterance, best: Candidate, grammar: Grammar) -> float:
    """Above 0 when the transcript has nothing like one of the names, as in "the knight attacks the sofa"."""
    name_words = _name_words(grammar)
    names = [" ".join(run) for is_name, run in groupby(best.text.split(), name_words.__contains__) if is_name]
    worst = min(map(utterance.likeness_within, names), default=1.0)
    return max(1 - worst / LIKE_A_NAME, 0.0)


def _extra_sounds(words: list[str], command: str) -> float:
    """How much nearer to the command the transcript comes when words are dropped from its end."""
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


def _odds(chance: float) -> float:
    """Its log-odds, scaled to run from -1 to 1."""
    return math.log((chance + 0.005) / (1.005 - chance)) / math.log(201)


def _within(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)
