"""What CHIMA asks the table."""

from combat.core.questions import Answer, Question
from combat.core.state import Order
from combat.games.chima.sheet import RUSHES


class HowHard(Question, name="how_hard", kw_only=True):
    expects = "hardness"
    for_grown_up = True

    @property
    def offered(self) -> tuple[str, ...]:
        return ("3", "5", "7", "9", "12")


class NameTheHero(Question, name="name_the_hero", kw_only=True):
    expects = "text"
    again: bool
    """The last name offered was taken, or could not be a name."""


class WhichTribe(Question, name="which_tribe", kw_only=True):
    expects = "tribe"
    target: str

    @property
    def offered(self) -> tuple[str, ...]:
        return ("lion", "eagle", "rhino", "gorilla", "raven", "none")


class ChargeBack(Question, name="charge_back", kw_only=True):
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
