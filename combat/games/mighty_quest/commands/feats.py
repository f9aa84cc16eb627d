"""Checks, plans against ghosts, and a fighter's numbers."""

from typing import Literal

from combat.core.command import Command
from combat.core.questions import Describe
from combat.games.mighty_quest import effects, events, refusals, stats
from combat.games.mighty_quest.questions import DoesThePlanWork
from combat.games.mighty_quest.rolls import TARGETS, roll_feat
from combat.games.mighty_quest.sheet import Attribute
from combat.games.mighty_quest.table import Character, Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.commands.queries import Query

Difficulty = Literal["very_easy", "easy", "average", "hard", "very_hard"]
HIGHEST_TARGET = 99


class Check(Command, action="check"):
    """It costs no action, in a fight or out of one."""

    actor: str
    attribute: Attribute | None = None
    difficulty: Difficulty = "average"
    needed: int | None = None
    roll: int | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_standing(play, self.actor)
        needed = TARGETS[self.difficulty] if self.needed is None else self.needed
        checks.require_between(play, needed, 1, HIGHEST_TARGET)
        attribute = self.attribute or stats.best_attribute(play[self.actor].sheet)
        rolled = roll_feat(play, self.actor, attribute, needed, f"{attribute}_check", called=self.roll)
        play.tell(events.FeatRolled(**rolled))


def _ghost(play: QuestPlay, name: str | None) -> Character:
    checks.require_fight(play)
    ghosts = [monster for monster in play.standing("monsters") if monster.sheet.powers.ethereal]
    named = (ghost for ghost in ghosts if name in (None, ghost.name))
    return next(named, None) or play.refuse(refusals.NeedsNoPlan())


class MakePlan(Command, action="make_plan"):
    """A plan against an ethereal monster. It needs no roll and costs no action (MQ-60)."""

    aims_at = "foe"

    actor: str
    target: str | None = None
    described: bool = False

    def run(self, game: Quest, play: QuestPlay) -> None:
        ghost = _ghost(play, self.target)
        if not self.described:
            play.ask(Describe(actor=self.actor))
        if play.ask(DoesThePlanWork(target=ghost.name)) == "yes":
            effects.banish(play, ghost.name, self.actor)
        else:
            play.tell(events.PlanFailed())


class PlanWorks(GrownUpCommand, action="plan_works"):
    def run(self, game: Quest, play: QuestPlay) -> None:
        effects.banish(play, _ghost(play, None).name, None)


class TellStats(Query, action="tell_stats"):
    target: str

    def run(self, game: Quest, play: QuestPlay) -> None:
        fighter = play[self.target]
        armour = stats.armour(game.rules, fighter, play.standing(fighter.side))
        play.tell(events.StatsTold(self.target, stats.attack_bonus(fighter.sheet), armour))
