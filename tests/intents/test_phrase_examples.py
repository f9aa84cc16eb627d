"""Every example in every phrase file, typed and as a sentence of the word graph."""

from functools import cache

import pytest

from intents.decide.text import understand
from intents.grammar.entries import ANY_QUESTION
from intents.grammar.phrasebook import COMMON, games_with_phrases, load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context
from intents.parse.exact import parse_exactly

FILES = [COMMON, *games_with_phrases()]


@cache
def grammar_of(file):
    phrasebook = load_phrasebook(file)
    return Grammar(phrasebook, phrasebook.example_vocabulary)


def own_entries(file):
    return [entry for entry in grammar_of(file).phrasebook.entries if entry.source == file]


def context_for(entry):
    return Context(expects=entry.answers or None, flags=frozenset({entry.when}))


@pytest.mark.parametrize("file", FILES)
def test_every_example_is_understood(file):
    wrong = []
    for entry in own_entries(file):
        for text, intent in entry.examples:
            decision = understand(text, grammar_of(file), context_for(entry))
            if (decision.verdict, decision.intents) != ("act", (intent,)):
                wrong.append(f"wanted {intent}, got {decision}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("file", FILES)
def test_every_example_can_be_spoken(file):
    wrong = []
    for entry in own_entries(file):
        for text, intent in () if entry.free_text or entry.addressed else entry.examples:
            has_free_words = any(slot.source == "text" for slot in slots_of(entry.template))
            readings = parse_exactly(text, grammar_of(file), context_for(entry))
            if not has_free_words and [reading.intent for reading in readings] != [intent]:
                wrong.append(f"{text!r}: wanted {intent}, the graph has {readings}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("file", FILES)
def test_every_entry_has_an_example(file):
    bare = [
        entry.action for entry in own_entries(file) if not entry.examples and entry.answers != ANY_QUESTION
    ]
    assert not bare


@pytest.mark.parametrize("file", FILES)
def test_examples_to_ignore_are_ignored(file):
    grammar = grammar_of(file)
    decisions = [understand(text, grammar, Context()) for text in grammar.phrasebook.ignored_examples]
    assert decisions
    assert [decision.heard for decision in decisions if decision.verdict != "ignore"] == []


def slots_of(template):
    if hasattr(template, "source"):
        yield template
    for part in getattr(template, "parts", ()):
        yield from slots_of(part)
