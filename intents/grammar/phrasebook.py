"""Reads phrase files and joins them into one phrasebook."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from intents.grammar.entries import (
    BUILT_IN_LISTS,
    CUE_KINDS,
    ENGLISH,
    EXPECTED,
    RUN_TIME_LISTS,
    Entry,
    Form,
    Phrasebook,
    Talk,
)
from intents.grammar.rules import Rules
from intents.grammar.template import choice
from intents.grammar.toml_node import Node, PhraseError, read_toml, suggestion
from intents.meaning import ANSWER, Intent, SlotValue, Vocabulary
from intents.words import Words

__all__ = ["PhraseError", "Phrasebook", "games_with_phrases", "load_own_phrasebook", "load_phrasebook"]

COMMON = "common"
_GUEST_RANK = -1
_SECTIONS = (
    "language",
    "slots",
    "rules",
    "lists",
    "actions",
    "answers",
    "talk",
    "alike",
    "guard",
    "examples",
)
_SWITCHES = ("free_text", "addressed", "question", "strangers", "friendly")
_ENTRY_KEYS = ("say", "set", "when", "signature", "examples", "like", *_SWITCHES)
_TALK_KEYS = tuple(field.name for field in fields(Talk))
_TALK_PHRASES = ("before", "after", "hails")


class _File:
    def __init__(self, path: Traversable, shown_as: str, name: str = "") -> None:
        self.is_packaged = bool(name)
        self.name = name or path.name.removesuffix(".toml")
        self.sections = read_toml(path, shown_as).fields(*_SECTIONS)
        self.language = self.sections["language"].text(ENGLISH).lower().replace("_", "-").split("-")[0]
        self.examples = self.sections["examples"].fields("vocabulary", "ignored")
        self.run_time_lists = RUN_TIME_LISTS


def games_with_phrases() -> list[str]:
    return sorted({path.name for path in _folder().iterdir() if path.is_dir()} - {COMMON})


def load_phrasebook(game: str, own_files: Sequence[Path] = ()) -> Phrasebook:
    """Common phrases, the game's, other games' signatures and a family's own."""
    return _with_own(game, own_files) if own_files else _as_packaged(game)


@lru_cache
def _as_packaged(game: str) -> Phrasebook:
    """The same object each time, so that what was compiled from it is found again."""
    return _with_own(game, ())


def _with_own(game: str, own_files: Sequence[Path]) -> Phrasebook:
    games = games_with_phrases()
    files = [*_packaged(COMMON), *(_packaged(game) if game in games else [])]
    guests = [_packaged(name) for name in games if name != game]
    own = [_File(path, str(path)) for path in own_files]
    _check_actions(own, files + [file for guest in guests for file in guest])
    return _join(files + own, guests)


def load_own_phrasebook(own_files: Sequence[Path], lists: Iterable[str] = ()) -> Phrasebook:
    """Phrases with no game. They still get the common fillers and the guard against talk about them."""
    manners = copy.copy(next(file for file in _packaged(COMMON) if file.sections["talk"].value))
    blank = Node(COMMON, "", {}).fields(*_SECTIONS)
    manners.sections = blank | {name: manners.sections[name] for name in ("talk", "alike", "guard")}
    manners.examples = blank["examples"].fields("vocabulary", "ignored")
    manners.run_time_lists = frozenset(lists)
    return _join([manners, *(_File(path, str(path)) for path in own_files)], [])


def _check_actions(own: list[_File], packaged: list[_File]) -> None:
    known = {name for file in packaged for name in file.sections["actions"].table()}
    for file in own:
        for name, node in file.sections["actions"].table().items():
            if name not in known:
                raise node.error("unknown action; " + suggestion(name, known, "see docs/phrase-files.md"))


def _folder() -> Traversable:
    return resources.files("intents") / "lang" / "en" / "phrases"


@lru_cache
def _packaged(name: str) -> list[_File]:
    paths = sorted((_folder() / name).iterdir(), key=lambda path: path.name)
    return [_File(path, f"{name}/{path.name}", name) for path in paths if path.name.endswith(".toml")]


def _join(files: list[_File], guests: list[list[_File]]) -> Phrasebook:
    scopes = {language: _scope(files, language) for language in {file.language for file in files}}
    read = [(file, scopes[file.language]) for file in files]
    language = next((file.language for file in reversed(files) if file.language != ENGLISH), ENGLISH)
    entries: list[Entry] = []
    lists: dict[str, tuple[Form, ...]] = {}
    names = [file.name for file in files]
    for file, rules in read:
        rank = names.index(file.name)
        for name in file.sections["rules"].table():
            rules.check(name)
        entries += _entries(file, rules, rank)
        for name, node in file.sections["lists"].table().items():
            lists[name] = lists.get(name, ()) + _forms(node, file, rules)
    for guest in guests:
        rules = _scope([*_packaged(COMMON), *guest], ENGLISH)
        for file in guest:
            entries += _entries(file, rules, _GUEST_RANK)
            for name, node in file.sections["lists"].table().items():
                if name not in lists and name not in RUN_TIME_LISTS:
                    lists[name] = _forms(node, file, rules)
    talk = _talk(read)
    return Phrasebook(
        entries=tuple(entries),
        lists=lists,
        language=language,
        talk=talk,
        spoken_talk=talk if len(scopes) < 2 else _talk([one for one in read if one[0].language == language]),
        alike=_alike(read),
        cues=_gather(read, "guard", CUE_KINDS),
        example_vocabulary=_example_vocabulary(files),
        ignored_examples=tuple(node.text() for file in files for node in file.examples["ignored"].each()),
    )


def _scope(files: Sequence[_File], language: str) -> Rules:
    """Slots and lists are shared by all languages, and rules by the files of one."""
    rules: dict[str, list[Node]] = defaultdict(list)
    slots = {"value": EXPECTED}
    lists = set(BUILT_IN_LISTS)
    for file in files:
        slots |= {name: node.text().lower() for name, node in file.sections["slots"].table().items()}
        lists |= {*file.run_time_lists, *file.sections["lists"].table(), *file.examples["vocabulary"].table()}
        if file.language == language:
            for name, node in file.sections["rules"].table().items():
                if not node.each():
                    raise node.error("this rule is empty; give it some words or remove it")
                rules[name] += node.each()
    return Rules(dict(rules), slots, lists)


def _entries(file: _File, rules: Rules, rank: int) -> Iterator[Entry]:
    for section in ("actions", "answers"):
        for name, group in file.sections[section].table().items():
            for node in group.each():
                keys = node.fields(*_ENTRY_KEYS)
                if not keys["signature"].switch() and rank == _GUEST_RANK:
                    continue
                if not (keys["say"].each() or keys["examples"].each() or keys["like"].each()):
                    raise node.error('there is nothing to say; add say = ["the words"]')
                action = name if section == "actions" else ANSWER
                fixed = _values(keys["set"].table())
                yield Entry(
                    action=action,
                    template=choice([rules.template(line) for line in keys["say"].each()]),
                    source=file.name,
                    is_packaged=file.is_packaged,
                    rank=rank,
                    language=file.language,
                    fixed=fixed,
                    when=keys["when"].text("").lower(),
                    answers=name if section == "answers" else "",
                    free_text=keys["free_text"].switch(),
                    addressed=keys["addressed"].switch(),
                    question=keys["question"].switch(),
                    friendly=keys["friendly"].switch(),
                    strangers=keys["strangers"].switch(),
                    examples=tuple(_example(one, Intent(action, fixed)) for one in keys["examples"].each()),
                    like=tuple(one.text() for one in keys["like"].each()),
                )


def _example(node: Node, base: Intent) -> tuple[str, Intent]:
    if isinstance(node.value, str):
        return node.value, base
    keys = node.table()
    if "text" not in keys:
        raise node.error('an example has no sentence; add text = "the words"')
    return keys.pop("text").text(), Intent(base.action, {**base.slots, **_values(keys)})


def _values(nodes: dict[str, Node]) -> dict[str, SlotValue]:
    return {name: _value(node) for name, node in nodes.items()}


def _value(node: Node) -> SlotValue:
    value = node.value
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, list) and all(isinstance(item, int) for item in value):
        return tuple(value)
    raise node.error("this should be text in quotes or a whole number")


def _forms(node: Node, file: _File, rules: Rules) -> tuple[Form, ...]:
    return tuple(
        Form(words, value, file.language) for value, ways in node.pairs() for words in rules.ways(ways)
    )


def _gather(
    read: Sequence[tuple[_File, Rules]], section: str, keys: Sequence[str]
) -> dict[str, tuple[Words, ...]]:
    found: dict[str, tuple[Words, ...]] = dict.fromkeys(keys, ())
    for file, rules in read:
        for key, node in file.sections[section].fields(*keys).items():
            found[key] += tuple(rules.ways(node))
    return found


def _talk(read: Sequence[tuple[_File, Rules]]) -> Talk:
    found = _gather(read, "talk", _TALK_KEYS)
    before, after, hails = (found.pop(key) for key in _TALK_PHRASES)
    sets = {key: frozenset(word for words in ways for word in words) for key, ways in found.items()}
    return Talk(before, after, hails, **sets)


def _alike(read: Sequence[tuple[_File, Rules]]) -> dict[Words, tuple[str, ...]]:
    found: dict[Words, tuple[str, ...]] = {}
    for file, rules in read:
        for word, node in file.sections["alike"].table().items():
            for written in rules.ways(node):
                found[written] = (*found.get(written, ()), word)
    return found


def _example_vocabulary(files: Sequence[_File]) -> Vocabulary:
    found: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for file in files:
        for name, node in file.examples["vocabulary"].table().items():
            for item in node.each():
                if isinstance(item.value, str):
                    found[name][item.value] = (item.value,)
                else:
                    found[name] |= {
                        key: tuple(way.text() for way in ways.each()) for key, ways in item.pairs()
                    }
    return dict(found)
