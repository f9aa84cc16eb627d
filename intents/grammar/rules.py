"""Fills in a template's rules and the lists of its slots, within limits of size and depth."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from intents.grammar.phrase_file import Line, PhraseError, shortened, suggestion
from intents.grammar.template import (
    NOTHING,
    Choice,
    RuleName,
    Series,
    Slot,
    Template,
    TemplateError,
    parse_template,
    spell_out,
)
from intents.words import Words

MAX_DEPTH = 48
MAX_WORDS = 20_000
"""In one template, with its rules written out."""
MAX_TOTAL_WORDS = 500_000
MAX_WAYS = 1000
"""For one line of a list."""


class _Filled(NamedTuple):
    template: Template
    words: int = 1
    depth: int = 0
    can_be_empty: bool = False


class Rules:
    """The rules, slots and lists that one group of files can use."""

    def __init__(
        self, rules: Mapping[str, Sequence[Line]], slots: Mapping[str, str], lists: Collection[str]
    ) -> None:
        self._rules = rules
        self._slots = slots
        self._lists = lists
        self._filled: dict[str, _Filled] = {}
        self._open: list[str] = []
        self._total_words = 0

    def template(self, line: Line) -> Template:
        filled = self._read(line, 0)
        if filled.can_be_empty:
            raise _complaint(line, "everything in it is optional; take a word out of the [square brackets]")
        self._spend(line, filled.words)
        return filled.template

    def ways(self, lines: Sequence[Line]) -> list[Words]:
        """Every way to say some templates that have no slots."""
        found: list[Words] = []
        for line in lines:
            try:
                ways = spell_out(self.template(line), MAX_WAYS)
            except TemplateError as error:
                raise _complaint(line, str(error)) from None
            self._spend(line, sum(map(len, ways)))
            found += ways
        return found

    def check(self, name: str) -> None:
        """Finds the faults of a rule even if nothing uses it."""
        self._rule(name, 0)

    def _spend(self, line: Line, words: int) -> None:
        self._total_words += words
        if self._total_words > MAX_TOTAL_WORDS:
            raise line.error(f"written out, the phrases come to over {MAX_TOTAL_WORDS:,} words; use fewer")

    def _read(self, line: Line, depth: int) -> _Filled:
        try:
            return self._fill(parse_template(line.text), depth)
        except TemplateError as error:
            raise _complaint(line, str(error)) from None

    def _fill(self, template: Template, depth: int) -> _Filled:
        if isinstance(template, str):
            return _Filled(template)
        if isinstance(template, Slot):
            return _Filled(self._slot(template))
        if depth > MAX_DEPTH:
            raise TemplateError(f"rules and brackets are nested more than {MAX_DEPTH} deep; use fewer")
        if isinstance(template, RuleName):
            return self._rule(template.name, depth + 1)
        if template is NOTHING or not isinstance(template, Series | Choice):
            return _Filled(template, can_be_empty=True)
        return _joined(type(template), [self._fill(part, depth + 1) for part in template.parts])

    def _slot(self, slot: Slot) -> Slot:
        source = slot.source or self._slots.get(slot.name, slot.name)
        if source not in self._lists:
            cure = suggestion(source, {*self._lists, *self._slots}, "add it under [lists] or [slots]")
            raise TemplateError(f'there is no list called "{shortened(source)}"; {cure}')
        return Slot(slot.name, source, slot.possessive)

    def _rule(self, name: str, depth: int) -> _Filled:
        if name in self._filled:
            return self._filled[name]
        if name not in self._rules:
            cure = suggestion(name, self._rules, "add it under [rules]")
            raise TemplateError(f'there is no rule called "{shortened(name)}"; {cure}')
        if name in self._open:
            circle = " uses ".join(f"<{shortened(rule)}>" for rule in (*self._open[-3:], name))
            raise TemplateError(f"rules go round in a circle ({circle}); write one of them out in words")
        self._open.append(name)
        parts = [self._read(line, depth) for line in self._rules[name]]
        self._open.pop()
        try:
            self._filled[name] = parts[0] if len(parts) == 1 else _joined(Choice, parts)
        except TemplateError as error:
            raise _complaint(self._rules[name][0], str(error)) from None
        return self._filled[name]


def _joined(kind: type[Series | Choice], parts: list[_Filled]) -> _Filled:
    templates, words, depths, empties = zip(*parts, strict=True)
    if sum(words) > MAX_WORDS:
        raise TemplateError(f"with its rules written out it is over {MAX_WORDS:,} words; use fewer rules")
    if max(depths) >= MAX_DEPTH:
        raise TemplateError(f"rules and brackets are nested more than {MAX_DEPTH} deep; use fewer")
    return _Filled(
        kind(templates), sum(words), max(depths) + 1, all(empties) if kind is Series else any(empties)
    )


def _complaint(line: Line, problem: str) -> PhraseError:
    return line.error(f'in "{shortened(line.text)}", {problem}')
