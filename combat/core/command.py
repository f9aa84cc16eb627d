"""The base of every command: a frozen dataclass whose fields are its slots."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Literal, dataclass_transform

from combat.core.catalogue import Catalogue
from combat.core.play import Play
from combat.core.state import Fighter, Order, Side
from combat.core.value import Value

Aim = Literal["foe", "friend", "anyone"]


@dataclass_transform(frozen_default=True)
class Slotted(Value):
    """Fields called `actor`, `target` and `partner` are bound to exact names of fighters at the table.

    A missing `actor: str` is whoever's go it is. A missing `target: str` or `partner: str` is asked for.
    `item`, `creature` and `encounter` are bound to exact names from the catalogue.
    """

    aims_at: ClassVar[Aim] = "anyone"
    needs_the_item: ClassVar[bool] = True
    """So "I" is likely to be whoever holds it."""
    for_grown_up: ClassVar[bool] = False
    """It needs the magic word, at a table that has one."""

    @classmethod
    def aim(cls, catalogue: Catalogue[Any, Any], order: Order) -> Aim:
        """Which side "the hurt one" or "him" is looked for on."""
        return cls.aims_at

    @classmethod
    def suits(cls, fighter: Fighter[Any]) -> bool:
        """Whether the command makes sense on this target. "The goblin" prefers one that it does."""
        return True


class Command(Slotted, ABC):
    """Declared with the action that it carries out: `class Heal(Command, action="heal")`."""

    action: ClassVar[str]
    is_query: ClassVar[bool] = False
    """It only tells. It is not a step, and the game does not move on after it."""
    cannot_wait: ClassVar[bool] = False
    """It is no move, and is seen to even while a die is being rolled."""
    for_all: ClassVar[Side | None] = None
    """The side that a target of "@all" means, if the command can be carried out for each of them in turn."""

    def __init_subclass__(cls, *, action: str = "") -> None:
        cls.action = action
        super().__init_subclass__()

    @abstractmethod
    def run(self, game: Any, play: Play[Any, Any]) -> None: ...


@cache
def commands_in(package: str) -> dict[str, type[Command]]:
    """By action, from every module of the package."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return {
        kind.action: kind
        for name in (package, *(module.name for module in found))
        for kind in vars(importlib.import_module(name)).values()
        if isinstance(kind, type) and issubclass(kind, Command) and kind.__module__ == name
        if getattr(kind, "action", "")
    }
