"""What one phrase file may hold, and the one line that a fault in it gets."""

from collections.abc import Collection, Sequence
from importlib.resources.abc import Traversable
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationError, model_validator
from pydantic_core import PydanticCustomError
from rapidfuzz import fuzz, process

from intents import toml_text
from intents.grammar.entries import ENGLISH
from intents.meaning import SlotValue

_SHOWN_CHARACTERS = 60
_NEAR_ENOUGH = 60
_CURES = {
    "string_type": 'this should be text; put it in "quotes"',
    "bool_parsing": "this should be true or false",
    "bool_type": "this should be true or false",
    "missing": 'an example has no sentence; add text = "the words"',
} | dict.fromkeys(
    ("dict_type", "model_type"), "this should be a table; write name = value lines under a [heading]"
)


class PhraseError(Exception):
    """A phrase file cannot be used. The message is one line: the file, the place and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__("".join(letter if letter.isprintable() else " " for letter in message))


class Line(NamedTuple):
    """A template, and where it was written."""

    text: str
    place: str

    def error(self, problem: str) -> PhraseError:
        return PhraseError(f"{self.place}: {problem}")


def shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "..."


def suggestion(word: str, known: Collection[str], otherwise: str) -> str:
    nearest = process.extractOne(shortened(word), sorted(known), scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH)
    return f'did you mean "{nearest[0]}"?' if nearest else otherwise


def _fault(problem: str, key: str = "") -> PydanticCustomError:
    return PydanticCustomError("fault", "{problem}", {"problem": problem, "key": key})


def _in_lower_case(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    lowered: dict[str, object] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise _fault("this is given twice, in different letter case; keep one", key)
        lowered[key.lower()] = value
    return lowered


def _slot_value(value: object) -> SlotValue:
    if isinstance(value, list) and all(isinstance(one, int) for one in value):
        return tuple(value)
    if isinstance(value, str | int):
        return value if isinstance(value, str) else int(value)
    raise _fault("this should be text in quotes or a whole number")


T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Keyed = Annotated[dict[str, T], BeforeValidator(_in_lower_case)]
Value = Annotated[SlotValue, PlainValidator(_slot_value)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _with_known_keys(cls, given: Any) -> Any:
        table = _in_lower_case(given)
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                cure = suggestion(key, cls.model_fields, f"use one of {', '.join(cls.model_fields)}")
                raise _fault(f"unknown key; {cure}", key)
        return table


def _as_example(given: Any) -> Any:
    table = _in_lower_case({"text": given} if isinstance(given, str) else given)
    if isinstance(table, dict) and not isinstance(table.get("text"), str):
        raise _fault(_CURES["missing"])
    return table


Example = Annotated[dict[str, Value], BeforeValidator(_as_example)]
"""Its sentence under "text", and the slots that it gives."""


class EntryKeys(_Section):
    say: Several[str] = []
    set: Keyed[Value] = {}
    when: str = ""
    signature: bool = False
    examples: Several[Example] = []
    like: Several[str] = []
    free_text: bool = False
    addressed: bool = False
    question: bool = False
    strangers: bool = False
    friendly: bool = False


_Names = Annotated[
    dict[str, Several[str]], BeforeValidator(lambda one: {one: one} if isinstance(one, str) else one)
]


class ExampleKeys(_Section):
    vocabulary: Keyed[Several[_Names]] = {}
    ignored: Several[str] = []


class PhraseFile(_Section):
    language: str = ENGLISH
    slots: Keyed[str] = {}
    rules: Keyed[Several[str]] = {}
    lists: Keyed[dict[str, Several[str]]] = {}
    actions: Keyed[Several[EntryKeys]] = {}
    answers: Keyed[Several[EntryKeys]] = {}
    talk: Keyed[Several[str]] = {}
    alike: Keyed[Several[str]] = {}
    guard: Keyed[Several[str]] = {}
    examples: ExampleKeys = ExampleKeys()


def read_phrase_file(path: Traversable, shown_as: str) -> PhraseFile:
    try:
        return PhraseFile.model_validate(toml_text.parse(toml_text.read_text(path)))
    except toml_text.TomlError as error:
        raise PhraseError(f"{shown_as}: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        place = place_of(shown_as, [*fault["loc"], *filter(None, [fault.get("ctx", {}).get("key")])])
        raise PhraseError(f"{place}: {_CURES.get(fault['type'], fault['msg'])}") from None


def place_of(file: str, steps: Sequence[str | int]) -> str:
    """Such as "ours.toml: actions.heal[1].say"."""
    shown = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{shortened(step)}" for step in steps)
    return f"{file}: {shown.removeprefix('.')}"
