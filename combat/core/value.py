"""The base of events and commands, each kind of which is a frozen dataclass."""

from dataclasses import Field, dataclass, fields
from typing import Any, ClassVar


class Value:
    """Equality and `repr` are written once here. Generated for each of 600 kinds, they slow the launch."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works out a signature for it.
        dataclass(frozen=True, kw_only=kw_only, eq=False, repr=False)(cls)

    def _values(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(tuple(self._values().values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._values().items())
        return f"{type(self).__name__}({values})"
