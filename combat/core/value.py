"""The base of events and commands, each kind of which is a frozen dataclass."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, fields
from typing import Any, ClassVar, NoReturn


class Value:
    """Its methods are written once here. Generated for each of 600 kinds, they took a fifth of the launch."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    __match_args__: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works out a signature for it.
        dataclass(init=False, eq=False, repr=False, kw_only=kw_only)(cls)
        cls._defaults = {field.name: field.default for field in fields(cls)}

    def __init__(self, *in_order: object, **named: object) -> None:
        values = vars(self)
        values.update(self._defaults, **dict(zip(self.__match_args__, in_order, strict=False)), **named)
        is_too_many = len(in_order) > len(self.__match_args__) or len(values) > len(self._defaults)
        if is_too_many or any(value is MISSING for value in values.values()):
            raise TypeError(f"{type(self).__name__} takes {', '.join(self._defaults)}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={one!r}' for name, one in vars(self).items())})"
