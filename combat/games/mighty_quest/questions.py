"""What Mighty Quest stops to ask."""

from dataclasses import dataclass

from combat.core.names import name_key
from combat.core.questions import Answer, Question, YesOrNo
from combat.core.state import Order


@dataclass(frozen=True)
class Lifeline:
    """One way to keep a hero standing: the order that would do it."""

    action: str
    helper: str
    item: str | None = None

    @property
    def answer(self) -> str:
        return f"{self.action}:{self.helper}:{self.item}"

    def fits(self, order: Order) -> bool:
        if self.item is None:
            return order.action == self.action
        if order.action == "rescue_with_ring":
            return self.action == "give_item"
        said = name_key(str(order.slots.get("item", self.item)))
        return order.action in ("use_item", "give_item") and said == name_key(self.item)


class LastChance(Question, name="last_chance", kw_only=True):
    """A hit is about to knock `target` out. Yes takes the first lifeline; an order picks its own."""

    expects = "yes_no"
    fallback: str | None = "no"
    attacker: str
    target: str
    lifelines: tuple[Lifeline, ...]

    @property
    def offered(self) -> tuple[str, ...]:
        return "yes", "no"

    @property
    def how(self) -> str:
        return self.lifelines[0].action

    @property
    def helper(self) -> str:
        return self.lifelines[0].helper

    @property
    def item(self) -> str | None:
        return self.lifelines[0].item

    def answer_in(self, order: Order) -> Answer | None:
        fitting = [lifeline for lifeline in self.lifelines if lifeline.fits(order)]
        named = [lifeline for lifeline in fitting if lifeline.helper == order.slots.get("actor")]
        return (named or fitting)[0].answer if fitting else None


class DoesThePlanWork(YesOrNo, name="does_the_plan_work", kw_only=True):
    for_grown_up = True
    target: str

    def answer_in(self, order: Order) -> Answer | None:
        return "yes" if order.action == "plan_works" else None
