"""Questions that pause a command until somebody at the table answers."""

from typing import ClassVar

from combat.core.events import Event
from combat.core.state import Order

Answer = str | tuple[int, ...]
"""A value from the question's list, or the numbers that were called out."""

PLACES = {"@first": 0, "@second": 1}
"""Answers that pick by the order in which the question gave its choices."""

LATER = "later"
"""The answer that puts an offer off."""

BOX_ROLLS: tuple[int, ...] = ()
"""The answer that has the box roll in place of a real die, which may be under the sofa."""


class Question(Event, name="question", kw_only=True):
    expects: ClassVar[str]
    """The phrase list that the answer comes from."""
    for_grown_up: ClassVar[bool] = False
    lapses: ClassVar[bool] = False
    """It is forgotten if nobody answers, since a word of later chatter could be taken for its answer."""
    choices: tuple[str, ...] = ()
    """When given, the question is asked again until one of them is picked."""
    fallback: str | None = None
    """The answer if the table stays silent or simply plays on. None insists on an answer."""

    @property
    def offered(self) -> tuple[str, ...]:
        """The answers that the table is likely to give."""
        return self.choices

    def answer_in(self, order: Order) -> Answer | None:
        """The answer that a whole command amounts to, if it is one."""
        return None


class YesOrNo(Question, name="yes_or_no", kw_only=True):
    expects = "yes_no"
    choices: tuple[str, ...] = ("yes", "no")


class WhichFighter(Question, name="which_fighter", kw_only=True):
    expects = "fighter"


class RollWanted(Question, name="roll_wanted", kw_only=True):
    expects = "numbers"
    by: str | None
    purpose: str
    count: int
    sides: int
    total_will_do: bool

    def answer_in(self, order: Order) -> Answer | None:
        return BOX_ROLLS if order.action == "roll_dice" else None


class RollQueried(RollWanted, name="roll_queried", kw_only=True):
    misfit: tuple[int, ...]
    """What was just called out, which these dice cannot show."""


class WhoIsMeant(WhichFighter, name="who_is_meant", kw_only=True):
    """A command lacks a fighter, or names one ambiguously. Any fighter is an answer."""

    lapses = True
    slot: str
    action: str
    actor: str | None
    likely: tuple[str, ...]

    @property
    def offered(self) -> tuple[str, ...]:
        return self.likely


class WhichItem(Question, name="which_item", kw_only=True):
    expects = "item"
    lapses = True


class Describe(Question, name="describe", kw_only=True):
    """Waits through a player's description of a stunt."""

    expects = "text"
    actor: str


class PickEffect(Question, name="pick_effect", kw_only=True):
    expects = "effect"
    for_grown_up = True
    actor: str
    choices: tuple[str, ...] = ("wound", "stun", "story")


class WhoIsAffected(WhichFighter, name="who_is_affected", kw_only=True):
    effect: str


class AbandonFight(YesOrNo, name="abandon_fight", kw_only=True):
    for_grown_up = True
    lapses = True
