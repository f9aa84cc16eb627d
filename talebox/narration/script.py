"""The narrator's lines: the common ones, then the game's, then the family's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from combat.core.events import Event
from combat.core.names import keyword, name_key
from combat.core.table import KEYWORD, ONE_OR_MORE, Level, Section, Sentence
from talebox.errors import UserError
from talebox.narration.facts import field_names, never_fits
from talebox.narration.speakers import SPEECH, Voice
from talebox.narration.wording import template_problem
from talebox.toml_files import nearest, parse_toml, read_text, validated

COMMON = "common"
POOLED_PARTS = ("story", "more")

Sentences = Annotated[tuple[Sentence, ...], ONE_OR_MORE]
Plain = bool | int | str


class Lines(Section):
    """Ways to say one thing, and when they fit."""

    when: dict[str, Plain | list[Plain]] = Field(default_factory=dict)
    notable: bool = False
    """A story line that is said whenever it fits, ahead of the others."""
    in_order: bool = False
    """A running joke: each time it goes on from where it had got to."""
    sums: bool | None = None
    """Only for a table that hears the sums, or only for one that does not."""
    say: Sentences = ()
    gentle: Sentences = ()
    silly: Sentences = ()
    brave: Sentences = ()

    def at(self, level: Level) -> tuple[str, ...]:
        own: tuple[str, ...] = getattr(self, level)
        return self.say + own

    @property
    def every(self) -> tuple[str, ...]:
        return self.say + self.gentle + self.silly + self.brave


Entries = Annotated[tuple[Lines, ...], ONE_OR_MORE]


class Parts(Section):
    roll: Entries = ()
    fact: Entries = ()
    story: Entries = ()
    more: Entries = ()
    why: Entries = ()
    brief: Entries = ()


class LinesFile(Section):
    """Every other key is the name of an event."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Parts] = Field(init=False)

    own_story: bool | tuple[str, ...] = False
    """Leaves out the earlier layers' story lines: all of them, or those of these events."""
    words: dict[str, Sentence] = Field(default_factory=dict)
    topics: dict[str, Sentence] = Field(default_factory=dict)
    voices: dict[str, Annotated[Voice, KEYWORD]] = Field(default_factory=dict)

    def replaces_story_of(self, kind: type[Event]) -> bool:
        if isinstance(self.own_story, bool):
            return self.own_story
        return any(name in self.own_story for name in event_names(kind))

    @property
    def events(self) -> Mapping[str, Parts]:
        return self.__pydantic_extra__


@dataclass(frozen=True)
class Script:
    layers: tuple[tuple[LinesFile, ...], ...]
    """Common first. A later layer's facts replace an earlier one's."""

    @property
    def words(self) -> dict[str, str]:
        return {key: word for layer in self.layers for file in layer for key, word in file.words.items()}

    @property
    def topics(self) -> dict[str, str]:
        return {key: line for layer in self.layers for file in layer for key, line in file.topics.items()}

    @property
    def voices(self) -> dict[str, Voice]:
        files = (file for layer in self.layers for file in layer)
        return {keyword(name_key(name)): voice for file in files for name, voice in file.voices.items()}

    @property
    def familys_own(self) -> frozenset[str]:
        every = (parts for file in self.layers[-1] for parts in file.events.values())
        return frozenset(
            line for parts in every for lines in parts.story + parts.more for line in lines.every
        )

    def entries(self, kind: type[Event], part: str) -> Iterator[list[Lines]]:
        """One part's entries in groups, from the group that takes precedence down."""
        for layer in reversed(self.layers):
            for name in event_names(kind):
                found = [file.events[name] for file in layer if name in file.events]
                yield [lines for parts in found for lines in getattr(parts, part)]
            if part in POOLED_PARTS and any(file.replaces_story_of(kind) for file in layer):
                return


def event_names(kind: type[Event]) -> tuple[str, ...]:
    """What a lines file calls this kind of event, and then each kind that it is a case of."""
    return tuple(base.event_name for base in kind.__mro__ if issubclass(base, Event))


def every_event(kind: type[Event] = Event) -> Iterator[type[Event]]:
    """Of the modules imported so far."""
    for child in kind.__subclasses__():
        yield child
        yield from every_event(child)


def load_script(rules: str, own_files: Sequence[Path] = ()) -> Script:
    own = tuple(_checked(_parsed(read_text(path), path), path) for path in own_files)
    return Script((built_in_lines(COMMON), built_in_lines(rules), own))


@cache
def built_in_lines(name: str) -> tuple[LinesFile, ...]:
    folder = resources.files("talebox.narration").joinpath("lines")
    files: list[Traversable] = [folder.joinpath(f"{name}.toml")]
    if folder.joinpath(name).is_dir():
        files = sorted(folder.joinpath(name).iterdir(), key=lambda file: file.name)
    return tuple(_parsed(file.read_text(encoding="utf-8"), file.name) for file in files if file.is_file())


def _parsed(text: str, source: object) -> LinesFile:
    document: dict[str, Any] = parse_toml(text, source)
    return validated(LinesFile, document, source)


def _checked(file: LinesFile, source: object) -> LinesFile:
    if problem := next(problems_in(file), None):
        raise UserError(f"{source}: {problem}")
    return file


def problems_in(file: LinesFile) -> Iterator[str]:
    """Events, conditions and placeholders that do not exist."""
    kinds: dict[str, list[type[Event]]] = {}
    for kind in every_event():
        for name in event_names(kind):
            kinds.setdefault(name, []).append(kind)
    for name, parts in file.events.items():
        if name not in kinds:
            yield f'unknown event "{name[:60]}"; did you mean "{nearest(name, list(kinds))}"?'
            continue
        known = sorted({field for kind in kinds[name] for field in field_names(kind)})
        for part in Parts.model_fields:
            for lines in getattr(parts, part):
                speakers = (speaker for line in lines.every for speaker, _ in SPEECH.findall(line))
                for template in (*(f"{{{key}}}" for key in (*lines.when, *speakers)), *lines.every):
                    if problem := template_problem(template, known):
                        yield f"{name}.{part}: {problem}"
                for problem in filter(None, (never_fits(kinds[name], *one) for one in lines.when.items())):
                    yield f"{name}.{part}: {problem}"
