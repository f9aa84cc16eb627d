"""The slips that would leave a family's phrase file loading well and doing nothing."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from intents.grammar.compiled import compile_phrasebook
from intents.grammar.entries import ANY_QUESTION, BUILT_IN_LISTS, RUN_TIME_LISTS, Phrasebook
from intents.grammar.phrase_file import EntryKeys, PhraseError, PhraseFile, place_of, suggestion
from intents.grammar.signatures import signatures
from intents.meaning import Vocabulary

_PLAIN_LIST = re.compile(r"[^|()\[\]{}<>,]+(,[^|()\[\]{}<>,]+)+")
_CLOSED_LISTS = ("item", "creature", "encounter", "game")
"""A fighter may join later, but a value that these lack can never be used."""

_Fault = tuple[tuple[str | int, ...], str]


class Known(NamedTuple):
    actions: Collection[str]
    """Of every game, since one file may serve several."""
    packaged: Phrasebook
    joined: Phrasebook
    vocabulary: Vocabulary


def with_commas_as_bars(file: PhraseFile, packaged_rules: Collection[str]) -> PhraseFile:
    """`hits = "boops, tickles"` gives two more verbs."""

    def apart(texts: list[str]) -> list[str]:
        return [
            f"{text} | {text.replace(',', ' | ')}" if _PLAIN_LIST.fullmatch(text.strip()) else text
            for text in texts
        ]

    rules = {name: apart(texts) if name in packaged_rules else texts for name, texts in file.rules.items()}
    lists = {name: {value: apart(texts) for value, texts in one.items()} for name, one in file.lists.items()}
    return file.model_copy(update={"rules": rules, "lists": lists})


def check_own_file(file: PhraseFile, shown_as: str, known: Known) -> None:
    for steps, problem in (*_in_actions(file, known), *_in_lists(file, known)):
        raise PhraseError(f"{place_of(shown_as, steps)}: {problem}")


def _in_actions(file: PhraseFile, known: Known) -> Iterator[_Fault]:
    for action, group in file.actions.items():
        if action not in known.actions:
            cure = suggestion(action, known.actions, "see docs/phrase-files.md")
            yield ("actions", action), f"unknown action; {cure}"
        for at, keys in enumerate(group):
            yield from (
                (("actions", action, at, key), problem) for key, problem in _in_entry(action, keys, known)
            )


def _in_entry(action: str, keys: EntryKeys, known: Known) -> Iterator[tuple[str, str]]:
    times = {entry.when for entry in known.packaged.entries}
    if keys.when.lower() not in times:
        yield (
            "when",
            "there is no such time; "
            + suggestion(keys.when, times, f"use one of {', '.join(sorted(times - {''}))}"),
        )
    if (signature := signatures(known.packaged).get(action)) is None:
        return
    slots = {*signature.sources, *(slot for slot, _ in signature.fixed)}
    for slot in keys.set.keys() - slots:
        cure = suggestion(slot, slots, f"it has {', '.join(sorted(slots)) or 'none'}")
        yield "set", f'"{action}" has no slot called "{slot}"; {cure}'
    for slot, value in keys.set.items():
        sources = signature.sources.get(slot, [])
        usual = {str(one) for name, one in signature.fixed if name == slot}
        usual |= {str(form.value) for source in sources for form in known.joined.lists.get(source, ())}
        is_closed = usual and {*RUN_TIME_LISTS, *BUILT_IN_LISTS}.isdisjoint(sources)
        if sources == ["number"] and not str(value).isdecimal():
            yield "set", f'"{slot}" is a number; write it in digits'
        elif is_closed and isinstance(value, str) and value.casefold() not in map(str.casefold, usual):
            yield "set", f'"{slot}" cannot be that; use one of {", ".join(sorted(usual))}'


def _in_lists(file: PhraseFile, known: Known) -> Iterator[_Fault]:
    lists = {*known.packaged.lists, *RUN_TIME_LISTS, *BUILT_IN_LISTS}
    for name, values in file.lists.items():
        if name not in lists | compile_phrasebook(known.joined).sources:
            yield (
                ("lists", name),
                "no slot draws from this list; " + suggestion(name, lists, "use it or remove it"),
            )
        things = known.vocabulary.get(name) if name in _CLOSED_LISTS else None
        for value in values if things else ():
            if things and value.casefold() not in map(str.casefold, things):
                yield (
                    ("lists", name, value),
                    f"this game has no such {name}; " + suggestion(value, things, "check its name"),
                )
    for name in file.answers.keys() - lists - file.lists.keys() - {ANY_QUESTION}:
        yield (
            ("answers", name),
            "no question expects this; " + suggestion(name, lists, "see docs/phrase-files.md"),
        )
