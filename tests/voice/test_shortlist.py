import pytest

from intents.meaning import Context
from tests.intents.tables import accepts, grammar_with
from voice.asr.graph import walk
from voice.asr.recogniser import Hearing, Hypothesis
from voice.asr.search.shortlist import Shortlist

SENTENCES = ("the knight attacks", "the knight attacks the goblin", "undo")


def chance_of(graph, sentence):
    words = sentence.split()
    return sum(graph.chances(walk(graph, words[:at]))[word] for at, word in enumerate([*words, ""]))


def test_a_shortlist_holds_its_own_sentences_at_their_old_chances():
    graph = grammar_with().listening_graph(Context())
    shortlist = Shortlist(graph, SENTENCES)
    for sentence in SENTENCES:
        assert chance_of(shortlist, sentence) == pytest.approx(chance_of(graph, sentence))
    assert not accepts(shortlist, "the knight attacks the")
    assert not accepts(shortlist, "the ranger attacks")


def test_two_searches_are_joined_with_each_sentence_at_its_best():
    free = Hypothesis("Undo.", -1)
    one = Hearing((Hypothesis("undo", -2), Hypothesis("stop", -9)), free)
    other = Hearing((Hypothesis("wait", -1), Hypothesis("undo", -3), Hypothesis("stop", -4)), free)
    joined = [(each.text, each.score) for each in one.joined(other).hypotheses]
    assert joined == [("wait", -1), ("undo", -2), ("stop", -4)]
