"""What Tales & Tails asks the table."""

from dataclasses import dataclass
from typing import Literal

from combat.core.questions import Answer, Describe, PickEffect, Question, WhichFighter, YesOrNo
from combat.core.state import Order
from combat.games.tales_and_tails.sheet import GROWTH, STATS

LATER = "later"

Idea = Literal["combo", "hero_move"]


@dataclass(frozen=True, kw_only=True)
class WhoIsCutest(WhichFighter, name="who_is_cutest"):
    pass


@dataclass(frozen=True, kw_only=True)
class SpendHopeToReroll(YesOrNo, name="spend_hope_to_reroll"):
    actor: str
    fallback: str | None = "no"

    def answer_in(self, order: Order) -> Answer | None:
        return "yes" if order.action == "spend_hope" and order.slots.get("use") != "speck" else None


@dataclass(frozen=True, kw_only=True)
class DescribeIdea(Describe, name="describe_idea"):
    idea: Idea


@dataclass(frozen=True, kw_only=True)
class DescribeAbility(Describe, name="describe_ability"):
    pass


@dataclass(frozen=True, kw_only=True)
class ApproveIdea(YesOrNo, name="approve_idea"):
    for_grown_up = True
    idea: Idea

    def answer_in(self, order: Order) -> Answer | None:
        return "yes" if order.action == "allow" else None


@dataclass(frozen=True, kw_only=True)
class PickOutcome(PickEffect, name="pick_outcome"):
    pass


@dataclass(frozen=True, kw_only=True)
class PickStat(Question, name="pick_stat"):
    """Playing on keeps the pick for later, so that nobody's choice is made for them."""

    expects = "stat"
    actor: str
    choices: tuple[str, ...] = STATS
    fallback: str | None = LATER

    def answer_in(self, order: Order) -> Answer | None:
        stat = order.slots.get("stat") or GROWTH.get(str(order.slots.get("growth")))
        mine = order.action in ("pick_stat", "grow") and order.slots.get("actor") in (None, "@me", self.actor)
        return str(stat) if mine and stat else None
