"""The sentences to learn from, as terms: the training files, the phrase files and real table talk."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib import resources
from pathlib import Path
from random import Random

from bench.understanding.table_talk import talk_to_train_on
from combat.games import game_names
from intents import actions
from intents.grammar.entries import FIGHTER, NAMED, Entry, Phrasebook
from intents.grammar.phrasebook import load_phrasebook
from intents.grammar.table import Grammar
from intents.grammar.template import Choice, Series, Slot, Template, parse_template
from intents.meaning import Context
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.network import TALK
from intents.parse.loose_sentence import LooseSentence
from intents.words import Words
from talebox.tables import load_table
from talebox.vocabulary import context_for, vocabulary_for

SAMPLES_A_TEMPLATE = 30
COMMON_TIMES = ("", "after_action", "naming")
GIBBERISH = 150
SAMPLES_AN_ENTRY = 4

_HEADER = re.compile(r"\[(\w+(?: \w+=\w+)*)\]")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_NAMES = "Tom Ava Zoe Oliver Priya Jack Ellie Noah Isla Sam Ruby Max Freddie Aisha Grandma Daddy Finn Poppy"
_FILLINGS = {
    "hero": ["Mia"],
    "foe": ["the goblin"],
    "foes": ["goblins"],
    "creature": ["goblin", "orc", "orc"],
    "item": ["healing potion"],
    "number": ["four", "four", "four", "four", "four", "one"],
    "game": ["chima"],
    "encounter": ["orc camp"],
    "name": [*_NAMES.split(), "Sparkle", "Sir Bob", "Fluffy", "Captain Pants"],
    "condition": ["stuck", "sleepy", "frozen", "stunned", "poisoned", "charmed", "blinded"],
    "stat": ["might", "swift", "brave", "clever", "strength", "agility"],
    "dice": ["a d twenty", "two dice", "a die", "two d six plus one"],
}
MAY_BE_A_MOVE = re.compile(
    r"^(\w+[, ]+){0,4}i('m going to|'m gonna|'ll| will| want to|'d like to|'m)? (\w+ ){0,4}"
    r"(attack|hit|shoot|swing|stab|strike|slash|fire|punch|kick|smash|slam|shot|slice|bite|swinging|shooting)",
    re.IGNORECASE,
)
"""Real talk is unlabelled, and some of it declares an attack. That must not be learnt as talk."""
_TAUGHT_AS = {"team_combo plain=1": "attack"}
"""The phrase gets a word about the rules. In any other words, the two heroes just attack."""
_parsed = cache(parse_template)


@dataclass(frozen=True)
class Example:
    words: Words
    label: str
    is_real: bool = False


def written_examples(chance: Random) -> list[Example]:
    """Every plain sentence, and a fresh draw from every template."""
    lines = [*_training_files(chance), *_phrase_files(chance)]
    lines += [
        (TALK, _gibberish([text for _, text in chance.sample(lines, 6) if text], chance))
        for _ in range(GIBBERISH)
    ]
    examples = (Example(terms_of(_filled(text, chance)), label) for label, text in lines)
    return [one for one in dict.fromkeys(examples) if one.words]


def real_talk(folder: Path) -> list[Example]:
    kept = (line for line in talk_to_train_on(folder) if not MAY_BE_A_MOVE.match(line))
    return [Example(words, TALK, is_real=True) for words in map(terms_of, kept) if words]


@lru_cache(50_000)
def terms_of(text: str) -> Words:
    sentence = LooseSentence(text, *_table())
    return Clause.of(sentence, range(len(sentence.words)), spoken=False).words


@cache
def _table() -> tuple[Grammar, Context]:
    """Mighty Quest's starter table, with the players who are named in the real talk."""
    loaded = load_table(None, "mighty-quest")
    state = loaded.first_state(seed=0)
    vocabulary = dict(vocabulary_for(loaded.game, state))
    vocabulary[FIGHTER] = {**vocabulary[FIGHTER], "Knight": ("Knight", "Leo"), "Ranger": ("Ranger", "Mia")}
    return Grammar(load_phrasebook(loaded.rules), vocabulary), context_for(loaded.game, state, None)


def _gibberish(sentences: list[str], chance: Random) -> str:
    """Words of commands in no order, some of them backwards, as a recogniser makes of noise."""
    words = [
        word
        for text in sentences[: chance.randint(2, 6)]
        for word in chance.sample(text.split(), 1)
        if word.isalpha()
    ]
    return " ".join(word[::-1] if chance.random() < 0.3 else word for word in words)


def _training_files(chance: Random) -> Iterator[tuple[str, str]]:
    """A [label] line, and under it a sentence or a template on each line."""
    for path in sorted((resources.files("intents") / "lang" / "en" / "training").iterdir(), key=str):
        label = TALK
        for line in path.read_text(encoding="utf-8").splitlines():
            if header := _HEADER.fullmatch(line):
                label = header[1]
            elif "|" in line and not line.startswith("#"):
                template = _parsed(line)
                count = min(SAMPLES_A_TEMPLATE, line.count("|") * 3 // 2 + 1)
                yield from ((label, " ".join(_sampled(template, chance))) for _ in range(count))
            elif line and not line.startswith("#"):
                yield label, line


def _phrase_files(chance: Random) -> Iterator[tuple[str, str]]:
    done: set[str] = set()
    for phrasebook in map(load_phrasebook, game_names()):
        entries = [one for one in phrasebook.entries if not one.is_guest and one.source not in done]
        done |= {entry.source for entry in entries}
        for entry in (one for one in entries if not one.answers and one.when in COMMON_TIMES):
            label = " ".join([entry.action, *(f"{slot}={value}" for slot, value in entry.fixed.items())])
            label = _TAUGHT_AS.get(label, label)
            yield from ((label, text) for text in entry.like)
            fill = partial(_in_slot, entry=entry, phrasebook=phrasebook, chance=chance)
            for _ in range(0 if entry.addressed else SAMPLES_AN_ENTRY):
                yield label, " ".join(_sampled(entry.template, chance, fill))


def _sampled(
    template: Template, chance: Random, fill: Callable[[Slot], str] = lambda slot: f"{{{slot.name}}}"
) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, Slot):
        yield fill(template) + "'s" * template.possessive
    elif isinstance(template, Series | Choice) and template.parts:
        for part in template.parts if isinstance(template, Series) else [chance.choice(template.parts)]:
            yield from _sampled(part, chance, fill)


def _in_slot(slot: Slot, entry: Entry, phrasebook: Phrasebook, chance: Random) -> str:
    if slot.source in (FIGHTER, NAMED):
        if slot.name == "actor" or entry.friendly:
            return "{hero}"
        return "{foe}" if entry.action in actions.AT_A_FOE else chance.choice(["{hero}", "{foe}"])
    if slot.source in _FILLINGS:
        return f"{{{slot.source}}}"
    forms = phrasebook.lists.get(slot.source)
    return " ".join(chance.choice(forms).words) if forms else "{name}"


def _filled(text: str, chance: Random) -> str:
    return _PLACEHOLDER.sub(lambda found: chance.choice(_FILLINGS.get(found[1], _FILLINGS["name"])), text)
