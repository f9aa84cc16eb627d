"""What a sentence of the word graph means."""

from dataclasses import dataclass
from functools import lru_cache

from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from intents.parse.matching import Matcher
from intents.parse.sentence import Sentence


@dataclass(frozen=True)
class ExactParse:
    intent: Intent
    addressed: bool = False
    magic: bool = False
    command_words: str = ""
    question: bool = False
    """Its entry may be said with a rising voice, so a question mark is nothing against it."""
    friendly: bool = False
    """It is seldom done to a foe."""


@lru_cache(128)
def parse_exactly(text: str, grammar: Grammar, context: Context) -> tuple[ExactParse, ...]:
    """None for a sentence outside the graph, and several only if one name fits several values."""
    sentence = Sentence(text, grammar.lexicon, grammar.phrasebook.talk, context)
    matches = Matcher(sentence, grammar.compiled, spoken=True).matches()
    parses: list[ExactParse] = []
    for match in matches:
        if match.precedence == matches[0].precedence and all(match.intent != one.intent for one in parses):
            frame, entry, words = match.frame, match.entry, " ".join(match.path.words)
            parses.append(
                ExactParse(match.intent, frame.addressed, frame.magic, words, entry.question, entry.friendly)
            )
    return tuple(parses)
