"""Filling a line's placeholders in, with the grammar right."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from num2words import num2words

from combat.core.names import keyword
from combat.core.plurals import plural
from combat.core.state import Fighter
from talebox.narration.facts import FIGHTER_FACTS, Facts, NoSuchFactError, Pronoun
from talebox.toml_files import nearest

PLACEHOLDER = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
STYLES = ("a", "or", "then", "plus", "health", "word")
LONGEST_LIST = 8

_SENTENCE_START = re.compile(r'((?:^\s*|[.!?]"?\s+)"?)([a-z]|\{[^{}]*\})')
_SAID_WITH_A_CONSONANT = re.compile(r"one\b|uni|use|eu", re.IGNORECASE)
_TAKES_SOME = re.compile(
    r"\b(dust|powder|water|tea|honey|jam|bread|armou?r|gloves|boots|wings|berries|beans|seeds|claws)$",
    re.IGNORECASE,
)


def with_article(words: str) -> str:
    if words.lower().startswith("the "):
        return words
    if _TAKES_SOME.search(words.partition(" of ")[0]):
        return f"some {words}"
    vowel = words[:1].lower() in "aeiou" and not _SAID_WITH_A_CONSONANT.match(words)
    return f"{'an' if vowel else 'a'} {words}"


def joined(parts: Sequence[str], conjunction: str = "and") -> str:
    if len(parts) > LONGEST_LIST:
        parts = [*parts[: LONGEST_LIST - 1], f"{num2words(len(parts) - LONGEST_LIST + 1)} more"]
    return (", then " if conjunction == "then" else f" {conjunction} ").join(
        filter(None, [", ".join(parts[:-1]), *parts[-1:]])
    )


def spoken_name(fighter: Fighter[object]) -> str:
    return f"the {fighter.name}" if fighter.takes_the and fighter.name == fighter.group else fighter.name


def template_problem(template: str, known: Sequence[str]) -> str | None:
    for match in PLACEHOLDER.finditer(template):
        first, *rest = match[1].strip().lower().split(".")
        style = match[2]
        if first not in known:
            return f"there is no {{{first[:60]}}} here; did you mean {{{nearest(first, known)}}}?"
        if rest and rest[0] not in FIGHTER_FACTS:
            guess = nearest(rest[0], FIGHTER_FACTS)
            return f"a fighter has no .{rest[0][:60]}; did you mean {{{first}.{guess}}}?"
        if style and "/" not in style and style not in STYLES:
            return f'unknown style ":{style[:60]}"; use one of {", ".join(STYLES)} or one/many'
    if re.search("[{}]", PLACEHOLDER.sub("", template)):
        return f'a curly bracket has no partner in "{template[:60]}"; close or remove it'
    return None


@dataclass(frozen=True)
class Wording:
    words: Mapping[str, str]
    facts: Facts

    def fill(self, template: str) -> str:
        """Raises `NoSuchFactError` if the line needs something that is not there."""

        def opening(match: re.Match[str]) -> str:
            words = self.phrase(match[2])
            return words[:1].upper() + words[1:]

        # Only the line's own sentences get capitals: an author's text stays as it was written.
        pieces, done = [], 0
        for start in _SENTENCE_START.finditer(template):
            pieces += [self._filled(template[done : start.start(2)]), opening(start)]
            done = start.end()
        return " ".join("".join([*pieces, self._filled(template[done:])]).split())

    def phrase(self, template: str) -> str:
        return " ".join(self._filled(template).split())

    def _filled(self, template: str) -> str:
        return PLACEHOLDER.sub(lambda match: self._styled(match[1].strip().lower(), match[2] or ""), template)

    def _styled(self, path: str, style: str) -> str:
        value = self.facts[path]
        if value is None:
            raise NoSuchFactError(path)
        if "/" in style:
            one, _, many = style.partition("/")
            return one if _is_single(value) else many
        if style == "health":
            one, _, many = self.words["health"].partition("/")
            return f"{self._plain(value) if value else 'no'} {one if value == 1 else many}"
        if style == "plus" and isinstance(value, int):
            return f"{'plus' if value >= 0 else 'minus'} {num2words(abs(value))}"
        if isinstance(value, tuple):
            return self._listed(value, style)
        return self._single(value, style)

    def _single(self, value: object, style: str) -> str:
        if style == "word":
            return self.words.get(keyword(str(value)), str(value).replace("_", " "))
        if style == "a" and isinstance(value, Fighter):
            return with_article(value.group) if value.takes_the and not value.boss else spoken_name(value)
        return with_article(self._plain(value)) if style == "a" else self._plain(value)

    @staticmethod
    def _plain(value: object) -> str:
        match value:
            case Fighter():
                return spoken_name(value)
            case Pronoun():
                return value.word
            case int():
                return str(num2words(value))
        return str(value)

    def _listed(self, values: tuple[object, ...], style: str) -> str:
        things = [self.facts.fighter_or(value) for value in values]
        if style in ("or", "then"):
            return joined([self._plain(thing) for thing in things], style)
        if all(isinstance(thing, int) for thing in things):
            return joined([self._single(thing, style) for thing in things])
        groups = [thing.group if isinstance(thing, Fighter) else str(thing) for thing in things]
        counts, samples = Counter(groups), dict(zip(groups, things, strict=True))
        return joined(
            [
                f"{num2words(count)} {plural(group)}" if count > 1 else self._single(samples[group], style)
                for group, count in counts.items()
            ]
        )


def _is_single(value: object) -> bool:
    if isinstance(value, Pronoun):
        return not value.plural
    if isinstance(value, tuple):
        return len(value) == 1
    return value == 1 if isinstance(value, int) else True
