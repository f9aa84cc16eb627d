"""The grown-up gives or ends a condition, or changes how much health a fighter can have."""

from typing import Any, Literal

from combat.core.events import Status
from combat.core.play import Play
from combat.core.table import MOST_HEALTH
from combat.shared import checks, events, refusals
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.conditions import EFFECTS, Condition
from combat.shared.frame import AnyFrame

MOST_ROUNDS = 20


class SetCondition(GrownUpCommand, action="set_condition"):
    """`partner` is the charmer. With none named, the first foe is."""

    for_all = "heroes"

    target: str
    condition: Condition
    rounds: int | None = None
    partner: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        game.require_able(play, self.target)
        if self.condition not in ("stuck", "inspired", "hidden"):
            checks.require_fight(play)
        if self.rounds is not None:
            checks.require_between(play, self.rounds, 1, MOST_ROUNDS)
        elif self.condition in game.conditions(play.state, play[self.target]):
            play.refuse(refusals.HasCondition(self.target, self.condition))
        foes = (foe.name for foe in play.foes_of(self.target))
        game.impose(play, self.target, self.condition, self.rounds, self.partner or next(foes, None))


class EndCondition(GrownUpCommand, action="end_condition"):
    """With none named, all of them."""

    for_all = "heroes"

    target: str
    condition: Condition | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        before = play[self.target]
        for condition in [self.condition] if self.condition else EFFECTS:
            game.lift(play, self.target, condition)
        if not self.condition:
            play.tell(Status(self.target, game.conditions(play.state, play[self.target])))
        elif play[self.target] == before:
            play.refuse(refusals.LacksCondition(self.target, self.condition))
        else:
            play.tell(events.ConditionEnded(self.target, self.condition))


class SetFullHealth(GrownUpCommand, action="set_full_health"):
    """What is gained comes filled. What is lost never knocks anybody out."""

    for_all = "heroes"

    target: str
    amount: int = 1
    change: Literal["to", "up", "down"] = "to"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        before = play[self.target].max_health
        full = {"to": self.amount, "up": before + self.amount, "down": before - self.amount}[self.change]
        checks.require_between(play, full, 1, MOST_HEALTH)
        game.set_full_health(play, self.target, full)
        play.tell(events.FullHealthSet(self.target, full))
