"""Joins phrase files into one phrasebook."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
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
from intents.grammar.own_files import Known, check_own_file, with_commas_as_bars
from intents.grammar.phrase_file import (
    EntryKeys,
    Line,
    PhraseError,
    PhraseFile,
    place_of,
    read_phrase_file,
    suggestion,
)
from intents.grammar.rules import Rules
from intents.grammar.template import choice
from intents.meaning import ANSWER, Intent, Vocabulary
from intents.words import Words

__all__ = ["PhraseError", "Phrasebook", "games_with_phrases", "load_own_phrasebook", "load_phrasebook"]

COMMON = "common"
_GUEST_RANK = -1
_TALK_KEYS = tuple(field.name for field in fields(Talk))
_TALK_PHRASES = ("before", "after", "hails")


@dataclass(frozen=True)
class _File:
    holds: PhraseFile
    shown_as: str
    source: str
    is_packaged: bool = False
    run_time_lists: frozenset[str] = RUN_TIME_LISTS

    @property
    def language(self) -> str:
        return self.holds.language.lower().replace("_", "-").split("-")[0]

    def lines(self, texts: Sequence[str], *steps: str | int) -> list[Line]:
        numbers = [[at] if len(texts) > 1 else [] for at in range(len(texts))]
        return [
            Line(text, place_of(self.shown_as, (*steps, *at)))
            for text, at in zip(texts, numbers, strict=True)
        ]

    def error(self, problem: str, *steps: str | int) -> PhraseError:
        return PhraseError(f"{place_of(self.shown_as, steps)}: {problem}")


def games_with_phrases() -> list[str]:
    return sorted({path.name for path in _folder().iterdir() if path.is_dir()} - {COMMON})


def load_phrasebook(game: str, own_files: Sequence[Path] = (), known: Vocabulary | None = None) -> Phrasebook:
    """Common phrases, the game's, other games' signatures and a family's own, checked against `known`."""
    if not own_files:
        return _as_packaged(game)
    files, guests = _packaged_for(game)
    rules = {name for file in files for name in file.holds.rules}
    own = [replace(file, holds=with_commas_as_bars(file.holds, rules)) for file in map(_own, own_files)]
    phrasebook = _join(files + own, guests)
    actions = {
        name
        for file in (*files, *(file for guest in guests for file in guest))
        for name in file.holds.actions
    }
    for file in own:
        check_own_file(file.holds, file.shown_as, Known(actions, _as_packaged(game), phrasebook, known or {}))
    return phrasebook


@lru_cache
def _as_packaged(game: str) -> Phrasebook:
    """The same object each time, so that what was compiled from it is found again."""
    return _join(*_packaged_for(game))


def load_own_phrasebook(own_files: Sequence[Path], lists: Iterable[str] = ()) -> Phrasebook:
    """Phrases with no game. They still get the common fillers and the guard against talk about them."""
    common = next(file for file in _packaged(COMMON) if file.holds.talk)
    manners = PhraseFile(talk=common.holds.talk, alike=common.holds.alike, guard=common.holds.guard)
    return _join([replace(common, holds=manners, run_time_lists=frozenset(lists)), *map(_own, own_files)], [])


def _own(path: Path) -> _File:
    return _File(read_phrase_file(path, str(path)), str(path), path.name.removesuffix(".toml"))


def _folder() -> Traversable:
    return resources.files("intents") / "lang" / "en" / "phrases"


def _packaged_for(game: str) -> tuple[list[_File], list[list[_File]]]:
    games = games_with_phrases()
    files = [*_packaged(COMMON), *(_packaged(game) if game in games else [])]
    return files, [_packaged(name) for name in games if name != game]


@lru_cache
def _packaged(folder: str) -> list[_File]:
    paths = {f"{folder}/{path.name}": path for path in (_folder() / folder).iterdir()}
    names = sorted(name for name in paths if name.endswith(".toml"))
    return [_File(read_phrase_file(paths[name], name), name, folder, is_packaged=True) for name in names]


def _join(files: list[_File], guests: list[list[_File]]) -> Phrasebook:
    scopes = {language: _scope(files, language) for language in {file.language for file in files}}
    read = [(file, scopes[file.language]) for file in files]
    language = next((file.language for file in reversed(files) if file.language != ENGLISH), ENGLISH)
    entries: list[Entry] = []
    lists: dict[str, tuple[Form, ...]] = {}
    groups = [(file.is_packaged, file.source) for file in files]
    for file, rules in read:
        for name in file.holds.rules:
            rules.check(name)
        entries += _entries(file, rules, groups.index((file.is_packaged, file.source)))
        for name in file.holds.lists:
            lists[name] = lists.get(name, ()) + _forms(name, file, rules)
    for guest in guests:
        rules = _scope([*_packaged(COMMON), *guest], ENGLISH)
        for file in guest:
            entries += _entries(file, rules, _GUEST_RANK)
            new = [name for name in file.holds.lists if name not in lists and name not in RUN_TIME_LISTS]
            lists |= {name: _forms(name, file, rules) for name in new}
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
        ignored_examples=tuple(text for file in files for text in file.holds.examples.ignored),
    )


def _scope(files: Sequence[_File], language: str) -> Rules:
    """Slots and lists are shared by all languages, and rules by the files of one."""
    rules: dict[str, list[Line]] = defaultdict(list)
    slots = {"value": EXPECTED}
    lists = set(BUILT_IN_LISTS)
    for file in files:
        slots |= {name: source.lower() for name, source in file.holds.slots.items()}
        lists |= {*file.run_time_lists, *file.holds.lists, *file.holds.examples.vocabulary}
        for name, texts in file.holds.rules.items() if file.language == language else ():
            if not texts:
                raise file.error("this rule is empty; give it some words or remove it", "rules", name)
            rules[name] += file.lines(texts, "rules", name)
    return Rules(dict(rules), slots, lists)


def _entries(file: _File, rules: Rules, rank: int) -> Iterator[Entry]:
    for section, groups in (("actions", file.holds.actions), ("answers", file.holds.answers)):
        for name, group in groups.items():
            for at, keys in enumerate(group):
                if not (keys.say or keys.examples or keys.like):
                    raise file.error('there is nothing to say; add say = ["the words"]', section, name, at)
                if keys.signature or rank != _GUEST_RANK:
                    lines = file.lines(keys.say, section, name, at, "say")
                    action, answers = (name, "") if section == "actions" else (ANSWER, name)
                    yield Entry(
                        action=action,
                        answers=answers,
                        template=choice([rules.template(line) for line in lines]),
                        source=file.source,
                        is_packaged=file.is_packaged,
                        rank=rank,
                        language=file.language,
                        fixed=keys.set,
                        when=keys.when.lower(),
                        free_text=keys.free_text,
                        addressed=keys.addressed,
                        question=keys.question,
                        friendly=keys.friendly,
                        strangers=keys.strangers,
                        examples=tuple(_examples(keys, action)),
                        like=tuple(keys.like),
                    )


def _examples(keys: EntryKeys, action: str) -> Iterator[tuple[str, Intent]]:
    for example in keys.examples:
        slots = {slot: value for slot, value in example.items() if slot != "text"}
        yield str(example["text"]), Intent(action, keys.set | slots)


def _forms(name: str, file: _File, rules: Rules) -> tuple[Form, ...]:
    return tuple(
        Form(words, value, file.language)
        for value, texts in file.holds.lists[name].items()
        for words in rules.ways(file.lines(texts, "lists", name, value))
    )


def _gather(
    read: Sequence[tuple[_File, Rules]], section: str, keys: Sequence[str]
) -> dict[str, tuple[Words, ...]]:
    found: dict[str, tuple[Words, ...]] = dict.fromkeys(keys, ())
    for file, rules in read:
        for key, texts in getattr(file.holds, section).items():
            if key not in keys:
                cure = suggestion(key, keys, f"use one of {', '.join(keys)}")
                raise file.error(f"unknown key; {cure}", section, key)
            found[key] += tuple(rules.ways(file.lines(texts, section, key)))
    return found


def _talk(read: Sequence[tuple[_File, Rules]]) -> Talk:
    found = _gather(read, "talk", _TALK_KEYS)
    before, after, hails = (found.pop(key) for key in _TALK_PHRASES)
    sets = {key: frozenset(word for words in ways for word in words) for key, ways in found.items()}
    return Talk(before, after, hails, **sets)


def _alike(read: Sequence[tuple[_File, Rules]]) -> dict[Words, tuple[str, ...]]:
    found: dict[Words, tuple[str, ...]] = {}
    for file, rules in read:
        for word, texts in file.holds.alike.items():
            for written in rules.ways(file.lines(texts, "alike", word)):
                found[written] = (*found.get(written, ()), word)
    return found


def _example_vocabulary(files: Sequence[_File]) -> Vocabulary:
    found: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for file in files:
        for name, groups in file.holds.examples.vocabulary.items():
            found[name] |= {value: tuple(ways) for group in groups for value, ways in group.items()}
    return dict(found)
