"""Small tables for the tests of the text half of `intents`."""

from functools import cache

from intents.decide.text import understand
from intents.grammar.phrasebook import COMMON, load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context


@cache
def common():
    return load_phrasebook(COMMON)


@cache
def grammar_with(*names, wake_word=None, magic_word=None):
    """The common phrases' example table, and these fighters too."""
    vocabulary = dict(common().example_vocabulary)
    vocabulary["fighter"] = {**vocabulary["fighter"], **{name: (name,) for name in names}}
    vocabulary["creature"] = {**vocabulary["creature"], "Evil Faery": ("evil faery",)}
    return Grammar(common(), vocabulary, wake_word, magic_word)


def outcome(text, grammar=None, **context):
    """A decision in brief: "act attack Knight Orc", "ask skip Cara / skip Kara" or "ignore"."""
    decision = understand(text, grammar or grammar_with(), Context(**context))
    intents = (" ".join(map(str, (one.action, *one.slots.values()))) for one in decision.intents)
    return f"{decision.verdict} {' / '.join(intents)}".strip()


def accepts(graph, sentence):
    node = graph.start
    for word in sentence.split():
        node = graph.following(node).get(word)
        if node is None:
            return False
    return graph.is_end(node)
