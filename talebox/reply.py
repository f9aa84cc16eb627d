"""What the box makes of one thing that was said, typed or tapped."""

from dataclasses import dataclass, field
from typing import Literal

from combat.core.events import Event
from combat.core.names import tidy_name
from combat.core.state import Order
from intents.meaning import Intent
from talebox.narration.narrator import Narration

OutcomeName = Literal["done", "asked", "refused", "ignored"]


@dataclass(frozen=True)
class Reply:
    outcome: OutcomeName
    narration: Narration = field(default_factory=Narration)
    order: Order | None = None
    heard: str | None = None
    """None when the box spoke unprompted."""
    events: tuple[Event, ...] = ()
    rolled: bool = False
    """The box's own dice were rolled."""
    farewell: bool = False

    @property
    def said(self) -> str:
        return self.narration.text


def command_of(order: Order | None) -> dict[str, str | int] | None:
    """An order as scripts see it. Slots that were never settled on anybody are left out."""
    if order is None:
        return None
    settled = {slot: value for slot, value in order.slots.items() if not str(value).startswith(("@", "?"))}
    return {"action": order.action, **settled}


def order_of(intent: Intent) -> Order:
    """Of several numbers where one is wanted, the last counts."""
    slots = {slot: value[-1] if isinstance(value, tuple) else value for slot, value in intent.slots.items()}
    return Order(
        intent.action,
        {slot: tidy_name(said) if isinstance(said, str) else said for slot, said in slots.items()},
    )
