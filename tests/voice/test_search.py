"""CTC scoring and the first pass, on made-up frames whose right answers can be counted by hand."""

import math
from itertools import groupby, product

import numpy as np
import pytest

from intents.grammar.weighted_graph import WeightedGraph
from intents.grammar.word_graph import Trie
from intents.meaning import Context
from tests.intents.tables import common, grammar_with
from voice.asr.ngrams import EDGE, START, NGrams
from voice.asr.search.ctc import Frames
from voice.asr.search.first_pass import FirstPass
from voice.asr.search.lexical_tree import LexicalTree
from voice.asr.search.phones import BLANK, MEMBERS, PHONES, UNITS, of_units
from voice.asr.search.units import text_units
from voice.asr.search.written import spoken, with_digits


def frames_of(text):
    """Each unit for one frame, then a blank."""
    path = [step for unit in text_units(text) for step in (MEMBERS[:, unit].argmax(), BLANK)]
    return Frames(of_units(np.where(np.eye(len(PHONES))[path], 0, -9).astype(np.float32)))


def first_pass(text, lead=None):
    frames, graph = frames_of(text), grammar_with("Zibbet").graph(Context())
    leads = {lead: frames.empty().followed_by(text_units(lead))} if lead else {}
    return FirstPass(frames, LexicalTree(graph)).run(leads)[0]


@pytest.mark.parametrize("units", [(), (1,), (1, 2), (2, 1, 2)])
def test_a_score_sums_every_timing(units):
    frames = Frames(np.random.default_rng(0).normal(size=(6, 3)).astype(np.float32))
    timings = [
        path for path in product(range(3), repeat=6) if tuple(u for u, _ in groupby(path) if u) == units
    ]
    total = sum(frames.chances[range(6), path].prod() for path in timings)
    assert frames.empty().followed_by(units).whole == pytest.approx(math.log(total))


@pytest.mark.parametrize("text", ["zibbet attacks skeleton king", "the knight hits goblin two", "undo"])
def test_the_first_pass_finds_the_sentence(text):
    best = first_pass(text)
    assert (" ".join(best.words), best.is_whole) == (text, True)


def test_a_word_may_be_wholly_shared_with_the_one_before():
    graph = WeightedGraph(Trie([("may", "i", "go"), ("we", "go")]), common(), frozenset(), (), None)
    assert FirstPass(frames_of("may i go"), LexicalTree(graph)).run({})[0].words == ("may", "i", "go")


def test_half_a_sentence_is_known_for_one():
    assert not first_pass("the knight swings at the").is_whole


def test_a_sentence_may_follow_other_talk():
    best = first_pass("lovely dinner. the knight attacks the orc", "lovely dinner.")
    assert (best.lead, " ".join(best.words)) == ("lovely dinner.", "the knight attacks the orc")


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("hedgehog", "HH EH JH HH AA G"),
        ("sword", "S AO R D"),
        ("sugar", "SH UH G ER"),
        ("eight", "EY T"),
        ("one", "W AH N"),
        ("d", "D IY"),
        ("Zoë", "Z OW IY"),
        ("Snarfle", "S N AA R F AH L"),
        ("🐉", ""),
    ],
)
def test_words_are_pronounced_and_not_only_spelt_out(word, phones):
    for unit, phone in zip(text_units(word), phones.split(), strict=True):
        assert MEMBERS[PHONES.index(phone), unit], UNITS[unit]


def test_any_sound_may_stand_in_for_a_name():
    start = frames_of("the sofa hits the orc").empty().followed_by(text_units("the"))
    rest = text_units("hits the orc")
    assert start.then_anything(12).followed_by(rest).whole > -3
    assert start.then_anything(2).followed_by(rest).whole < -15


@pytest.mark.parametrize(
    "history", [START, (EDGE, "i", "hit"), ("never", "seen", "hit"), ("orc", "i", "the")]
)
def test_the_chances_of_what_comes_next_add_up_to_one(history):
    counts = NGrams(["i hit the orc", "i hit it", "we hit the troll", "i hide"])
    assert sum(counts.chance(history, term) for term in counts.terms) == pytest.approx(1, abs=1e-4)


def test_a_longer_history_tells_what_the_last_word_alone_cannot():
    counts = NGrams(["drink the potion", "hit the orc"] * 3)
    assert counts.chance((EDGE, "drink", "the"), "potion") > 5 * counts.chance((EDGE, "hit", "the"), "potion")


def language_with(monster):
    return grammar_with(monster).graph(Context(heroes=frozenset({"Knight"}))).language


def test_a_number_is_among_what_usually_follows_a_name():
    language = language_with("Zibbet")
    assert {"two", "attacks"} <= dict(language.followers(language.after(START, ["zibbet"])[1])).keys()


def test_an_invented_name_is_among_what_usually_follows_a_blow():
    language = language_with("Zibbet")
    assert "zibbet" in dict(language.followers(language.after(START, ["i", "hit", "the"])[1]))


@pytest.mark.parametrize(
    ("said", "misheard"),
    [
        ("Zibbet hits the ogre", "Zibbet heats the over"),
        ("I hit Zibbet", "I hit Zibbit"),
        ("how much health has Zibbet got", "how much help has Zibbet got"),
        ("what's Zibbet's health", "what's Zibbit's health"),
    ],
)
def test_the_table_s_talk_is_likelier_than_its_mishearings(said, misheard):
    score = language_with("Zibbet").of_a_sentence
    assert score(spoken(said)) > score(spoken(misheard)) + 5


@pytest.mark.parametrize(
    ("written", "said"),
    [("Goblin 2!", "goblin two"), ("2d20+13", "two d twenty plus thirteen"), ("1234", "one two three four")],
)
def test_digits_are_read_as_they_were_said(written, said):
    assert " ".join(spoken(written)) == said


def test_numbers_are_written_as_digits():
    assert with_digits(["heal", "twenty", "one", "ten", "two"]) == ["heal", "21", "10", "2"]
