"""What CHIMA asks the table."""

from dataclasses import dataclass

from combat.core.questions import Answer, Question
from combat.core.state import Order
from combat.games.chima.sheet import RUSHES


@dataclass(frozen=True, kw_only=True)
class HowHard(Question, name="how_hard"):
    expects = "hardness"
    for_grown_up = True

    @property
    def offered(self) -> tuple[str, ...]:
        return ("3", "5", "7", "9", "12")


@dataclass(frozen=True, kw_only=True)
class NameTheHero(Question, name="name_the_hero"):
    expects = "text"
    again: bool
    """The last name offered was taken, or could not be a name."""


@dataclass(frozen=True, kw_only=True)
class WhichTribe(Question, name="which_tribe"):
    expects = "tribe"
    target: str

    @property
    def offered(self) -> tuple[str, ...]:
        return ("lion", "eagle", "rhino", "gorilla", "raven", "none")


@dataclass(frozen=True, kw_only=True)
class ChargeBack(Question, name="charge_back"):
    """`actor` is being charged by `target`, and has yet to act in this round."""

    expects = "yes_no"
    fallback: str | None = "no"
    actor: str
    group: str
    target: str

    @property
    def offered(self) -> tuple[str, ...]:
        return "yes", "no"

    def answer_in(self, order: Order) -> Answer | None:
        is_mine = order.slots.get("actor") in (None, "@me", "@it", self.actor, self.group)
        return order.action if is_mine and order.action in RUSHES else None
