"""What the box makes of one thing that was said, typed or tapped."""

from dataclasses import dataclass, field, replace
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

    def followed_by(self, later: "Reply") -> "Reply":
        """One reply for both. It reports the first command that was done, or the one that now asks."""
        main = (
            later
            if later.outcome == "asked" or (self.outcome, later.outcome) == ("refused", "done")
            else self
        )
        return replace(
            later,
            outcome=main.outcome,
            order=main.order,
            narration=self.narration.without_asides() + later.narration,
            events=self.events + later.events,
            rolled=self.rolled or later.rolled,
        )

    def with_remark(self, remark: Narration) -> "Reply":
        """It is said after the story, and before the question or invitation that ends the reply."""
        asides = Narration(tuple(one for one in self.narration.passages if one.kind == "aside"))
        return replace(self, narration=self.narration.without_asides() + remark + asides)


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
