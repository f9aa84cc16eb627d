"""Checks, stunts and plans: whatever is not in the list of attacks."""

from dataclasses import dataclass
from typing import Literal

from combat.core.command import Command
from combat.core.events import Hurt
from combat.core.questions import Describe, PickEffect
from combat.core.state import other_side
from combat.games.mighty_quest import effects, events, items, refusals, stats, turns
from combat.games.mighty_quest.attacks import Feat
from combat.games.mighty_quest.questions import DoesThePlanWork
from combat.games.mighty_quest.sheet import ATTRIBUTES, Attribute, Sheet
from combat.games.mighty_quest.table import Character, Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.commands.queries import Query
from combat.shared.stunts import pick_target

Difficulty = Literal["very_easy", "easy", "average", "hard", "very_hard"]
TARGETS: dict[Difficulty, int] = {"very_easy": 3, "easy": 4, "average": 5, "hard": 6, "very_hard": 7}
HIGHEST_TARGET = 99


def _best_attribute(sheet: Sheet) -> Attribute:
    return max(ATTRIBUTES, key=lambda attribute: stats.check_bonus(sheet, attribute))


@dataclass(frozen=True)
class Check(Command):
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
        feat = Feat(self.actor, self.attribute or _best_attribute(play[self.actor].sheet), needed)
        play.tell(events.FeatRolled(**feat.roll(play, f"{feat.attribute}_check", self.roll)))


@dataclass(frozen=True)
class TrySomething(Command):
    """In a fight it takes the hero's action, and the grown-up says what a success does."""

    actor: str

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_standing(play, self.actor)
        in_fight = play.phase in ("ready", "fighting")
        if in_fight:
            turns.claim_go(game, play, self.actor)
        play.ask(Describe(actor=self.actor))
        feat = Feat(self.actor, _best_attribute(play[self.actor].sheet), game.rules.stunt_target)
        stunt = events.StuntRolled(**feat.roll(play, "stunt"))
        play.tell(stunt)
        if in_fight:
            if stunt.passed:
                self._take_effect(play, play.ask(PickEffect(actor=self.actor)))
            turns.spend_action(play, self.actor)

    def _take_effect(self, play: QuestPlay, effect: str) -> None:
        if effect == "story":
            play.tell(events.JustAStory(self.actor))
            return
        foes = play.standing(other_side(play[self.actor].side))
        foes.sort(key=lambda foe: (foe.row, foe.health))
        target = pick_target(play, [foe.name for foe in foes], effect)
        play.last_target = target
        if effect == "stun":
            play.tell(events.Stunned(target, effects.add_stun(play, target, 1)))
        else:
            play.tell(Hurt(target, 1, play[target].health - 1))
            effects.wound(play, target, self.actor)


def _ghost(play: QuestPlay, name: str | None) -> Character:
    checks.require_fight(play)
    ghosts = [monster for monster in play.standing("monsters") if monster.sheet.powers.ethereal]
    named = (ghost for ghost in ghosts if name in (None, ghost.name))
    return next(named, None) or play.refuse(refusals.NeedsNoPlan())


@dataclass(frozen=True)
class MakePlan(Command):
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
            items.banish(play, ghost.name, self.actor)
        else:
            play.tell(events.PlanFailed())


@dataclass(frozen=True)
class PlanWorks(GrownUpCommand):
    def run(self, game: Quest, play: QuestPlay) -> None:
        items.banish(play, _ghost(play, None).name, None)


@dataclass(frozen=True)
class TellStats(Query):
    target: str

    def run(self, game: Quest, play: QuestPlay) -> None:
        fighter = play[self.target]
        armour = stats.armour(game.rules, fighter, play.standing(fighter.side))
        play.tell(events.StatsTold(self.target, stats.attack_bonus(fighter.sheet), armour))
