"""From sound to decisions, through the real Moonshine."""

from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest

from intents.meaning import ANYTHING, Context
from talebox.listening.dry_run import Listening
from talebox.listening.pipeline import AudioPipeline
from tests.intents.tables import grammar_with
from tests.support.speech import silence, speak
from voice.asr.engines import load_recogniser
from voice.audio import SAMPLE_RATE, Block
from voice.io.files import to_blocks

ATTACK = "the knight attacks the goblin"
AFTER_TALK = "What a lovely dinner. The knight attacks the goblin."
"""espeak-ng pauses at a full stop only if a capital follows. With no pause, the break would be a guess."""


@cache
def moonshine():
    return load_recogniser("moonshine")


def sound(*parts):
    """Sentences, and pauses in seconds."""
    parts = (0.7, *parts, 2.0)
    return np.concatenate([speak(part) if isinstance(part, str) else silence(part) for part in parts])


def listen(blocks, grammar=None, **context):
    pipeline, table = AudioPipeline(moonshine()), (grammar or grammar_with("Zibbet"), Context(**context))
    return [heard for block in blocks for heard in pipeline.feed(block, *table)] + pipeline.finish(*table)


def replies(heard):
    decisions = [one.decision for one in heard if one.decision.verdict != "ignore"]
    return [(one.verdict, one.intents[0].action, *one.intents[0].slots.values()) for one in decisions]


def hear(samples, grammar=None, **context):
    return replies(listen(to_blocks(samples), grammar, **context))


def hiss(count, level):
    return np.random.default_rng(0).standard_normal(count, np.float32) * np.float32(level)


KNIGHT_AT_GOBLIN = [("act", "attack", "Knight", "Goblin")]


@pytest.mark.parametrize(
    ("parts", "meaning"),
    [
        ([ATTACK], ("attack", "Knight", "Goblin")),
        (["Zibbet shoots the skeleton king"], ("attack", "Zibbet", "Skeleton King")),
        (["the ranger attacks goblin two"], ("attack", "Ranger", "Goblin 2")),
        (["the knight attacks", 0.7, "um", 0.6, "the goblin"], ("attack", "Knight", "Goblin")),
        (["the knight", 0.8, "attacks the goblin"], ("attack", "Knight", "Goblin")),
        (["the ranger attacks the skeleton", 0.6, "king"], ("attack", "Ranger", "Skeleton King")),
        (["ooh, my turn, " + ATTACK], ("attack", "Knight", "Goblin")),
        ([AFTER_TALK], ("attack", "Knight", "Goblin")),
        (["heal the knight by two"], ("heal", "Knight", 2)),
        (["whose turn is it?"], ("whose_turn",)),
        (["stop"], ("stop",)),
        (["the knight hits the pumpkin"], ("attack", "Knight", "?pumpkin")),
    ],
)
def test_commands_are_acted_on(parts, meaning):
    assert hear(sound(*parts)) == [("act", *meaning)]


def test_a_won_t_after_a_strange_name_is_never_acted_on():
    assert all(verdict == "ask" for verdict, *_ in hear(sound("Zibbet won't attack the goblin")))


@pytest.mark.parametrize(
    "parts",
    [
        ["can you pass me the biscuits"],
        ["don't attack the goblin"],
        ["don't", 0.5, "attack the goblin"],
        ["we have been playing all evening and it is late, so please do not", 0.5, "attack the goblin"],
        ["the knight won't attack the goblin"],
        ["should I hit the goblin?"],
        ["the goblin got me last time"],
        ["I hope the knight attacks the goblin"],
        ["we have to stop at the shop on the way"],
        ["yes"],
        ["four"],
    ],
)
def test_talk_is_reported_and_ignored(parts):
    heard = listen(to_blocks(sound(*parts)))
    assert {one.decision.verdict for one in heard} == {"ignore"}
    assert all(one.decision.reason and one.decision.readings for one in heard)


@pytest.mark.parametrize(
    ("expects", "parts", "value"),
    [
        ("yes_no", ["yes"], "yes"),
        ("yes_no", ["no"], "no"),
        ("numbers", ["four"], (4,)),
        ("numbers", ["I rolled a six"], (6,)),
        ("numbers", ["one, two", 0.6, "three", 0.6, "four"], (1, 2, 3, 4)),
        ("fighter", ["the skeleton king"], "Skeleton King"),
    ],
)
def test_answers_count_while_a_question_is_open(expects, parts, value):
    assert hear(sound(*parts), expects=expects) == [("act", "answer", value)]


def test_a_description_is_waited_through():
    ((verdict, action, words),) = hear(sound("I drop some cheese", 1.2, "on his head"), expects=ANYTHING)
    assert (verdict, action) == ("act", "answer")
    assert "drop" in words
    assert "head" in words


def test_a_whole_command_is_answered_sooner_than_one_that_may_go_on():
    sentences = ("the knight attacks the ranger", "the knight attacks the skeleton", "the knight attacks")
    heard = [listen(to_blocks(sound(sentence)))[0] for sentence in sentences]
    whole, name_may_go_on, no_target = ((one.decided_at - one.end) / SAMPLE_RATE for one in heard)
    assert whole < 0.42 < name_may_go_on < no_target < 1.5


def test_why_waits_to_see_whether_it_begins_a_sentence():
    assert hear(sound("why")) == [("act", "why")]
    assert hear(sound("why", 0.6, "is the sky so blue today")) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_command_after_talk_does_not_hang_on_the_last_bit_of_the_arithmetic(seed):
    """Processors round 8-bit products differently, which faint noise stands in for."""
    samples = sound(AFTER_TALK)
    assert (
        hear(samples + np.random.default_rng(seed).normal(0, 3e-4, len(samples)).astype("f"))
        == KNIGHT_AT_GOBLIN
    )


@pytest.mark.parametrize(
    ("goblins", "target"), [(3, "goblin four"), (23, "goblin thirty"), (3, "the ogre"), (3, "Thomas")]
)
def test_somebody_who_is_not_at_the_table_is_not_taken_for_somebody_who_is(tmp_path, goblins, target):
    table = tmp_path / "table.toml"
    table.write_text(
        f'heroes = [{{ name = "Knight" }}]\nmonsters = [{{ name = "Goblin", count = {goblins} }}]'
    )
    reports = Listening(table, None, moonshine()).hear(to_blocks(sound(f"the knight attacks {target}")))
    assert [report.outcome for report in reports] in (["asked"], ["refused"])


def test_an_attack_is_heard_at_a_table_of_a_hundred():
    syllables = ("bam", "dor", "fip", "grum", "hob", "jax", "kel", "mog", "nib", "plun")
    crowd = grammar_with(*("".join(pair).title() for pair in permutations(syllables, 2)))
    assert hear(sound(ATTACK, 2.0, "the ranger attacks Grumjax"), crowd) == [
        *KNIGHT_AT_GOBLIN,
        ("act", "attack", "Ranger", "Grumjax"),
    ]


@pytest.mark.parametrize(
    "microphone",
    [
        pytest.param(lambda x: x / 200 + hiss(len(x), 3e-5), id="very quiet"),
        pytest.param(lambda x: np.clip(x * 8, -1, 1), id="clipping"),
        pytest.param(lambda x: x + hiss(len(x), 0.01), id="hissing"),
        pytest.param(lambda x: x / 10 + 0.3, id="off centre"),
        pytest.param(lambda x: np.trim_zeros(x), id="no silence round it"),
    ],
)
def test_poor_microphones(microphone):
    assert hear(microphone(sound(ATTACK))) == KNIGHT_AT_GOBLIN


def test_a_command_is_found_inside_endless_talk():
    talk = (
        "I was thinking that we could all go out for a walk after lunch if the weather stays as fine as this"
    )
    samples = sound(2.0, ATTACK)
    voices = ("en-gb", "en-us+f3", "en-us+m3", "en-gb+f2", "en-us+m7", "en-gb+m2")
    crowd = sum(
        np.resize(np.roll(speak(talk, one), at * 11_000), len(samples)) for at, one in enumerate(voices)
    )
    assert hear(samples + crowd / 25) == KNIGHT_AT_GOBLIN


def test_noise_is_no_utterance():
    samples = hiss(5 * SAMPLE_RATE, 0.002)
    samples[40_000:43_000] *= 100
    assert listen(to_blocks(samples)) == []


def test_the_size_of_the_blocks_changes_nothing():
    samples = sound(ATTACK)
    cuts = [0, 0, 100, 5_000, 5_000, 30_001, len(samples)]
    uneven = [Block(samples[start:end], start) for start, end in pairwise(cuts)]
    assert listen(uneven) == listen(to_blocks(samples))


def test_an_utterance_with_a_hole_in_it_is_dropped():
    blocks = list(to_blocks(sound(ATTACK, 2.0, "whose turn is it?")))
    del blocks[(len(speak(ATTACK)) + len(silence(0.7))) // len(blocks[0].samples) + 2]
    assert replies(listen(blocks)) == [("act", "whose_turn")]


@pytest.mark.parametrize(
    ("said", "box_words", "expected"),
    [
        ("stop", "A hit! The goblin runs away.", [("act", "stop")]),
        ("stop", "Say stop to interrupt me.", []),
        (ATTACK, "A hit! The goblin runs away.", []),
        ("yes", "Are you sure?", [("act", "answer", "yes")]),
        ("yes", "Say yes or no.", []),
    ],
)
def test_over_the_box_s_own_voice(said, box_words, expected):
    blocks = [replace(block, box_words=box_words) for block in to_blocks(sound(said))]
    assert replies(listen(blocks, expects="yes_no")) == expected


def test_with_a_wake_word_only_what_is_addressed_counts():
    samples = sound(ATTACK, 2.0, "computer, " + ATTACK, 2.0, "computer, what is for dinner?")
    heard = listen(to_blocks(samples), grammar_with(wake_word="computer"), needs_wake_word=True)
    outcomes = [(one.decision.verdict, one.decision.addressed) for one in heard]
    assert outcomes == [("ignore", False), ("act", True), ("ignore", True)]


def test_names_that_sound_the_same_make_a_question():
    ((verdict, *_),) = hear(sound("Cara attacks the goblin"), grammar_with("Cara", "Kara"))
    assert verdict == "ask"


@pytest.mark.parametrize("said", ["yes", "no"])
def test_yes_and_no_are_heard_after_a_roll_was_said_back(said):
    context = {"expects": "numbers", "flags": frozenset({"guessed"}), "just_invited": True}
    assert hear(sound(said), **context) == [("act", "answer", said)]
