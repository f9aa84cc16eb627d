"""The base of everything that a party can do in an adventure, besides the moves of a fight."""

from abc import abstractmethod
from typing import ClassVar

from combat.core.command import Slotted
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling


class Move(Slotted):
    """A frozen dataclass whose fields are its slots. With no `actor`, it is the invited hero's."""

    is_query: ClassVar[bool] = False

    @classmethod
    def applies(cls, standing: Standing) -> bool:
        """If not, the action is left to the game or the box."""
        return not standing.journey.ended

    @abstractmethod
    def run(self, telling: Telling) -> None: ...


class Query(Move):
    is_query = True


class SceneMove(Move):
    """It stands in for a move of the same name that a fight has."""

    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.is_choosing
