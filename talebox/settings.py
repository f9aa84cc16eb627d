"""This machine's settings. What belongs to a game is in its table file instead."""

import os
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from combat.core.names import keyword
from combat.core.table import KEYWORD, Name, Number, Section, Sentence
from disk.writing import write_file
from talebox.errors import UserError
from talebox.home import settings_file
from talebox.salvage import push_to_talk_in, wake_word_in
from talebox.toml_files import parse_toml, read_text, validated

EngineChoice = Literal["auto", "vosk", "moonshine"]
Seconds = Annotated[float, Field(ge=0, le=5)]
Pin = Annotated[Number, Field(ge=2, le=27)]
"""A Raspberry Pi's GPIO number, which is not the pin's place on the header."""


class Settings(Section):
    engine: Annotated[EngineChoice, KEYWORD] = "auto"
    caution: Annotated[Literal["careful", "normal", "eager"], KEYWORD] = "normal"
    voice: Annotated[Literal["auto", "system"], KEYWORD] = "auto"
    microphone: Sentence | None = None
    speaker: Sentence | None = None
    wake_word: Name | None = None
    push_to_talk: bool = False
    lead_in: Seconds = 0.0
    echo_tail: Seconds = 0.25
    nudge_after: Annotated[float, Field(ge=0, le=3600)] = 25
    doze_after: Annotated[float, Field(ge=0, le=86_400)] = 1200
    button_pin: Pin | None = None
    light_pin: Pin | None = None

    @field_validator("light_pin")
    @classmethod
    def _is_not_the_buttons(cls, pin: int | None, info: ValidationInfo) -> int | None:
        if pin is not None and pin == info.data.get("button_pin"):
            raise ValueError("the button has that pin; give the light one of its own")
        return pin


def load_settings(**options: object) -> Settings:
    """The file's settings, overruled by the command-line options that were given."""
    document = parse_toml(_text(), settings_file())
    validated(Settings, document, settings_file())
    return _overruled(document, options)


def salvage_settings(**options: object) -> Settings:
    """Like `load_settings`, but a wrong line is left out, unless the box would then listen more freely."""
    with suppress(UserError):
        return load_settings(**options)
    text = None
    with suppress(UserError):
        text = _text()
    document: dict[str, Any] = {}
    for line in (text or "").splitlines():
        with suppress(UserError):
            with_line = document | parse_toml(line, "")
            validated(Settings, with_line, "")
            document = with_line
    wake_word = wake_word_in(text)
    lacks_its_word = wake_word.is_in_doubt and not (document.get("wake_word") or options.get("wake_word"))
    document.setdefault("wake_word", wake_word.words)
    if push_to_talk_in(text).is_on or lacks_its_word:
        document["push_to_talk"] = True
    return _overruled(document, options)


def _text() -> str:
    """Only a file that is surely not there means the defaults."""
    path = settings_file()
    # Notepad and TextEdit add to the name, and hide that they have.
    for misnamed in (path.with_name(f"{path.name}{ending}") for ending in (".txt", ".rtf")):
        if os.path.lexists(misnamed) and not os.path.lexists(path):
            raise UserError(f"{misnamed}: the name is wrong; save it as plain text, called {path.name}")
    try:
        path.lstat()
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            return ""
    return read_text(path)


def _overruled(document: dict[str, Any], options: dict[str, object]) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    return validated(Settings, document | given, "the command line")


def save_settings(**changes: object) -> None:
    """Change some keys, keeping the file's comments and everything else in it."""
    import tomlkit

    path = settings_file()
    document = tomlkit.parse(_text())
    spellings = {keyword(key): key for key in document}
    for key, value in changes.items():
        document[spellings.get(key, key)] = value
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, tomlkit.dumps(document))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; make the folder writable, or set TALEBOX_HOME") from error
