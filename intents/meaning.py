"""What `intents` is told about the table, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

SlotValue = str | int | tuple[int, ...]

Vocabulary = Mapping[str, Mapping[str, tuple[str, ...]]]
"""For each list (such as "fighter"), each value and the ways to say it, as people spell them."""

ANSWER = "answer"
"""The action of a bare reply to an open question. Its one slot is "value"."""

GUESSED = "guessed"
"""The flag that is set while the box waits to hear whether it has an answer right."""

ANYTHING = "text"
"""The list that takes any words at all."""

Moment = Literal["setup", "between", "hero", "monster"]
"""A party is being set up; no fight is on; a hero is to move; the monsters are to move."""


@dataclass(frozen=True)
class Intent:
    action: str
    slots: Mapping[str, SlotValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Context:
    """What is going on at the table, as far as it bears on what words mean."""

    expects: str | None = None
    """The list that a bare answer comes from while a question is open: "yes_no", "numbers", "fighter"..."""
    choices: frozenset[str] = frozenset()
    """The answers that the question offered. They are likelier, but others are still heard."""
    in_order: tuple[str, ...] = ()
    """The same as they were offered, for "the last one"."""
    clues: Mapping[str, frozenset[str]] = field(default_factory=dict, hash=False)
    """For each of those, other words that point to it: "bow" and "arrows" for the Ranger."""
    dice_awaited: int = 0
    """How many dice the question asked for."""
    flags: frozenset[str] = frozenset()
    """Switches on the phrases marked `when = "<flag>"`."""
    only: frozenset[str] | None = None
    """When set, every other action is ignored, as while the game is paused."""
    likely: frozenset[tuple[str, str]] = frozenset()
    """Slots and values that the game expects now: whose go it is and who can be reached."""
    needs_wake_word: bool = False
    """Ignore everything but answers unless it starts with the wake word."""
    offers: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """Answers that are taken by their meaning, each with example sentences. A match is an ANSWER."""
    learnt: Mapping[str, Intent] = field(default_factory=dict, hash=False)
    """A family's own sentences, and what each one means."""
    heroes: frozenset[str] = frozenset()
    """The fighters' values that are on the players' side. With none, no game is on and only phrases count."""
    describing: frozenset[str] = frozenset()
    """The words that describe somebody at the table: "bird", "prickly"."""
    foes_looks: frozenset[str] = frozenset()
    """Those that are the foes' own, and hold for the whole fight. A recogniser listens out for them."""
    carried: tuple[frozenset[str], ...] = ()
    """The items of the hero whose go it is, and then those of the whole party."""
    moment: Moment = "between"
    just_invited: bool = False
    """The box's last words invited somebody to speak: "Mia, your go!", or a question."""
    unanswered: int = 0
    """How many sentences have been ignored since the box last spoke."""
    near_misses: int = 0
    """How many of the last of those, in a row, were near misses."""
    last_ignored: str = ""
    """The very last of them, so that a second try is known for one."""


@dataclass(frozen=True)
class Decision:
    """Act on `intents[0]`, ask which of `intents` was meant (or whether the only one was), or stay silent."""

    verdict: Literal["act", "ask", "ignore"]
    heard: str
    intents: tuple[Intent, ...] = ()
    addressed: bool = False
    """The sentence began with the wake word, so it is owed an answer even when not understood."""
    magic: bool = False
    """The sentence began or ended with the grown-up's magic word."""
    reason: str = ""
    readings: tuple[tuple[str, float], ...] = ()
    """The sentences that were weighed, with their scores, for `talebox hear --explain`."""
    then: tuple[Intent, ...] = ()
    """Further commands in the same breath, in order. They follow `intents[0]`."""
    left_over: str = ""
    """Words that were for the box and were not understood."""
    command_words: str = ""
    """The command's own words: no other talk, and no wake word or magic word."""
    is_unclear: bool = False
    """Ignored, though it was probably for the box: no reading was worth offering."""
    is_near_miss: bool = False
    """Ignored, though it was not plainly talk."""
    is_a_prompt: bool = False
    """Ignored, and it invited somebody else to speak to the box: "go on, it's your turn"."""
