"""Asking a child to add up their own roll. The answer never changes what the roll does."""

from collections.abc import Sequence

from combat.core.events import Attacked, BoxTurnBegan, BoxTurnEnded, Checked, Event
from combat.core.questions import Answer, Question
from combat.core.state import Order


class SumAnswered(Event, name="sum_answered"):
    tried: bool
    right: bool


class SumAsked(Question, name="sum_asked", kw_only=True):
    expects = "numbers"
    fallback: str | None = "pass"
    actor: str
    die: int
    bonus: int

    def answer_in(self, order: Order) -> Answer | None:
        """ "I don't know" hands it to the box."""
        return self.fallback if order.action in ("suggest", "hint", "help") else None

    def marked(self, answer: Answer) -> SumAnswered:
        """ "Four and two is six" is right too."""
        numbers = answer if isinstance(answer, tuple) else ()
        return SumAnswered(bool(numbers), numbers[-1:] == (self.die + self.bonus,))


def sum_in(event: Event, before: Sequence[Event]) -> SumAsked | None:
    """At most one for each command, and none while the box is playing somebody."""
    if not (isinstance(event, Attacked | Checked) and event.faces and event.bonus and event.total >= 0):
        return None
    depth = sum(isinstance(one, BoxTurnBegan) - isinstance(one, BoxTurnEnded) for one in before)
    if depth or any(isinstance(one, SumAnswered) for one in before):
        return None
    return SumAsked(actor=event.actor, die=event.die, bonus=event.bonus)
