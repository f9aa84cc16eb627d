"""Choices that are given at run time, and several transcripts of one utterance."""

import pytest

from intents.meaning import Context, Intent
from intents.parse.exact import parse_exactly
from tests.intents.tables import accepts, grammar_with, outcome

OFFERS = {
    "cellar": ("follow the crumbs to the cellar",),
    "garden": ("follow the paw prints to the garden",),
    "home": ("run away",),
}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("the garden!", "act answer garden"),
        ("I want to see where the crumbs go", "act answer cellar"),
        ("not the cellar, the garden", "act answer garden"),
        ("the second one", "act answer garden"),
        ("run away", "act answer home"),
        ("follow them", "ask answer cellar / answer garden"),
        ("who wants juice", "ignore"),
        ("I was in the garden yesterday", "ignore"),
        ("undo", "act undo"),
    ],
)
def test_a_choice_is_taken_by_its_meaning(text, wanted):
    assert outcome(text, offers=OFFERS) == wanted


@pytest.mark.parametrize(("text", "wanted"), [("is it a piano?", "act answer piano"), ("a guitar", "ignore")])
def test_a_riddle_needs_its_own_word(text, wanted):
    assert outcome(text, offers={"piano": ("piano",)}) == wanted


def test_a_choice_is_listened_for_only_while_it_is_on_offer():
    grammar, sentence = grammar_with(), OFFERS["cellar"][0]
    assert accepts(grammar.graph(Context(offers=OFFERS)), sentence)
    assert parse_exactly(sentence, grammar, Context(offers=OFFERS))[0].intent.slots == {"value": "cellar"}
    assert not accepts(grammar.graph(Context()), sentence)


def test_a_number_that_nobody_has_is_listened_for():
    grammar, sentence = grammar_with(), "the knight attacks goblin thirty"
    assert accepts(grammar.graph(Context()), sentence)
    assert parse_exactly(sentence, grammar, Context())[0].intent.slots["target"] == "?goblin thirty"


def test_a_sentence_that_the_family_taught_is_done():
    assert outcome("Whoopsie daisy!", learnt={"whoopsie daisy": Intent("undo")}) == "act undo"
