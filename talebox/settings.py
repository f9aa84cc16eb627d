"""This machine's settings. What belongs to a game is in its table file instead."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidationInfo, field_validator

from combat.core.names import keyword
from combat.core.table import KEYWORD, Name, Number, Section, Sentence
from talebox.errors import UserError
from talebox.home import settings_file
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
    document = _document()
    validated(Settings, document, settings_file())
    return _overruled(document, options)


def salvage_settings(**options: object) -> Settings:
    """Like `load_settings`, but whatever is wrong in the file is left out."""
    document: dict[str, Any] = {}
    try:
        document = _document()
        Settings.model_validate(document)
    except UserError:
        pass
    except ValidationError as error:
        wrong = {problem["loc"][0] for problem in error.errors()}
        document = {key: value for key, value in document.items() if key not in wrong}
    return _overruled(document, options)


def _document() -> dict[str, Any]:
    path = settings_file()
    return parse_toml(read_text(path), path) if path.is_file() else {}


def _overruled(document: dict[str, Any], options: dict[str, object]) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    return validated(Settings, document | given, "the command line")


def save_settings(**changes: object) -> None:
    """Change some keys, keeping the file's comments and everything else in it."""
    import tomlkit

    path = settings_file()
    document = tomlkit.parse(read_text(path) if path.is_file() else "")
    spellings = {keyword(key): key for key in document}
    for key, value in changes.items():
        document[spellings.get(key, key)] = value
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(tomlkit.dumps(document), encoding="utf-8", newline="")
        draft.replace(path)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; make the folder writable, or set TALEBOX_HOME") from error
