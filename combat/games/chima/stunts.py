"""Skill checks, hiding, and the stunts and abilities that the StoryTeller rules on."""

from dataclasses import dataclass, fields
from typing import Literal

from combat.core.dice import D6
from combat.core.events import Hurt
from combat.core.questions import Describe, PickEffect
from combat.core.refusals import Incomplete
from combat.core.state import other_side
from combat.games.chima import events, refusals
from combat.games.chima.attacks import note_use, require_unspent
from combat.games.chima.blows import lose_health
from combat.games.chima.effects import begin_effect, break_effect
from combat.games.chima.go import Go
from combat.games.chima.questions import HowHard
from combat.games.chima.rolls import roll_amount, roll_check
from combat.games.chima.sheet import STEALTH, ChimaPlay, Skills
from combat.games.chima.table import MOST_POINTS, ChimaGame
from combat.shared import checks
from combat.shared.stunts import pick_target

SKILLS = tuple(field.name for field in fields(Skills))
BEFORE_BATTLE = ("between", "escaped", "ready")


def _require_usable(game: ChimaGame, play: ChimaPlay, skill: str) -> None:
    if play.phase == "fighting" and skill in game.rules.barred_skills:
        play.object_to(refusals.BarredInBattle(skill))


def _rule_on(play: ChimaPlay, actor: str) -> None:
    """The StoryTeller picks what a stunt does: a die of damage, a lost go, or only a good story."""
    foes = tuple(foe.name for foe in play.standing(other_side(play[actor].side)))
    in_battle = foes and play.phase == "fighting"
    effect = play.ask(PickEffect(actor=actor, fallback="story")) if in_battle else "story"
    if effect == "story":
        play.tell(events.StoryTold(actor))
        return
    target = pick_target(play, foes, effect)
    if effect == "stun":
        play.change_sheet(target, stunned=True)
        play.tell(events.Dazed(target))
    else:
        damage = roll_amount(play, D6, actor, "damage")
        play.tell(Hurt(target, damage, max(0, play[target].health - damage)))
        lose_health(play, target, damage, by=actor)
    break_effect(play, actor, STEALTH)


@dataclass(frozen=True)
class SkillCheck(Go):
    needs_no_battle = BEFORE_BATTLE

    skill: str | None = None
    difficulty: int | None = None

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        if self.skill not in (None, *SKILLS):
            play.refuse(Incomplete("skill"))
        if self.difficulty is not None:
            checks.require_between(play, self.difficulty, 1, MOST_POINTS)
        _require_usable(game, play, self.skill or "")

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        difficulty = self.difficulty
        while difficulty is None:
            answer = play.ask(HowHard(fallback=str(game.rules.usual_difficulty)))
            difficulty = int(answer) if answer.isdecimal() else None
        if roll_check(play, self.actor, self.skill, difficulty) and self.skill == STEALTH:
            begin_effect(play, self.actor, STEALTH)


@dataclass(frozen=True)
class Hide(Go):
    needs_no_battle = BEFORE_BATTLE

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        _require_usable(game, play, STEALTH)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        begin_effect(play, self.actor, STEALTH)


@dataclass(frozen=True)
class TrySomething(Go):
    needs_no_battle = ("between", "escaped")

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        play.ask(Describe(actor=self.actor, fallback=""))
        if roll_check(play, self.actor, None, game.rules.usual_difficulty):
            _rule_on(play, self.actor)


@dataclass(frozen=True)
class UseAbility(Go):
    ability: Literal["heroic_strike", "tribal_ability"]

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        require_unspent(play, self.actor, self.ability)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        note_use(play, self.actor, self.ability)
        description = play[self.actor].sheet.ability if self.ability == "tribal_ability" else ""
        play.tell(events.AbilityUsed(self.actor, self.ability, description))
        _rule_on(play, self.actor)
