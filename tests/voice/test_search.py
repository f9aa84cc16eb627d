"""CTC scoring and the first pass, on made-up frames whose right answers can be counted by hand."""

import math
from itertools import groupby, product

import numpy as np
import pytest

from intents.grammar.weighted_graph import WeightedGraph
from intents.grammar.word_graph import Trie
from intents.meaning import Context
from tests.intents.tables import common, grammar_with
from voice.asr.moonshine.written import spoken, with_digits
from voice.asr.search.ctc import Frames
from voice.asr.search.first_pass import FirstPass
from voice.asr.search.lexical_tree import LexicalTree
from voice.asr.search.units import BLANK, UNITS, text_units


def frames_of(text):
    """Each unit for one frame, then a blank."""
    path = [step for unit in text_units(text) for step in (unit, BLANK)]
    return Frames(np.where(np.eye(len(UNITS))[path], 0, -9).astype(np.float32))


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


def test_words_are_spelt_in_the_units_that_the_heads_were_trained_on():
    """If this must change, train the heads again."""
    units = text_units("Eight quick knights who chose phoney Zoë's exciting judge, threw the little whale")
    assert "".join(UNITS[unit] for unit in units) == "aitkwiknitshuCosfonizoeseksitingjujTruTelitelwal"


@pytest.mark.parametrize(
    ("written", "said"),
    [("Goblin 2!", "goblin two"), ("2d20+13", "two d twenty plus thirteen"), ("1234", "one two three four")],
)
def test_digits_are_read_as_they_were_said(written, said):
    assert " ".join(spoken(written)) == said


def test_numbers_are_written_as_digits():
    assert with_digits(["heal", "twenty", "one", "ten", "two"]) == ["heal", "21", "10", "2"]
