"""CTC scoring and the first pass, on made-up frames whose right answers can be counted by hand."""

import math
from itertools import groupby, product

import numpy as np
import pytest

from intents.grammar.weighted_graph import WeightedGraph
from intents.grammar.word_graph import Trie
from intents.meaning import Context
from tests.intents.tables import common, grammar_with
from voice.asr.search.ctc import Frames
from voice.asr.search.first_pass import FirstPass
from voice.asr.search.language import Language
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
    graph = WeightedGraph(Trie([("may", "i", "go"), ("we", "go")]), common(), frozenset(), ())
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


def at_a_table(fighter, *other_name_words):
    words = frozenset({fighter, *other_name_words})
    return WeightedGraph(Trie([(word,) for word in words], words), common(), frozenset({fighter}), ())


def test_an_everyday_word_in_a_title_is_not_listened_for_as_a_name():
    graph = at_a_table("knight", "knight's", "and", "third", "everbloom")
    assert Language(graph).names == {"knight", "everbloom"}


def test_a_number_is_among_what_usually_follows_a_name():
    language = Language(at_a_table("zibbet"))
    assert {"two", "attacks"} <= set(language.followers(language.after("", ["zibbet"])[1]))


def test_the_table_s_talk_is_likelier_than_its_mishearings():
    score = Language(at_a_table("zibbet")).of_a_sentence
    assert score(spoken("Zibbet hits the ogre")) > score(spoken("Zibbet heats the over")) + 5
    assert score(spoken("I hit Zibbet")) > score(spoken("I hit Zibbit")) + 5


@pytest.mark.parametrize(
    ("written", "said"),
    [("Goblin 2!", "goblin two"), ("2d20+13", "two d twenty plus thirteen"), ("1234", "one two three four")],
)
def test_digits_are_read_as_they_were_said(written, said):
    assert " ".join(spoken(written)) == said


def test_numbers_are_written_as_digits():
    assert with_digits(["heal", "twenty", "one", "ten", "two"]) == ["heal", "21", "10", "2"]
