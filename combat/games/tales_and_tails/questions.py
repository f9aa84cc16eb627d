"""What Tales & Tails asks the table."""

from typing import Literal

from combat.core.questions import LATER, Answer, Describe, PickEffect, Question, WhichFighter, YesOrNo
from combat.core.state import Order
from combat.games.tales_and_tails.sheet import GROWTH, STATS

Idea = Literal["combo", "hero_move"]


class WhoIsCutest(WhichFighter, name="who_is_cutest", kw_only=True):
    pass


class SpendHopeToReroll(YesOrNo, name="spend_hope_to_reroll", kw_only=True):
    actor: str
    fallback: str | None = "no"

    def answer_in(self, order: Order) -> Answer | None:
        return "yes" if order.action == "spend_hope" and order.slots.get("use") != "speck" else None


class DescribeIdea(Describe, name="describe_idea", kw_only=True):
    idea: Idea


class DescribeAbility(Describe, name="describe_ability", kw_only=True):
    pass


class ApproveIdea(YesOrNo, name="approve_idea", kw_only=True):
    for_grown_up = True
    idea: Idea

    def answer_in(self, order: Order) -> Answer | None:
        return "yes" if order.action == "allow" else None


class PickOutcome(PickEffect, name="pick_outcome", kw_only=True):
    pass


class PickStat(Question, name="pick_stat", kw_only=True):
    """Playing on keeps the pick for later, so that nobody's choice is made for them."""

    expects = "stat"
    actor: str
    choices: tuple[str, ...] = STATS
    fallback: str | None = LATER

    def answer_in(self, order: Order) -> Answer | None:
        stat = order.slots.get("stat") or GROWTH.get(str(order.slots.get("growth")))
        mine = order.action in ("pick_stat", "grow") and order.slots.get("actor") in (None, "@me", self.actor)
        return str(stat) if mine and stat else None
