"""From what a recogniser might return to a decision, under a calibration that is simple enough to read."""

import math
import random
from dataclasses import replace

import pytest

from intents.decide.policy import decide
from intents.decide.speech.evidence import gather
from intents.decide.speech.fitting import Labelled, fit
from intents.decide.speech.interpret import interpret_speech
from intents.decide.speech.utterance import Utterance
from intents.decide.text import understand
from intents.meaning import Context
from tests.intents.tables import grammar_with
from tests.support.talk import Talk
from voice.asr.calibration import Calibration
from voice.asr.recogniser import Hypothesis, Recognition

AT_THE_ORC = "the knight attacks the orc"
BY_FIT = Calibration(
    ranking={"acoustic_gain": 1},
    hypothesis={"acoustic_gain": 0.5},
    meant={"bias": 1},
    transcript={"bias": -9},
)
BY_TRANSCRIPT = Calibration({}, {"bias": -9}, {"bias": 9}, {"bias": 9})


def utterance(transcript, *sentences, before=""):
    hypotheses = tuple(
        Hypothesis(text, score, "", {"acoustic_gain": score}, f"{text}." == transcript.lower())
        for text, score in sentences
    )
    return Utterance(Recognition(hypotheses, (Hypothesis(transcript, 0),)), 1.6, 1.0, 40.0, before)


def judged(heard, caution="normal", grammar=None, calibration=BY_FIT, **context):
    context = Context(**context)
    evidence = gather(heard, grammar or grammar_with(), context, calibration.ranking if calibration else {})
    return decide(interpret_speech(heard, evidence, context, calibration), context, caution)


def test_more_caution_acts_on_less():
    fading = [utterance("The night at axe the auk.", (AT_THE_ORC, score)) for score in range(8, -8, -1)]
    careful, normal, eager = (
        sum(judged(heard, caution).verdict == "act" for heard in fading)
        for caution in ("careful", "normal", "eager")
    )
    assert 0 < careful < normal < eager < len(fading)


def test_kindness_to_a_foe_is_doubted():
    heard = utterance("Hill the orc.", ("heal the orc", 8), ("hit the orc", 6))
    assert judged(heard).intents[0].action == "heal"
    assert judged(heard, likely=frozenset({("target", "Orc")})).intents[0].action == "attack"


def test_a_close_call_is_a_question_unless_the_game_settles_it():
    sentences = ("cara attacks the orc", 8), ("kara attacks the orc", 7.7)
    heard, grammar = utterance("Carrah attacks the orc.", *sentences), grammar_with("Cara", "Kara")
    asked = judged(heard, grammar=grammar)
    assert (asked.verdict, [one.slots["actor"] for one in asked.intents]) == ("ask", ["Cara", "Kara"])
    settled = judged(heard, grammar=grammar, likely=frozenset({("actor", "Cara")}))
    assert (settled.verdict, settled.intents[0].slots["actor"]) == ("act", "Cara")


@pytest.mark.parametrize(("who", "verdict"), [("the knight", "ask"), ("i", "act")])
def test_a_want_that_may_be_a_won_t_is_asked_about(who, verdict):
    text = f"{who} want to attack the orc"
    assert judged(utterance(text, (text, 8))).verdict == verdict


def test_a_decoy_catches_a_negation_that_the_transcript_missed():
    text, command = "The knight will attack the orc.", ("the knight will attack the orc", 5)
    assert judged(utterance(text, command)).verdict == "act"
    assert judged(utterance(text, ("the knight won't attack the orc", 8), command)).verdict == "ignore"


@pytest.mark.parametrize(
    ("text", "command", "verdict"),
    [
        ("Let not attack the orc.", ("let knight attack the orc", 1), "ignore"),
        ("The not attacks the orc.", (AT_THE_ORC, 1), "ask"),
        ("The knight attack is not orc.", (AT_THE_ORC, 5), "act"),
    ],
)
def test_a_not_counts_unless_a_name_would_stand_there_or_the_sound_denies_it(text, command, verdict):
    assert judged(utterance(text, command)).verdict == verdict


@pytest.mark.parametrize("calibration", [BY_FIT, BY_TRANSCRIPT, None])
@pytest.mark.parametrize(("before", "verdict"), [("", "act"), ("Please don't", "ignore")])
def test_a_negation_before_a_pause_still_counts(calibration, before, verdict):
    heard = utterance("Attack the orc.", ("attack the orc", 5), before=before)
    assert judged(heard, calibration=calibration).verdict == verdict


@pytest.mark.parametrize(("text", "magic"), [("Banana, undo.", True), ("And now undo.", False)])
def test_the_magic_word_must_be_in_the_transcript_too(text, magic):
    heard = utterance(text, ("banana undo", 8), ("undo", 6))
    assert judged(heard, grammar=grammar_with(magic_word="banana")).magic == magic


def test_a_sentence_that_the_grammar_lacks_is_read_from_a_trusted_transcript():
    heard = utterance("The knight hits the pumpkin.")
    assert judged(heard, calibration=BY_TRANSCRIPT).intents[0].slots["target"] == "?pumpkin"
    assert judged(heard).verdict == "ignore"


@pytest.mark.parametrize(("behind", "verdict"), [(5, "act"), (0.1, "ask")])
def test_a_transcript_with_a_close_rival_makes_a_question(behind, verdict):
    transcripts = Hypothesis(AT_THE_ORC, 0), Hypothesis("the knight attacks the skeleton", -behind)
    heard = Utterance(Recognition((), transcripts), 1.6, 1.0, 40.0)
    assert judged(heard, calibration=Calibration({}, {}, {"bias": 9}, {"margin": 1})).verdict == verdict


@pytest.mark.parametrize(("meant", "verdict"), [(3, "ask"), (-3, "ignore")])
def test_a_move_whose_name_fits_nobody_is_asked_about_if_it_was_for_the_box(meant, verdict):
    heard = utterance("The night at axe the so far.", (AT_THE_ORC, -8))
    assert judged(heard, calibration=replace(BY_FIT, meant={"bias": meant})).verdict == verdict


def test_a_clear_sentence_that_was_probably_not_for_the_box_is_only_asked_about():
    doubting = replace(BY_TRANSCRIPT, meant={"bias": -8.2})
    assert judged(utterance(AT_THE_ORC), calibration=doubting).verdict == "ask"


def test_with_no_calibration_the_two_passes_must_agree():
    assert judged(utterance(f"{AT_THE_ORC}.", (AT_THE_ORC, -50)), calibration=None).verdict == "act"
    assert (
        judged(utterance("the knight attacks the ork", (AT_THE_ORC, 50)), calibration=None).verdict
        == "ignore"
    )


def test_a_fit_finds_the_true_odds_and_is_the_same_each_time():
    rng, labelled = random.Random(0), []
    for _ in range(1500):
        score = rng.uniform(-3, 3)
        is_right = rng.random() < 1 / (1 + math.exp(-2 * score))
        heard = utterance("Mumble.", (AT_THE_ORC, score))
        said = AT_THE_ORC if is_right else "undo"
        labelled.append(
            Labelled(heard, said, grammar_with(), Context(), lambda _, known=is_right: known, True)
        )
    calibration = fit(labelled)
    assert calibration.hypothesis["acoustic_gain"] == pytest.approx(2, abs=0.4)
    assert fit(labelled) == calibration


@pytest.mark.parametrize(
    ("best", "behind", "verdict"),
    [
        ("The knight attracts the org.", 0.5, "act"),
        ("The knight attracts the org.", 9, "ignore"),
        ("The knight won't attack the orc.", 0.5, "ignore"),
    ],
)
def test_a_close_rival_transcript_is_read_unless_the_best_has_a_cue(best, behind, verdict):
    transcripts = Hypothesis(best, 0), Hypothesis(AT_THE_ORC, -behind)
    heard = Utterance(Recognition((), transcripts), 1.6, 1.0, 40.0)
    assert judged(heard, calibration=BY_TRANSCRIPT).verdict == verdict


def test_the_same_words_mean_what_they_would_typed():
    grammar, context = Talk("mighty-quest").session.listening_for
    text, sure = "i charge at goblin two", Calibration({}, {"bias": 9}, {"bias": 9}, {"bias": 0})
    heard = utterance(text, (text, 8))
    decision = decide(interpret_speech(heard, gather(heard, grammar, context, {}), context, sure), context)
    assert (decision.verdict, decision.intents) == ("act", understand(text, grammar, context).intents)


def test_with_no_game_a_long_transcript_that_misses_the_phrases_is_not_counted_as_talk():
    by_the_reading = Calibration({}, {"bias": 9}, {"bias": -4, "for_the_box": 16}, {"bias": -9})
    heard = utterance("The gnat at axe thee auk.", (AT_THE_ORC, 8))
    assert judged(heard, calibration=by_the_reading).verdict == "act"


@pytest.mark.parametrize(
    ("said", "verdict"), [("Three and four.", "act"), ("Five, nine, three, four.", "ask")]
)
def test_a_long_run_of_numbers_is_not_taken_on_the_transcript_alone(said, verdict):
    assert judged(utterance(said), calibration=BY_TRANSCRIPT, expects="numbers").verdict == verdict


@pytest.mark.parametrize(("dice", "value"), [(1, (5,)), (2, (3, 5))])
def test_a_hearing_with_more_dice_than_were_asked_for_is_doubted(dice, value):
    heard = utterance("Mumble.", ("three five", 8), ("a five", 7.5))
    assert judged(heard, expects="numbers", dice_awaited=dice).intents[0].slots["value"] == value
