"""Reading a TOML file that a person wrote into a model, with one-line errors."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import AliasChoices, BaseModel, ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import process
from rapidfuzz.distance import OSA

from combat.core.names import keyword, tidy_name
from intents import toml_text
from intents.toml_text import TomlError
from talebox.errors import UserError

DEEPEST_NESTING = 12
LONGEST_QUOTE = 60
ALIKE = 0.75
SECRET_KEYS = ("magic_word",)
"""A mistake is spoken and logged, so these values are never quoted."""


ModelT = TypeVar("ModelT", bound=BaseModel)


def read_text(path: Path) -> str:
    with _blamed_on(path):
        return toml_text.read_text(path)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    """Keys come back in lower case, with underscores for spaces and hyphens."""
    with _blamed_on(source):
        document: dict[str, Any] = _with_plain_keys(toml_text.parse(text), depth=0)
    return document


@contextmanager
def _blamed_on(source: object) -> Iterator[None]:
    try:
        yield
    except TomlError as error:
        raise UserError(f"{source}: {error}") from error


def _with_plain_keys(value: Any, depth: int) -> Any:
    if depth > DEEPEST_NESTING:
        raise TomlError(f"brackets are nested more than {DEEPEST_NESTING} deep; use fewer")
    if isinstance(value, list):
        return [_with_plain_keys(one, depth + 1) for one in value]
    if isinstance(value, int) and value.bit_length() > 64:
        raise TomlError("a number is far too long; shorten it")
    if not isinstance(value, dict):
        return value
    plain: dict[str, Any] = {}
    for key, inner in value.items():
        name = keyword(key)
        if name in plain:
            raise TomlError(f'"{_quoted(key)}" is spelt in two ways; spell it the same way each time')
        plain[name] = _with_plain_keys(inner, depth + 1)
    return plain


def validated(model: type[ModelT], document: dict[str, Any], source: object) -> ModelT:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        problems = error.errors()
        # A misspelt key also leaves the right one missing, and the misspelling is the one to report.
        problem = next((one for one in problems if one["type"] == "extra_forbidden"), problems[0])
        raise UserError(f"{source}: {_described(problem, model, document)}") from error


def nearest(word: str, known: Sequence[str]) -> str:
    found = process.extractOne(word[:LONGEST_QUOTE], known, scorer=OSA.normalized_similarity)
    return found[0] if found else ""


def _described(problem: ErrorDetails, model: type[BaseModel], document: dict[str, Any]) -> str:
    *outer, last = problem["loc"] or ("",)
    place = _place(outer, document)
    if cure := _out_of_place(problem, model):
        return f"{place}{cure}"
    if problem["type"] == "extra_forbidden":
        known = list(_keys_at(model, outer))
        if last in known:
            return f'{place}"{last}" is given twice, under two of its names; keep one'
        return f'{place}unknown key "{_quoted(last)}"; did you mean "{nearest(str(last), known)}"?'
    if problem["type"] == "missing":
        return f'{place}"{last}" is missing; add a line {last} = ...'
    cure = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if problem["type"] == "too_long":
        most = problem["ctx"]["max_length"]
        return f"{_place(problem['loc'], document)}there can be at most {most}; remove some"
    if problem["type"] == "model_type":
        cure = "give it a heading of its own, with key = value lines under it"
    value = "that" if last in SECRET_KEYS else f'"{_quoted(problem["input"])}"'
    return f"{_place(problem['loc'], document)}{value} will not do: {cure}"


def _out_of_place(problem: ErrorDetails, model: type[BaseModel]) -> str | None:
    """In TOML a line belongs to the heading above it, however many blank lines come between."""
    *outer, last = problem["loc"] or ("",)
    key, value, is_unknown = str(last), problem["input"], problem["type"] == "extra_forbidden"
    if outer:
        meant = nearest(key, [*_keys_at(model, outer), *_keys_at(model, ())]) if is_unknown else key
        is_foreign = meant not in _keys_at(model, outer) and OSA.normalized_similarity(key, meant) >= ALIKE
        if is_foreign if is_unknown else _is_a_choice(model, key, value):
            spelling = f', and spell it "{meant}"' * (meant != key)
            return f'"{_quoted(key)}" is for the whole file; move it above the first heading{spelling}'
    elif is_unknown and key not in _keys_at(model, ()):
        if isinstance(value, dict) and value and set(value) <= set(_keys_at(model, ())):
            return f"there is no heading [{_quoted(key)}]; remove that line"
        for name, field in model.model_fields.items():
            if next(_models_in(field.annotation), None) and key in _keys_at(model, [name]):
                heading = f"[[{name}]]" if get_origin(field.annotation) is tuple else f"[{name}]"
                return f'"{key}" needs a heading; put it under one, such as {heading}'
    return None


def _is_a_choice(model: type[BaseModel], key: str, value: object) -> bool:
    """Such as level = "brave", which means something else under a hero."""
    annotation = model.model_fields[key].annotation if key in model.model_fields else None
    return get_origin(annotation) is Literal and keyword(str(value)) in get_args(annotation)


def _quoted(value: object) -> str:
    return tidy_name(str(value)[:LONGEST_QUOTE])


def _place(location: Sequence[str | int], document: Any) -> str:
    """Such as "heroes 2 (Zoë), hearts: "."""
    words = ""
    for step in location:
        if isinstance(step, int):
            document = document[step] if isinstance(document, list) else document
            name = document.get("name") if isinstance(document, dict) else None
            words += f" {step + 1}" + (f" ({_quoted(name)})" if name else "")
        elif isinstance(document, dict) and step in document:
            document = document[step]
            words += f", {_quoted(step)}"
    return f"{words.removeprefix(', ')}: " if words else ""


def _keys_at(model: type[BaseModel], location: Sequence[str | int]) -> Iterator[str]:
    for step in location:
        if isinstance(step, str):
            field = model.model_fields.get(step)
            annotation = field.annotation if field else model.__annotations__.get("__pydantic_extra__")
            model = next(_models_in(annotation), model)
    for name, field in model.model_fields.items():
        aliases = field.validation_alias
        yield from map(str, aliases.choices) if isinstance(aliases, AliasChoices) else [name]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
