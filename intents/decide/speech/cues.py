"""Words in the transcript, such as "don't", that show a command to be only talk about one."""

from itertools import pairwise

from intents.decide.speech.candidates import Candidate, fighters_in
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import FIGHTER, NEGATION, OPENER, QUESTION, REMARK
from intents.grammar.table import Grammar
from intents.meaning import ANSWER
from intents.parse.guard import QUESTION_MARK, Objection, guard_of
from intents.words import words_of
from voice.phonetics import sound_count, sound_distance, sound_likeness

GARBLED_BELOW = 0.55
"""A transcript that is this unlike the command is no proof of a cue word."""
SHORTEST_CUE = 1.5
FITS_FAR_BETTER = 1.0
LIKE_WONT = ("want", "wanna")
ENDS_WITH_ITS_CLAUSE = ("past", OPENER, QUESTION)


def objections(utterance: Utterance, best: Candidate, grammar: Grammar) -> list[Objection]:
    may_rise = best.parse.question or best.intent.action == ANSWER
    said = f"{utterance.words_before} {utterance.recognition.transcript}"
    found = guard_of(grammar.phrasebook).objections(said, best.text)
    return [one for one in found if not (may_rise and one.kind == QUESTION_MARK)]


def may_be_wont(heard: str, grammar: Grammar) -> bool:
    """After a name it would be "wants", so "Zibbet want to attack" is as often "Zibbet won't attack"."""
    names = grammar.lexicon.names(FIGHTER).graph.name_words
    return any(name in names and word in LIKE_WONT for name, word in pairwise(words_of(heard)))


def is_veto(objection: Objection, utterance: Utterance, best: Candidate) -> bool:
    """A cue word settles it, unless it is how the transcript spelt part of the command ("will", "we'll")."""
    if objection.kind in (QUESTION_MARK, REMARK):
        return objection.kind == REMARK
    heard = f" {utterance.transcribed(best.sentence)} "
    if f" {objection.cue} " not in heard:
        # "That was close, the knight attacks the orc": the cue belongs to a clause of its own.
        is_apart = best.lead and len(fighters_in(best.intent)) > 1
        return not (is_apart and objection.kind in ENDS_WITH_ITS_CLAUSE)
    if sound_likeness(heard, best.text) < GARBLED_BELOW:
        return False
    may_be_a_name = heard.startswith(f" {objection.cue} ") or f" the {objection.cue} " in heard
    may_be_a_slip = may_be_a_name or best.features.get("acoustic_gain", 0) > FITS_FAR_BETTER
    if objection.kind == NEGATION and not (objection.cue in ("not", "nor") and may_be_a_slip):
        return True
    # A cue that is simply added costs about its own length. One that stands in for other sounds costs less.
    without = heard.replace(f" {objection.cue} ", " ", 1)
    saved = sound_distance(heard, best.text) - sound_distance(without, best.text)
    return saved > max(sound_count(objection.cue) / 2, SHORTEST_CUE)
