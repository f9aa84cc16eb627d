"""The template language: words, (a|b) choices, [optional] parts, <rules> and {slots}."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from intents.words import Words, words_of

MAX_TEMPLATE_CHARACTERS = 4000
MAX_BRACKET_DEPTH = 12
MAX_FORM_WORDS = 20

_PIECE = re.compile(r"\{[^{}]*\}(?:['\u2019]s\b)?|<[^<>]*>|[^()\[\]{}<>|]+|.", re.DOTALL)
_SLOT = re.compile(r"\{\s*(\w+)\s*(?::\s*(\w+)\s*)?\}(.s)?")
_PLAIN_WORDS = re.compile(r"[a-z ]*")
_CLOSERS = {"(": ")", "[": "]"}


class TemplateError(ValueError):
    """What is wrong with a template and how to cure it."""


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    source: str
    """The list that it draws from. Empty until the phrasebook has looked it up."""
    possessive: bool = False


@dataclass(frozen=True, slots=True)
class RuleName:
    name: str


# Rules share their parts, so these compare by identity: comparing by value would unfold them.
@dataclass(frozen=True, slots=True, eq=False)
class Series:
    parts: tuple["Template", ...]


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    parts: tuple["Template", ...]


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    """Any number of times, or not at all. Phrase files cannot write this."""

    part: "Template"


Template: TypeAlias = str | Slot | RuleName | Series | Choice | Repeat

NOTHING = Series(())
IMPOSSIBLE = Choice(())


def series(*parts: Template) -> Template:
    if IMPOSSIBLE in parts:
        return IMPOSSIBLE
    kept = tuple(part for part in parts if part is not NOTHING)
    return (kept[0] if len(kept) == 1 else Series(kept)) if kept else NOTHING


def choice(parts: Iterable[Template]) -> Template:
    kept = tuple(part for part in parts if part is not IMPOSSIBLE)
    return (kept[0] if len(kept) == 1 else Choice(kept)) if kept else IMPOSSIBLE


def optional(part: Template) -> Template:
    return choice((part, NOTHING))


def repeat(part: Template) -> Template:
    return NOTHING if part is IMPOSSIBLE else Repeat(part)


def parse_template(text: str) -> Template:
    if len(text) > MAX_TEMPLATE_CHARACTERS:
        raise TemplateError(f"it is longer than {MAX_TEMPLATE_CHARACTERS:,} characters; split it up")
    groups = [_Group("")]
    for piece in _PIECE.findall(text):
        if piece in _CLOSERS:
            if len(groups) > MAX_BRACKET_DEPTH:
                raise TemplateError(f"brackets are nested more than {MAX_BRACKET_DEPTH} deep; use fewer")
            groups.append(_Group(piece))
        elif piece in ")]":
            group = groups.pop()
            if _CLOSERS.get(group.opener) != piece:
                raise TemplateError(f'a "{piece}" closes nothing; remove it or add its opening bracket')
            groups[-1].alternatives[-1].append(group.close())
        elif piece == "|":
            groups[-1].alternatives.append([])
        else:
            groups[-1].alternatives[-1] += _leaves(piece)
    if len(groups) > 1:
        raise TemplateError(f'a "{groups[-1].opener}" is never closed; add "{_CLOSERS[groups[-1].opener]}"')
    return groups[0].close()


def without(template: Template, sources: frozenset[str], done: dict[Template, Template]) -> Template:
    """The template less every sentence that needs one of these lists. `done` is shared between calls."""
    if isinstance(template, Slot):
        return IMPOSSIBLE if template.source in sources else template
    if not isinstance(template, Series | Choice):
        return template
    if template not in done:
        parts = tuple(without(part, sources, done) for part in template.parts)
        if parts == template.parts:
            done[template] = template
        else:
            done[template] = series(*parts) if isinstance(template, Series) else choice(parts)
    return done[template]


def spell_out(template: Template, limit: int) -> list[Words]:
    """Every sentence of a template that has no slots."""
    if isinstance(template, str):
        return [(template,)]
    if not isinstance(template, Series | Choice):
        raise TemplateError("a {slot} cannot be used here; write the words themselves")
    sentences: list[Words] = [] if isinstance(template, Choice) else [()]
    for part in template.parts:
        ways = spell_out(part, limit)
        is_choice = isinstance(template, Choice)
        if (len(sentences) + len(ways) if is_choice else len(sentences) * len(ways)) > limit:
            raise TemplateError(f"it can be said in more than {limit:,} ways; use fewer choices")
        sentences = sentences + ways if is_choice else [head + way for head in sentences for way in ways]
        if not is_choice and any(len(sentence) > MAX_FORM_WORDS for sentence in sentences):
            raise TemplateError(f"it is longer than {MAX_FORM_WORDS} words; shorten it")
    return sentences


class _Group:
    def __init__(self, opener: str) -> None:
        self.opener = opener
        self.alternatives: list[list[Template]] = [[]]

    def close(self) -> Template:
        if not all(self.alternatives):
            raise TemplateError("a choice has no words; fill it in, or put [square brackets] round the rest")
        whole = choice(series(*parts) for parts in self.alternatives)
        return optional(whole) if self.opener == "[" else whole


def _leaves(piece: str) -> Iterable[Template]:
    if _PLAIN_WORDS.fullmatch(piece):
        return piece.split()
    if piece in "{}<>":
        raise TemplateError(f'a "{piece}" has no partner; write {{slot}} or <rule>')
    if piece[0] == "<":
        return [RuleName(piece[1:-1].strip().lower())]
    if piece[0] == "{":
        slot = _SLOT.fullmatch(piece.lower())
        if slot is None:
            raise TemplateError("a slot is badly written; write {name} or {name:list}")
        return [Slot(slot[1], slot[2] or "", possessive=bool(slot[3]))]
    return words_of(piece)
