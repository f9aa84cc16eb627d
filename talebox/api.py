"""Talebox from Python. This module is the only public one; docs/api.md has examples."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal, Self, get_args

from intents.decide.text import understand
from intents.grammar.phrasebook import PhraseError, load_own_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context, Decision
from models.errors import ModelError
from talebox.conversation.matches import Launch
from talebox.conversation.session import LONGEST_LINE, Session
from talebox.equipment import recogniser_for
from talebox.errors import UserError
from talebox.listening.pipeline import AudioPipeline
from talebox.reply import Reply, command_of
from talebox.views.json_lines import fighters_of
from voice.audio import AudioError
from voice.io.files import read_blocks

__all__ = ["Fighter", "Game", "Heard", "Listener", "TaleboxError", "Turn"]

_File = str | PathLike[str]
_Engine = Literal["auto", "vosk", "moonshine"]


class TaleboxError(Exception):
    """A bad file, option or save. The message is one line that names the cause and the cure."""


@dataclass(frozen=True, kw_only=True)
class Fighter:
    name: str
    side: Literal["heroes", "monsters"]
    health: int
    max_health: int
    in_play: bool


@dataclass(frozen=True, kw_only=True)
class Heard:
    """What one sentence meant. `command` holds "action" and the slots, and is None when it is ignored."""

    heard: str
    outcome: Literal["done", "asked", "refused", "ignored"]
    command: Mapping[str, object] | None


@dataclass(frozen=True, kw_only=True)
class Turn(Heard):
    """A sentence, the box's reply, and everybody at the table after it."""

    said: str
    fighters: tuple[Fighter, ...]
    scene: str | None = None
    """In an adventure, the scene's name. `choices` is the `say` of each one on offer."""
    choices: tuple[str, ...] = ()
    ended: bool = False


@contextmanager
def _one_error_family() -> Iterator[None]:
    try:
        yield
    except (UserError, AudioError, ModelError, PhraseError) as error:
        raise TaleboxError(str(error)) from error


class _LazyPipeline:
    """A recogniser that is loaded when the first sound file comes."""

    def __init__(self, engine: _Engine, model: _File | None) -> None:
        if engine not in get_args(_Engine):
            raise TaleboxError(f"unknown engine {engine!r}; choose auto, vosk or moonshine")
        self._choice = engine, Path(model) if model else None
        self._pipeline: AudioPipeline | None = None

    def decisions(self, audio: _File, table: "Session | _Fixed") -> Iterator[Decision]:
        pipeline = self._pipeline = self._pipeline or AudioPipeline(
            recogniser_for(*self._choice, logging.getLogger(__name__).warning)
        )
        pipeline.reset()
        for block in read_blocks(Path(audio)):
            yield from (heard.decision for heard in pipeline.feed(block, *table.listening_for))
        yield from (heard.decision for heard in pipeline.finish(*table.listening_for))


@dataclass(frozen=True)
class _Fixed:
    listening_for: tuple[Grammar, Context]


class Game:
    """A game played by sentences or sound files. It makes no sound, and is for one thread at a time.

    The arguments are those of `talebox play`. With `saved`, it resumes and keeps the same save as that does.
    """

    def __init__(
        self,
        rules: str | None = None,
        *,
        table: _File | None = None,
        adventure: _File | None = None,
        seed: int | None = None,
        dice: Iterable[int] = (),
        saved: bool = False,
        new: bool = False,
        engine: _Engine = "auto",
        model: _File | None = None,
    ) -> None:
        self._audio = _LazyPipeline(engine, model)
        faces = tuple(dice)
        if any(face < 1 for face in faces):
            raise TaleboxError("dice: a face is a whole number from 1 up")
        launch = Launch(
            table=Path(table) if table else None,
            rules=rules,
            adventure=adventure if adventure is None or isinstance(adventure, str) else Path(adventure),
            seed=seed,
            loaded_faces=faces,
            saved=saved,
            new=new,
        )
        with _one_error_family():
            self._session = Session(launch)
        self.greeting: str = self._session.greeting().said

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(Fighter(**fighter) for fighter in fighters_of(self._session.match.state))

    def say(self, sentence: str) -> Turn:
        return self._turn(self._session.type(sentence))

    def hear(self, audio: _File) -> list[Turn]:
        """Play each utterance in a WAV, FLAC, OGG or MP3 file."""
        with _one_error_family():
            return [
                self._turn(self._session.hear(one)) for one in self._audio.decisions(audio, self._session)
            ]

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _turn(self, reply: Reply) -> Turn:
        command = command_of(reply.order) if reply.outcome != "ignored" else None
        story = self._session.match.story
        return Turn(
            heard=reply.heard or "",
            outcome=reply.outcome,
            command=command,
            said=reply.said,
            fighters=self.fighters,
            scene=story.scene.name if story else None,
            choices=tuple(choice.say for choice in story.offered) if story else (),
            ended=story is not None and story.journey.ended,
        )


class Listener:
    """Talebox's hearing with your own phrase file, and no game.

    `lists` gives each list's values: either names, or each value with the ways to say it.
    """

    def __init__(
        self,
        phrases: _File,
        lists: Mapping[str, Sequence[str] | Mapping[str, Sequence[str]]] | None = None,
        *,
        engine: _Engine = "auto",
        model: _File | None = None,
    ) -> None:
        vocabulary = {name.lower(): _forms(name, values) for name, values in (lists or {}).items()}
        with _one_error_family():
            self._fixed = _Fixed(
                (Grammar(load_own_phrasebook([Path(phrases)], vocabulary), vocabulary), Context())
            )
        self._audio = _LazyPipeline(engine, model)

    def understand(self, sentence: str) -> Heard:
        if len(sentence) > LONGEST_LINE:
            return Heard(heard=sentence[:LONGEST_LINE], outcome="refused", command=None)
        return _heard(understand(sentence, *self._fixed.listening_for))

    def hear(self, audio: _File) -> list[Heard]:
        """One for each utterance in a WAV, FLAC, OGG or MP3 file."""
        with _one_error_family():
            return [_heard(decision) for decision in self._audio.decisions(audio, self._fixed)]


def _forms(name: str, values: Sequence[str] | Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    if isinstance(values, str):
        raise TaleboxError(f'the list "{name}" is one string; give a list of values')
    if isinstance(values, Mapping):
        return {value: (ways,) if isinstance(ways, str) else tuple(ways) for value, ways in values.items()}
    return {value: (value,) for value in values}


def _heard(decision: Decision) -> Heard:
    if decision.verdict == "ignore":
        return Heard(heard=decision.heard, outcome="ignored", command=None)
    intent = decision.intents[0]
    outcome: Literal["done", "asked"] = "done" if decision.verdict == "act" else "asked"
    return Heard(heard=decision.heard, outcome=outcome, command={"action": intent.action, **intent.slots})
