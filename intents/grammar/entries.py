"""What phrase files hold, once they have been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from intents.grammar.template import Template
from intents.meaning import ANYTHING, Context, Intent, SlotValue, Vocabulary
from intents.words import Words

ENGLISH = "en"
EXPECTED = "expected"
"""In an answer's template, whichever list the open question expects."""
OFFERED = "@offered"
"""The list of the sentences in `Context.offers`."""
ANY_QUESTION = "any"
FIGHTER = "fighter"
ALIAS = "alias"
"""Fighters' kinds that are nobody's name. They are understood, but seldom said."""
NAMED = "named"
"""The fighters by name only, without "me", "it" and the like."""
CREATURE = "creature"
BUILT_IN_LISTS = frozenset({"number", "numbers", "dice", NAMED, ANYTHING, EXPECTED})
RUN_TIME_LISTS = frozenset(
    {FIGHTER, CREATURE, "item", "encounter", "topic", "game", "power", "adventure", "person", "invention"}
)

NEGATION = "negation"
QUESTION = "question"
OPENER = "opener"
"""Words such as "can" and "did", which make a question only in front of the command."""
SECOND_THOUGHTS = "second_thoughts"
"""Words such as "no wait", which count only after the command."""
REMARK = "remark"
"""Words that count even as part of the command."""
CUE_KINDS = (
    NEGATION,
    QUESTION,
    OPENER,
    "wish",
    "memory",
    "past",
    "condition",
    "report",
    SECOND_THOUGHTS,
    REMARK,
)


@dataclass(frozen=True, eq=False)
class Entry:
    """Some ways to say one action, or to answer one kind of question."""

    action: str
    template: Template
    source: str = ""
    """The name of its file without ".toml": "common", or a game."""
    is_packaged: bool = True
    rank: int = 0
    """Between equal matches the highest rank wins."""
    language: str = ENGLISH
    fixed: Mapping[str, SlotValue] = field(default_factory=dict)
    when: str = ""
    answers: str = ""
    """For an answer, the list that the question expects, or ANY_QUESTION."""
    free_text: bool = False
    addressed: bool = False
    question: bool = False
    strangers: bool = False
    friendly: bool = False
    examples: tuple[tuple[str, Intent], ...] = ()
    like: tuple[str, ...] = ()
    """Looser ways to say it, which are matched by their meaning."""

    @property
    def is_guest(self) -> bool:
        """It belongs to another game."""
        return self.rank < 0

    def is_open(self, context: Context) -> bool:
        if self.when and self.when not in context.flags:
            return False
        if self.answers == OFFERED:
            return bool(context.offers)
        if self.answers:
            return context.expects is not None and self.answers in (ANY_QUESTION, context.expects)
        return context.only is None or self.action in context.only

    def needs_wake_word(self, context: Context, *, spoken: bool) -> bool:
        return (self.addressed and spoken) or (context.needs_wake_word and not self.answers)


@dataclass(frozen=True, slots=True)
class Form:
    """One way to say one value of a list."""

    words: Words
    value: str
    language: str = ENGLISH


@dataclass(frozen=True)
class Talk:
    """The words round and between commands. docs/phrase-files.md describes each."""

    before: tuple[Words, ...] = ()
    after: tuple[Words, ...] = ()
    hails: tuple[Words, ...] = ()
    hums: frozenset[str] = frozenset()
    hesitations: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()
    harmless: frozenset[str] = frozenset()
    describers: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()
    small_words: frozenset[str] = frozenset()
    clear_verbs: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Phrasebook:
    entries: tuple[Entry, ...]
    lists: Mapping[str, tuple[Form, ...]]
    language: str
    """The language of the word graph."""
    talk: Talk
    spoken_talk: Talk
    """The part of `talk` that is in the language of the word graph."""
    alike: Mapping[Words, tuple[str, ...]]
    """What a recogniser or a typist may write, and the words that it may stand for."""
    cues: Mapping[str, tuple[Words, ...]]
    """The guard's cue words, by kind."""
    example_vocabulary: Vocabulary
    ignored_examples: tuple[str, ...]

    @property
    def actions(self) -> frozenset[str]:
        return frozenset(entry.action for entry in self.entries if not entry.answers)
