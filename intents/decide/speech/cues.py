"""Words in the transcript, such as "don't", that show a command to be only talk about one."""

from intents.decide.speech.candidates import Candidate, fighters_in
from intents.decide.speech.utterance import Utterance
from intents.grammar.entries import NEGATION, OPENER, QUESTION, REMARK
from intents.grammar.table import Grammar
from intents.meaning import ANSWER
from intents.parse.guard import QUESTION_MARK, Objection, guard_of
from voice.phonetics import sound_count, sound_distance, sound_likeness

GARBLED_BELOW = 0.55
"""A transcript that is this unlike the command is no proof of a cue word."""
SHORTEST_CUE = 1.5
ENDS_WITH_ITS_CLAUSE = ("past", OPENER, QUESTION)


def objections(utterance: Utterance, best: Candidate, grammar: Grammar) -> list[Objection]:
    may_rise = best.parse.question or best.intent.action == ANSWER
    said = f"{utterance.words_before} {utterance.recognition.transcript}"
    found = guard_of(grammar.phrasebook).objections(said, best.text)
    return [one for one in found if not (may_rise and one.kind == QUESTION_MARK)]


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
    if objection.kind == NEGATION and objection.cue not in ("not", "nor"):
        return True
    # A cue that is simply added costs about its own length. One that stands in for other sounds costs less.
    without = heard.replace(f" {objection.cue} ", " ", 1)
    saved = sound_distance(heard, best.text) - sound_distance(without, best.text)
    return saved > max(sound_count(objection.cue) / 2, SHORTEST_CUE)
