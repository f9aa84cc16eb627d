"""The base of every command to the box itself, as opposed to a move in the game."""

from abc import abstractmethod
from typing import Any, ClassVar

from combat.core.command import Slotted
from combat.core.play import Play
from combat.core.state import Order
from talebox.conversation.sitting import Sitting
from talebox.reply import Reply

AnyPlay = Play[Any, Any]


class BoxCommand(Slotted):
    """A frozen dataclass whose fields are its slots, which are settled just as a move's are.

    It asks as a rule does, with `play.ask`, and is run again from the start with each answer. So it must
    change nothing before its last question.
    """

    is_aside: ClassVar[bool] = False
    """It leaves an open question open, unless closing it is its job."""
    is_patient: ClassVar[bool] = False
    """Its questions outlast a silence and stray commands, as setting up a party must."""
    interrupts: ClassVar[bool] = False
    """It is obeyed even while a patient command waits for an answer."""

    @abstractmethod
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        """The reply, or another command to carry out in its place."""


class Aside(BoxCommand):
    is_aside = True
