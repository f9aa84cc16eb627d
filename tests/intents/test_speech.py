"""The act, ask or ignore rule, given what a recogniser might return."""

from dataclasses import replace

import pytest

from intents.decide.speech.confidence import BASE, WEIGHTS
from intents.decide.speech.evidence import gather
from intents.decide.speech.interpret import judge
from intents.decide.speech.utterance import Utterance
from intents.meaning import Context
from tests.intents.tables import grammar_with
from voice.asr.recogniser import Hearing, Hypothesis

AT_THE_ORC = "the knight attacks the orc"


def utterance(free, *sentences, before=""):
    hypotheses = tuple(Hypothesis(text, score, fit=min(score, 0)) for text, score in sentences)
    return Utterance(Hearing(hypotheses, Hypothesis(free, -3.0)), 1.6, 1.0, 40.0, before)


FADING = [utterance("The night at axe the auk.", (AT_THE_ORC, score)) for score in range(10, -30, -1)]


def decide(heard, caution="normal", grammar=None, **context):
    context = Context(**context)
    return judge(heard, gather(heard, grammar or grammar_with(), context), context, caution)


def after_a_second_look(first, second, witness):
    table = grammar_with(), Context()
    heard = replace(second, hearing=replace(second.hearing, other=witness.hearing))
    evidence = gather(heard, *table, gather(first, *table))
    return judge(heard, evidence, Context(), "normal"), evidence


def test_every_sign_has_a_weight():
    heard = utterance(AT_THE_ORC, (AT_THE_ORC, 5))
    _, evidence = after_a_second_look(heard, heard, heard)
    assert {BASE, *dict(evidence.signs)} == WEIGHTS.keys()


def test_a_witness_settles_a_doubt_either_way():
    doubtful = next(heard for heard in FADING if decide(heard).verdict != "act")
    agreeing, differing = utterance(AT_THE_ORC, (AT_THE_ORC, 5)), utterance("Is it time for a walk now?")
    assert after_a_second_look(doubtful, doubtful, agreeing)[0].verdict == "act"
    assert after_a_second_look(doubtful, doubtful, differing)[0].verdict != "act"


@pytest.mark.parametrize(("late", "verdict"), [(AT_THE_ORC, "act"), ("start a new fight", "ask")])
def test_a_command_found_only_by_the_second_look_must_name_a_fighter(late, verdict):
    first, second = utterance(late, ("the ranger runs away", -9)), utterance(late, (late, 8))
    assert decide(second).verdict == "act"
    assert after_a_second_look(first, second, second)[0].verdict == verdict


def test_kindness_to_a_foe_is_doubted():
    heard = utterance("Hill the orc.", ("heal the orc", 4), ("hit the orc", 1))
    assert decide(heard).intents[0].action == "heal"
    assert decide(heard, likely=frozenset({("target", "Orc")})).intents[0].action == "attack"


def test_more_caution_acts_on_less():
    careful, normal, eager = (
        sum(decide(heard, caution).verdict == "act" for heard in FADING)
        for caution in ("careful", "normal", "eager")
    )
    assert 0 < careful < normal < eager < len(FADING)


def test_a_close_call_is_a_question_unless_the_game_settles_it():
    sentences = ("cara attacks the orc", 8), ("kara attacks the orc", 7.5)
    heard, grammar = utterance("Carrah attacks the orc.", *sentences), grammar_with("Cara", "Kara")
    asked = decide(heard, grammar=grammar)
    assert (asked.verdict, [one.slots["actor"] for one in asked.intents]) == ("ask", ["Cara", "Kara"])
    settled = decide(heard, grammar=grammar, likely=frozenset({("actor", "Cara")}))
    assert (settled.verdict, settled.intents[0].slots["actor"]) == ("act", "Cara")


def test_a_decoy_catches_a_negation_that_the_free_pass_missed():
    free, command = "The knight wanna attack the orc.", ("the knight wanna attack the orc", 5)
    assert decide(utterance(free, command)).verdict == "act"
    assert decide(utterance(free, ("the knight won't attack the orc", 8), command)).verdict == "ignore"


def test_a_negation_before_a_pause_still_counts():
    assert (
        decide(utterance("Attack the orc.", ("attack the orc", 5), before="Please don't")).verdict == "ignore"
    )


@pytest.mark.parametrize(("free", "magic"), [("Banana, undo.", True), ("And now undo.", False)])
def test_the_magic_word_must_be_in_the_free_text_too(free, magic):
    heard = utterance(free, ("banana undo", 3), ("undo", 1))
    assert decide(heard, grammar=grammar_with(magic_word="banana")).magic == magic
