"""The base of every command: a frozen dataclass whose fields are its slots."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from combat.core.catalogue import Catalogue
from combat.core.play import Play
from combat.core.state import Fighter, Order, Side

Aim = Literal["foe", "friend", "anyone"]


class Slotted:
    """Fields called `actor`, `target` and `partner` are bound to exact names of fighters at the table.

    A missing `actor: str` is whoever's go it is. A missing `target: str` or `partner: str` is asked for.
    `item`, `creature` and `encounter` are bound to exact names from the catalogue.
    """

    aims_at: ClassVar[Aim] = "anyone"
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
    is_query: ClassVar[bool] = False
    """It only tells. It is not a step, and the game does not move on after it."""
    for_all: ClassVar[Side | None] = None
    """The side that a target of "@all" means, if the command can be carried out for each of them in turn."""

    @abstractmethod
    def run(self, game: Any, play: Play[Any, Any]) -> None: ...
